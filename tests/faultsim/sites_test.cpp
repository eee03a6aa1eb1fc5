#include <algorithm>
#include <cmath>
#include <map>

#include <doctest/doctest.h>

#include "faultsim/trial_runner.hpp"
#include "tests/faultsim/fixtures.hpp"

namespace hdsim::faultsim::test {
namespace {

constexpr std::size_t site_features = 21;
constexpr std::uint64_t site_seed = 5;

/// An encoder's tables a bit at a time, in the order of the manual, and a sample's sums with them.
class PlainItems {
 public:
  explicit PlainItems(const hdc::Encoder& encoder)
      : config_(encoder.config()), kept_(encoder.kept().begin(), encoder.kept().end()) {
    const hdc::EncoderTables tables = encoder.tables();
    if (config_.kind == hdc::EncoderKind::IdLevel) {
      store_rows(tables.at("ids"));
      store_rows(tables.at("levels"));
    } else if (has_window(config_.kind) && config_.kind != hdc::EncoderKind::Patch) {
      store_windows(tables.at("signs"));
    } else {
      store_matrix(tables.at("projection"));
    }
    offset_bits_ = encoder.work().offset_bits;
    for (const std::int32_t threshold : encoder.thresholds()) {
      offsets_.push_back(bits.size());
      for (unsigned bit = 0; bit < offset_bits_ || bits.size() % entry_bits != 0; ++bit) {
        bits.push_back(bit < offset_bits_ && ((-threshold >> bit) & 1) != 0);
      }
    }
  }

  [[nodiscard]] std::vector<std::int32_t> sums(std::span<const Feature> sample,
                                               const std::vector<bool>& read) const {
    const auto sign = [&](std::size_t bit) { return read.at(bit) ? 1 : -1; };
    std::vector<std::int32_t> sums(kept_.size());
    for (const Term& term : terms_) {
      std::size_t feature = entry_bits > 1 ? 0 : term.feature;
      for (unsigned bit = 1; bit < entry_bits; ++bit) {
        feature += read[term.bit + bit] ? 1U << (bit - 1) : 0;
      }
      sums[term.dimension] += feature < site_features ? sign(term.bit) * sample[feature] : 0;
    }
    for (std::size_t product = 0; terms_.empty() && product < site_features * sums.size();
         ++product) {
      const std::size_t d = product % sums.size();
      const auto level = static_cast<std::size_t>(std::lround(
          (sample[product / sums.size()] + 128) * static_cast<double>(config_.levels - 1) / 255));
      sums[d] += sign(product) * sign((site_features + level) * sums.size() + d);
    }
    for (std::size_t d = 0; d < offsets_.size(); ++d) {
      for (unsigned bit = 0; bit < offset_bits_; ++bit) {
        sums[d] += read[offsets_[d] + bit] ? (bit + 1 < offset_bits_ ? 1 : -1) * (1 << bit) : 0;
      }
    }
    return sums;
  }

  std::vector<bool> bits;
  unsigned entry_bits = 1;

 private:
  struct Term {
    std::size_t dimension;
    std::size_t bit;
    std::size_t feature;
  };

  void store_rows(const Matrix<std::int8_t>& table) {
    for (std::size_t row = 0; row < table.rows(); ++row) {
      for (const hdc::Dimension d : kept_) {
        bits.push_back(table.row(row)[d] > 0);
      }
    }
  }

  void store_windows(const Matrix<std::int8_t>& signs) {
    std::map<std::size_t, std::size_t> bit_of_sign;
    for (std::size_t i = 0; i < kept_.size(); ++i) {
      const std::size_t start =
          kept_[i] * std::max(site_features, config_.dimensions) / config_.dimensions;
      for (std::size_t step = 0; step < config_.window; ++step) {
        const std::size_t sign = (signs.rows() == 1 ? start : kept_[i] * config_.window) + step;
        if (bit_of_sign.try_emplace(sign, bits.size()).second) {
          bits.push_back(signs.values()[sign] > 0);
        }
        terms_.push_back({i, bit_of_sign[sign], (start + step) % site_features});
      }
    }
  }

  void store_matrix(const Matrix<std::int8_t>& weights) {
    entry_bits = config_.kind == hdc::EncoderKind::Sparse ? 6 : 1;
    for (std::size_t i = 0; i < kept_.size(); ++i) {
      for (std::size_t feature = 0; feature < site_features; ++feature) {
        if (const std::int8_t weight = weights.row(kept_[i])[feature]; weight != 0) {
          terms_.push_back({i, bits.size(), feature});
          bits.push_back(weight > 0);
          for (unsigned bit = 1; bit < entry_bits; ++bit) {
            bits.push_back(((feature >> (bit - 1)) & 1) != 0);
          }
        }
      }
    }
  }

  hdc::EncoderConfig config_;
  std::vector<hdc::Dimension> kept_;
  std::vector<Term> terms_;
  std::vector<std::size_t> offsets_;
  unsigned offset_bits_ = 0;
};

/// What one read of a site gives. Adds its flips to `count`.
std::vector<bool> read_site(Site site, std::vector<bool> bits, unsigned word_bits,
                            const FaultConfig& faults, const ClassRead& read,
                            std::uint64_t& count) {
  BitString stored(bits.size());
  for (std::size_t bit = 0; bit < bits.size(); ++bit) {
    stored.flip_if(bit, bits[bit]);
  }
  FaultSource source({1, bits.size() / word_bits, word_bits, {}}, faults, site_seed, {site, 2, 16});
  source.flips(read, stored).for_each_set([&](std::size_t bit) {
    bits[bit].flip();
    ++count;
  });
  return bits;
}

/// The queries of a trial as the search gets them.
hdc::Hypervectors plain_queries(const Sites& sites, const FaultConfig& faults, std::uint64_t trial,
                                std::uint64_t& flips) {
  const PlainItems items(sites.encoder.value());
  const unsigned bits = sites.encoder->bits();
  hdc::Hypervectors queries(sites.samples->rows(), sites.encoder->dimensions(), bits);
  for (std::size_t query = 0; query < queries.rows(); ++query) {
    const ClassRead read{trial, query, 0};
    std::vector<std::int32_t> elements =
        items.sums(sites.samples->row(query),
                   read_site(Site::Items, items.bits, items.entry_bits, faults, read, flips));
    std::vector<bool> stored;
    for (const std::int32_t sum : elements) {
      for (unsigned bit = 0; bit < bits; ++bit) {
        stored.push_back(bits == 1 ? sum >= 0 : ((sum >> bit) & 1) != 0);
      }
    }
    stored = read_site(Site::Query, stored, bits, faults, read, flips);
    for (std::size_t d = 0; d < elements.size(); ++d) {
      std::uint32_t code = 0;
      for (unsigned bit = 0; bit < bits; ++bit) {
        code |= stored[d * bits + bit] ? 1U << bit : 0;
      }
      elements[d] = hdc::from_code(code, bits);
    }
    queries.assign(query, elements);
  }
  return queries;
}

std::vector<hdc::Encoder> every_encoder(const Matrix<Feature>& samples) {
  std::vector<hdc::Encoder> encoders;
  for (const auto& kind : names(hdc::EncoderKind{})) {
    for (const std::size_t dimensions : {14U, 90U}) {
      hdc::EncoderConfig config{kind.value, dimensions,
                                kind.value == hdc::EncoderKind::Patch ? 2U : 5U, 0.2, 7};
      config.image_columns = 7;
      config.binarize = dimensions == 14;
      const hdc::Encoder encoder(config, site_features, 1);
      encoders.push_back(dimensions == 14 ? encoder.centred_on(samples) : encoder);
    }
    encoders.push_back(encoders.back().restricted_to(
        std::vector<hdc::Dimension>{1, 2, 5, 6, 20, 24, 29, 30, 31, 50, 63, 64, 66, 88, 89}));
  }
  return encoders;
}

TEST_CASE("faulty tables and queries give the answers that a plain encoder does") {
  Matrix<Feature> samples(12, site_features);
  RandomStream random(1, "samples");
  std::ranges::generate(samples.values(), [&] { return static_cast<Feature>(random.next()); });
  std::vector<FaultConfig> models{faults_at(0.002), faults_at(0.08)};
  for (const FaultKind kind : {FaultKind::Permanent, FaultKind::Defect, FaultKind::Upset}) {
    FaultConfig& faults = models.emplace_back(faults_at(0.05, {kind}));
    faults.one_to_zero_share = 0.8;
    faults.defect = {DefectShape::Column, 2, DefectEffect::StuckAtOne};
    faults.upset = {2, 0.1, 1};
  }
  const std::vector<ProtectionConfig> protections{{}, {.scheme = Protection::Secded}};

  for (const hdc::Encoder& encoder : every_encoder(samples)) {
    INFO(name_of(encoder.config().kind), " at ", encoder.dimensions());
    Workload workload(4, encoder.dimensions(), 4, 1, samples.rows());
    workload.queries = encoder.encode(samples);
    const Baseline clean = workload.baseline();
    const Sites sites{{{}, {Site::Items, 2, 16}, {Site::Query, 2, 16}}, encoder, &samples};
    std::uint64_t changed = 0;
    for (const FaultConfig& faults : models) {
      TrialRunner runner(clean, faults, protections, site_seed, sites);
      for (const std::uint64_t trial : {4U, 2U}) {
        std::uint64_t flips = 0;
        const hdc::Hypervectors queries = plain_queries(sites, faults, trial, flips);
        const Baseline struck(workload.model, queries, workload.labels);
        const auto expected = TrialRunner(struck, faults, protections, site_seed).run(trial);
        const auto found = runner.run(trial);
        for (std::size_t index = 0; index < protections.size(); ++index) {
          CHECK(found[index].predictions == expected[index].predictions);
          CHECK(found[index].alarms == expected[index].alarms);
          CHECK(found[index].outcome.flips.silent == expected[index].outcome.flips.silent + flips);
        }
        changed += struck.predictions != clean.predictions ? 1U : 0U;
      }
    }
    CHECK(changed >= 3);
  }
}

TEST_CASE("a site that is not listed does not fail") {
  const Workload workload(4, 100, 8, 1, 10);
  const Baseline baseline = workload.baseline();
  TrialRunner runner(baseline, faults_at(0.1), std::vector<ProtectionConfig>(1), 1,
                     {{{Site::Query}}});
  CHECK(runner.sampling(0).expected_flips.value_or(0) == doctest::Approx(10));
  CHECK(binomial_z(static_cast<double>(runner.run(0)[0].outcome.flips.total()), 1000, 0.1) < 4);
}

}  // namespace
}  // namespace hdsim::faultsim::test

#include "hdc/kernels/band.hpp"

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <vector>

#include "hdc/encoders/projection.hpp"

namespace hdsim::hdc {
namespace {

/// The places at which a window may start. Spread windows use only some of them.
std::size_t band_places(const EncoderConfig& config, std::size_t features) {
  return config.spread ? std::max(config.dimensions, features) : config.dimensions;
}

/// The signs that some window uses, in order. Windows that overlap share theirs.
class BandItems final : public ItemMemory {
 public:
  explicit BandItems(std::size_t window) : window_(window) {}

  /// The next dimension, whose first `shared` signs are the last ones so far.
  void add_window(std::size_t first_feature, std::span<const std::int8_t> signs,
                  std::size_t shared) {
    windows_.push_back({entries() - shared, first_feature});
    for (const std::int8_t sign : signs.subspan(shared)) {
      append(sign);
    }
  }

  [[nodiscard]] std::size_t place_of(std::size_t dimension) const override {
    return windows_[dimension].first_feature;
  }
  [[nodiscard]] std::uint64_t entry_of(std::size_t dimension, std::size_t term) const override {
    return windows_[dimension].first_entry + term;
  }

  void disturb(std::span<const Feature> sample, std::span<const std::uint64_t> wrong,
               std::span<std::int32_t> sums) const override {
    for (const std::uint64_t bit : wrong) {
      auto index = static_cast<std::size_t>(
          std::ranges::upper_bound(windows_, bit, {}, &Window::first_entry) - windows_.begin());
      while (index > 0 && bit < windows_[index - 1].first_entry + window_) {
        const auto [first_entry, first_feature] = windows_[--index];
        sums[index] -=
            2 * sign_of(entry(bit)) * sample[(first_feature + bit - first_entry) % sample.size()];
      }
    }
  }

 private:
  struct Window {
    std::uint64_t first_entry;
    std::size_t first_feature;
  };

  std::size_t window_;
  std::vector<Window> windows_;
};

/// A window that slides along the features, which repeat. Locality slides along one string of signs
/// too, so neighbours share the terms where they overlap; banded has fresh signs for each
/// dimension.
class BandProjection final : public Projection {
 public:
  BandProjection(const EncoderConfig& config, std::size_t features, Matrix<std::int8_t> signs)
      : Projection(config, features),
        shares_terms_(config.kind == EncoderKind::Locality),
        window_(config.window),
        places_(band_places(config, features)),
        signs_(std::move(signs)) {
    for (std::size_t first = 0; first < window_; first += Band::max_window) {
      const std::size_t terms = std::min(Band::max_window, window_ - first);
      Band& band = bands_.emplace_back(Band::Shape{features, places_, first, terms, shares_terms_});
      for (std::size_t place = 0; shares_terms_ && place < places_; ++place) {
        band.set_window(place, signs_.values().subspan(place + first, terms));
      }
      for (std::size_t d = 0; !shares_terms_ && d < dimensions(); ++d) {
        band.set_window(start_of(d), signs_.row(d).subspan(first, terms));
      }
    }
  }

  void sums(std::span<const Feature> samples, std::int32_t* sums) const override {
    if (!is_spread()) {
      sum_places(samples, sums);
      return;
    }
    // The kernel is so much faster than gathering that summing at every place still pays.
    const std::size_t count = samples.size() / features();
    const kernels::Scratch<std::int32_t> all(count * kernels::padded(places_));
    sum_places(samples, all.data());
    std::vector<std::size_t> starts(kernels::padded(dimensions()));
    for (std::size_t d = 0; d < dimensions(); ++d) {
      starts[d] = start_of(d);
    }
    for (std::size_t sample = 0; sample < count; ++sample) {
      const std::int32_t* own = all.data() + sample * kernels::padded(places_);
      sums = std::ranges::transform(starts, sums, [own](std::size_t at) { return own[at]; }).out;
    }
  }

  void signs(std::span<const Feature> samples, std::uint64_t* signs) const override {
    if (bands_.size() == 1 && !is_spread()) {
      bands_.front().signs(samples, signs);
    } else {
      Projection::signs(samples, signs);
    }
  }

  [[nodiscard]] EncoderWork work(std::span<const Dimension> kept) const override {
    // The window passes every place, and a bit for each says whether its sum is kept. Locality adds
    // a product and drops one at each; banded sums only at those that are kept.
    const std::uint64_t stops = kept.size() < places_ ? places_ : 0;
    const std::uint64_t signs = shares_terms_ ? window_ - 1 + places_ : window_ * places_;
    return {.terms = shares_terms_ ? window_ + 2 * (places_ - 1) : window_ * kept.size(),
            .term_bits = feature_bits(),
            .sum_bits = sum_bits(window_),
            .regular_feature_reads = shares_terms_ ? signs : window_ * kept.size(),
            .regular_item_bits = signs + stops,
            .storage_bits = signs + stops,
            .control_bits = stops,
            .walk = shares_terms_ ? Walk{.places = places_, .lanes_a_term = 2, .lead = window_ - 1}
                                  : Walk{places_, window_, window_}};
  }

  [[nodiscard]] EncoderTables tables() const override {
    EncoderTables tables{{"signs", signs_}};
    if (is_spread()) {
      Matrix<std::int8_t>& weights = tables["projection"] = {dimensions(), features()};
      for (std::size_t d = 0; d < dimensions(); ++d) {
        const std::span<const std::int8_t> window = signs_of(d);
        for (std::size_t position = 0; position < window_; ++position) {
          std::int8_t& weight = weights.row(d)[(start_of(d) + position) % features()];
          weight = static_cast<std::int8_t>(weight + window[position]);
        }
      }
    }
    return tables;
  }

  [[nodiscard]] std::unique_ptr<const ItemMemory> item_memory(
      std::span<const Dimension> kept) const override {
    auto items = std::make_unique<BandItems>(window_);
    for (std::size_t i = 0; i < kept.size(); ++i) {
      items->add_window(start_of(kept[i]), signs_of(kept[i]), window_ - fresh_signs(kept, i));
    }
    return items;
  }

 private:
  using Band = kernels::Band;

  [[nodiscard]] bool is_spread() const { return places_ > dimensions(); }
  [[nodiscard]] std::size_t start_of(std::size_t d) const {
    return is_spread() ? d * places_ / dimensions() : d;
  }

  [[nodiscard]] std::span<const std::int8_t> signs_of(std::size_t d) const {
    return signs_.values().subspan(shares_terms_ ? start_of(d) : d * window_, window_);
  }
  /// Those of a kept dimension's signs that the one before it does not use.
  [[nodiscard]] std::size_t fresh_signs(std::span<const Dimension> kept, std::size_t i) const {
    return shares_terms_ && i > 0 ? std::min(start_of(kept[i]) - start_of(kept[i - 1]), window_)
                                  : window_;
  }

  void sum_places(std::span<const Feature> samples, std::int32_t* sums) const {
    bands_.front().sums(samples, sums);
    for (const Band& band : std::span(bands_).subspan(1)) {
      std::vector<std::int32_t> part(samples.size() / features() * kernels::padded(places_));
      band.sums(samples, part.data());
      std::transform(part.begin(), part.end(), sums, sums, std::plus{});
    }
  }

  bool shares_terms_;
  std::size_t window_;
  std::size_t places_;
  Matrix<std::int8_t> signs_;
  std::vector<Band> bands_;  // A wide window is cut into several.
};

std::unique_ptr<Projection> draw_band(const EncoderConfig& config, std::size_t features,
                                      RandomStream& random) {
  Matrix<std::int8_t> signs =
      config.kind == EncoderKind::Locality
          ? Matrix<std::int8_t>(1, band_places(config, features) + config.window - 1)
          : Matrix<std::int8_t>(config.dimensions, config.window);
  draw_signs(random, signs.values());
  return std::make_unique<BandProjection>(config, features, std::move(signs));
}

std::unique_ptr<Projection> read_band(EncoderConfig& config, std::size_t features,
                                      const EncoderTables& tables) {
  const bool is_string = config.kind == EncoderKind::Locality;
  const Matrix<std::int8_t>& signs =
      require_table(tables, "signs", is_string ? 1 : config.dimensions, 0);
  config.spread = tables.contains("projection");
  const std::size_t others = is_string ? band_places(config, features) - 1 : 0;
  if (signs.columns() <= others) {
    throw std::invalid_argument("signs is too short for its dimensions");
  }
  config.window = signs.columns() - others;
  return std::make_unique<BandProjection>(config, features, signs);
}

}  // namespace

extern const Family band_family{
    [](const EncoderConfig& config, std::size_t /*features*/) { return config.window; }, draw_band,
    read_band};

}  // namespace hdsim::hdc

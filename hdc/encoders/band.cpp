#include <algorithm>
#include <cstring>

#include "hdc/encoders/projection.hpp"
#include "hdc/kernels/byte_products.hpp"

namespace hdsim::hdc {
namespace {

/// A window that slides by one feature a dimension. Locality slides along one string of signs too,
/// so neighbours share all but one term; banded has fresh signs for each dimension.
class BandProjection final : public Projection {
 public:
  BandProjection(const EncoderConfig& config, std::size_t features, RandomStream& random)
      : Projection(features, config.dimensions),
        shares_terms_(config.kind == EncoderKind::Locality),
        window_(config.window),
        signs_(shares_terms_ ? 1 : config.dimensions,
               shares_terms_ ? config.dimensions + window_ - 1 : window_),
        weights_(kernels::padded(config.dimensions) * steps()),
        biases_(kernels::padded(config.dimensions)) {
    draw_signs(random, signs_.values());
    for (std::size_t d = 0; d < config.dimensions; ++d) {
      const auto window = signs_.values().subspan(shares_terms_ ? d : d * window_, window_);
      biases_[d] = offset_bias(window);
      for (std::size_t step = 0; step < steps(); ++step) {
        std::memcpy(&weights_[(d / 64 * steps() + step) * 64 + d % 64], &window[4 * step],
                    std::min<std::size_t>(4, window_ - 4 * step));
      }
    }
  }

  void sums(std::span<const Feature> samples, std::int32_t* sums) const override {
    kernels::band_sums(band(), samples, sums);
  }

  void signs(std::span<const Feature> samples, std::uint64_t* signs) const override {
    kernels::band_signs(band(), samples, signs);
  }

  [[nodiscard]] EncoderWork work(std::span<const Dimension> kept) const override {
    std::uint64_t products = 0;
    std::uint64_t terms = 0;
    for (std::size_t i = 0; i < kept.size(); ++i) {
      // Sliding on by one adds a product and drops one, which pays only over a short gap.
      const std::size_t gap = shares_terms_ && i > 0 ? kept[i] - kept[i - 1] : window_;
      products += std::min(gap, window_);
      terms += std::min(2 * gap, window_);
    }
    // Once dimensions are pruned, a bit for each says whether the window stops there.
    const std::uint64_t item_bits = products + (kept.size() < dimensions() ? dimensions() : 0);
    return {.terms = terms,
            .term_bits = feature_bits,
            .sum_bits = signed_bits(window_ << (feature_bits - 1)),
            .regular_feature_reads = products,
            .regular_item_bits = item_bits,
            .storage_bits = item_bits};
  }

  [[nodiscard]] std::vector<EncoderTable> tables() const override { return {{"signs", signs_}}; }

 private:
  [[nodiscard]] std::size_t steps() const { return ceil_div(window_, 4); }

  [[nodiscard]] kernels::Band band() const {
    return {.weights = weights_.data(),
            .biases = biases_.data(),
            .steps = steps(),
            .features = features(),
            .padded_dimensions = biases_.size()};
  }

  bool shares_terms_;
  std::size_t window_;
  Matrix<std::int8_t> signs_;
  kernels::AlignedVector<kernels::Quad> weights_;
  kernels::AlignedVector<std::int32_t> biases_;
};

}  // namespace

std::unique_ptr<Projection> make_band(const EncoderConfig& config, std::size_t features,
                                      RandomStream& random) {
  return std::make_unique<BandProjection>(config, features, random);
}

}  // namespace hdsim::hdc

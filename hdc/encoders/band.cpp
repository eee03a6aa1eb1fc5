#include <algorithm>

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
               shares_terms_ ? config.dimensions + window_ - 1 : window_) {
    draw_signs(random, signs_.values());
    lines_.resize(ceil_div(config.dimensions, 64) * band().block_lines() * Band::line_quads);
    for (std::size_t d = 0; d < config.dimensions; ++d) {
      lay_out(d);
    }
  }

  void sums(std::span<const Feature> samples, std::int32_t* sums) const override {
    kernels::band_sums(band(), samples, sums);
  }

  void signs(std::span<const Feature> samples, std::uint64_t* signs) const override {
    if (window_ <= Band::narrow_window) {
      kernels::band_signs(band(), samples, signs);
    } else {
      Projection::signs(samples, signs);
    }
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
  using Band = kernels::Band;

  [[nodiscard]] Band band() const {
    return {.lines = lines_.data(),
            .slides = shares_terms_,
            .window = window_,
            .features = features(),
            .padded_dimensions = kernels::padded(dimensions())};
  }

  /// Puts a dimension's weights where the kernel reads them.
  void lay_out(std::size_t d) {
    const Band shape = band();
    const std::size_t phase = d % Band::phases;
    const auto quad = [&](std::size_t line) {
      return &lines_[(d / 64 * shape.block_lines() + line) * Band::line_quads +
                     d % 64 / Band::phases];
    };
    const auto put = [&](std::size_t first_line, std::size_t position, int weight) {
      *quad(first_line + position / 4) |= (weight & 0xff) << (position % 4 * 8);
    };
    const auto window = window_of(d);
    *quad(phase) = offset_bias(window);
    if (shares_terms_ && phase > 0) {
      *quad(phase) -= *quad(0);
      put(shape.block_lines() - 2, phase - 1, -window_of(d - 1).front());
      put(shape.block_lines() - 1, phase - 1, window.back());
      return;
    }
    for (std::size_t position = 0; position < window_; ++position) {
      put(Band::phases + phase * shape.window_lines(), position, window[position]);
    }
  }

  [[nodiscard]] std::span<const std::int8_t> window_of(std::size_t d) const {
    return signs_.values().subspan(shares_terms_ ? d : d * window_, window_);
  }

  bool shares_terms_;
  std::size_t window_;
  Matrix<std::int8_t> signs_;
  kernels::AlignedVector<kernels::Quad> lines_;
};

}  // namespace

std::unique_ptr<Projection> make_band(const EncoderConfig& config, std::size_t features,
                                      RandomStream& random) {
  return std::make_unique<BandProjection>(config, features, random);
}

}  // namespace hdsim::hdc

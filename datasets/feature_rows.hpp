#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

namespace hdsim::datasets {

/// Unscaled samples of one width. Each block of rows takes the narrowest type that holds it
/// exactly, so that pixels cost a byte each and time stamps keep every digit.
class FeatureRows {
 public:
  void append(std::span<const double> values);
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] double at(std::size_t row, std::size_t feature) const;

  /// Calls `use` with a span of the row's values, in whichever type they are kept.
  template <typename Use>
  auto visit(std::size_t row, Use&& use) const {
    const std::size_t start = row % block_rows() * width_;
    return std::visit(
        [&](const auto& block) { return use(std::span(block).subspan(start, width_)); },
        blocks_[row / block_rows()]);
  }

 private:
  using Block = std::variant<std::vector<double>, std::vector<float>, std::vector<std::uint8_t>>;

  [[nodiscard]] std::size_t block_rows() const {
    constexpr std::size_t block_values = 8192;
    return block_values / width_ + 1;
  }

  std::vector<Block> blocks_;  ///< The last holds doubles until it is full.
  std::size_t width_ = 0;
  std::size_t size_ = 0;
};

}  // namespace hdsim::datasets

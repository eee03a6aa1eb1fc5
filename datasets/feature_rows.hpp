#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

namespace hdsim::datasets {

/// Unscaled samples. Each row takes the narrowest type that holds it exactly, so that pixels cost a
/// byte each and time stamps keep every digit.
class FeatureRows {
 public:
  void append(std::span<const double> values);
  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] double at(std::size_t row, std::size_t feature) const;

  /// Calls `use` with a vector of the row's values.
  template <typename Use>
  void visit(std::size_t row, Use&& use) const {
    std::visit(use, rows_[row]);
  }

 private:
  std::vector<std::variant<std::vector<std::uint8_t>, std::vector<float>, std::vector<double>>>
      rows_;
};

}  // namespace hdsim::datasets

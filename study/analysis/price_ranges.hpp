#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "study/analysis/decision.hpp"

namespace hdsim::study {

/// What the plausible ranges of the prices leave open of a decision.
struct PriceDoubt {
  /// A setting of the prices at which the winner is no longer the one.
  struct Reversal {
    std::string prices;                 ///< In words.
    std::optional<std::size_t> design;  ///< The winner there, if any design meets the goal.
    double saving = 1;                  ///< Its saving; 1 if the first winner breaks a limit.
  };

  /// The minimized figure with every price at its cheap end, and at its dear end.
  std::array<double, 2> figures{};
  Constant strongest;                   ///< The price that moves it most,
  std::array<double, 2> at_its_ends{};  ///< and the figure at the two ends of that one's range.
  std::optional<Reversal> reversal{};   ///< The greatest; by one price alone if one is enough.
};

/// Prices the stored counts again, with each price at each end of its range and with all at once.
/// It gives nothing if no price moves the figure of the design that the decision names.
[[nodiscard]] std::optional<PriceDoubt> doubt_of_prices(const Results& results,
                                                        const Decision& decision);

}  // namespace hdsim::study

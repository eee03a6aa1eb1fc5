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
    std::optional<std::size_t> design;  ///< One that beats it there, if any meets the goal.
    bool breaks_limit = false;
    double margin = 0;  ///< By what share it breaks the limit, or else the other is cheaper.
  };

  /// The minimized figure with every price at its cheap end, and at its dear end.
  std::array<double, 2> figures{};
  Constant strongest;                   ///< The price that moves it most,
  std::array<double, 2> at_its_ends{};  ///< and the figure at the two ends of that one's range.
  std::optional<Reversal> reversal{};   ///< The greatest; by one price alone if one is enough.
};

/// Prices the stored counts again: with each price at each end of its range, with all at the
/// winner's cheap or dear ends, and with all at the ends that favour each rival. It gives nothing
/// if no price moves the figure of the design that the decision names.
[[nodiscard]] std::optional<PriceDoubt> doubt_of_prices(const Results& results,
                                                        const Decision& decision);

}  // namespace hdsim::study

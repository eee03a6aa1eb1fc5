#pragma once

#include <cstdint>
#include <vector>

#include "faultsim/outcome.hpp"
#include "hdc/score.hpp"
#include "rtl/handover.hpp"

namespace hdsim::rtl {

/// A query, the bits that it reads wrongly, and what the library makes of them.
struct Vector {
  struct Flip {
    std::size_t class_index;
    std::size_t place;  ///< In the class's rows, end to end.
    bool is_flagged;
  };

  std::size_t query = 0;
  std::vector<Flip> flips{};
  std::vector<hdc::Score> scores{};
  faultsim::FlipCounts counts{};
};

/// The first queries without faults, and then again with them. Where the handover's faults flip
/// nothing, transient ones stand in.
[[nodiscard]] std::vector<Vector> make_vectors(const Handover& handover);

/// Each class with its check bits, in `faultsim::Layout`'s order.
[[nodiscard]] std::vector<std::vector<std::uint8_t>> stored_classes(const Handover& handover);

}  // namespace hdsim::rtl

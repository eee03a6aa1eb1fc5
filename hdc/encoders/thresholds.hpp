#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "hdc/item_memory.hpp"

namespace hdsim::hdc {

/// The `terms`, and then each threshold negated: `bits` of two's complement, in whole entries.
[[nodiscard]] std::unique_ptr<const ItemMemory> followed_by_thresholds(
    std::unique_ptr<const ItemMemory> terms, std::span<const std::int32_t> thresholds,
    unsigned bits);

}  // namespace hdsim::hdc

#pragma once

#include <cstddef>
#include <vector>

#include "keys/key_index.hpp"

namespace hdsim {

/// The values of `{from, to, step}` or `{from, to, factor}`, in either direction, with `to` if the
/// steps reach it. Throws InputError if there are more than `limit`, or one does not suit `key`.
[[nodiscard]] std::vector<Value> expand_range(const Node& range, const KeySpec& key,
                                              std::size_t limit);

}  // namespace hdsim

#pragma once

#include <cstddef>
#include <functional>

namespace hdsim {

/// Calls `work` for each index below `count` on up to `jobs` threads, and rethrows what it throws.
/// No thread is left when it returns, so the caller may fork.
void parallel_for(std::size_t count, std::size_t jobs,
                  const std::function<void(std::size_t)>& work);

}  // namespace hdsim

#pragma once

#include <functional>
#include <string>

namespace hdsim::platforms {

/// Runs `work` in a fork of this process and returns its result. If it throws or dies, this throws
/// `std::runtime_error` with the cause. The child never outlives the caller.
[[nodiscard]] std::string run_in_child(const std::function<std::string()>& work);

}  // namespace hdsim::platforms

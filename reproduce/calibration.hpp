#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "reproduce/evidence.hpp"

namespace hdsim::reproduce {

/// Fits the paper's `fitted_keys`, within their plausible ranges, to its calibrated claims and to
/// no others. The values in force play no part. Returns `KEY=VALUE` overrides; throws InputError if
/// a key has no range or a claim cannot be measured.
[[nodiscard]] std::vector<std::string> calibrate(const Paper& paper, const Evidence& evidence,
                                                 std::size_t jobs, Observer& observer);

}  // namespace hdsim::reproduce

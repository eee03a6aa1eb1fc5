#pragma once

#include <string>
#include <string_view>

#include "study/config/fingerprint.hpp"

namespace hdsim::study {

/// A hash of all that decides the outcome of `stage` at `point`: the settings, the data, the
/// simulator's revision and anything in `more`.
[[nodiscard]] std::string record_key(const Point& point, Stage stage, std::string_view data_sha256,
                                     std::string_view more = {});

}  // namespace hdsim::study

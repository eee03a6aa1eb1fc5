#pragma once

#include <string>
#include <string_view>

#include "study/keys/stage.hpp"

namespace hdsim::study {

struct Point;

/// Canonical text of the keys that take effect at `point` and that `stage` depends on: two points
/// with the same data and the same fingerprint share that stage's work.
///
/// A key at its default is left out, so that a new key changes no fingerprint.
///
/// Only the fingerprint of `Stage::Data` says where the data files are, which tells what to load.
/// For a later stage, add the hash of what was loaded.
[[nodiscard]] std::string fingerprint(const Point& point, Stage stage);

/// A hash of all that decides the outcome of `stage` at `point`: the settings, the data, the
/// simulator's revision and anything in `more`.
[[nodiscard]] std::string record_key(const Point& point, Stage stage, std::string_view data_sha256,
                                     std::string_view more = {});

}  // namespace hdsim::study

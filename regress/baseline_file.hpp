#pragma once

#include <filesystem>
#include <optional>

#include "regress/timing_baseline.hpp"

namespace hdsim::regress {

/// Throws InputError.
[[nodiscard]] TimingBaseline read_baseline(const std::filesystem::path& file);
/// The baseline that an update would replace; none if it is absent or broken. Throws InputError if
/// `file` is of another kind or a later format.
[[nodiscard]] std::optional<TimingBaseline> read_baseline_to_replace(
    const std::filesystem::path& file);
void write_baseline(const std::filesystem::path& file, const TimingBaseline& baseline);

}  // namespace hdsim::regress

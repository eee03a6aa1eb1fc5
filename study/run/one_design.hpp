#pragma once

#include <filesystem>

#include "study/config/study.hpp"
#include "study/simulate/platform_run.hpp"

// For the commands that take one design of a study, and not its sweep.
namespace hdsim::study {

/// Throws InputError if the study sweeps over hardware, or the RTL cannot be built for it.
void require_one_design(const Study& study, Inputs& inputs);

/// Of replicates, the first. Throws InputError if the study sweeps over models.
[[nodiscard]] PreparedModel prepare_one_model(const Study& study, Inputs& inputs);

void write_rtl(const std::filesystem::path& folder, const Point& point, const PreparedModel& model);

}  // namespace hdsim::study

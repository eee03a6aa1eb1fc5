#pragma once

#include <filesystem>

#include "core/observer.hpp"
#include "study/config/study.hpp"
#include "study/store/records.hpp"

namespace hdsim::study {

/// Trains a study's one model and writes it to `file`, and to `hex_folder` if that is given. Throws
/// InputError if the study sweeps over several models.
ModelRecord export_model(const Study& study, const std::filesystem::path& file,
                         const std::filesystem::path& hex_folder, Observer& observer);

}  // namespace hdsim::study

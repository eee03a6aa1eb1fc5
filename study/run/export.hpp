#pragma once

#include <cstddef>
#include <filesystem>

#include "core/observer.hpp"
#include "formats/cache.hpp"
#include "study/config/study.hpp"
#include "study/store/records.hpp"

namespace hdsim::study {

/// Where to write what; an empty path asks for nothing.
struct ExportRequest {
  std::filesystem::path model_file;
  std::filesystem::path hex_folder{};
  std::filesystem::path fault_map{};  ///< The lasting faults of the study's first trial.
  std::filesystem::path rtl_folder{};
  Cache cache{};
};

struct Exported {
  ModelRecord model;
  std::size_t faulty_cells = 0;
};

/// Trains a study's one model and writes it out. Throws InputError if the study sweeps over several
/// models or, for the RTL, over hardware or, for a map, over anything.
Exported export_model(const Study& study, const ExportRequest& request, Observer& observer);

}  // namespace hdsim::study

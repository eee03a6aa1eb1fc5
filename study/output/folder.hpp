#pragma once

#include <cstddef>
#include <filesystem>

#include "study/observer.hpp"
#include "study/results/results.hpp"
#include "study/system/files.hpp"

namespace hdsim::study {

/// Takes a results folder for this process, waiting for any other that has it. Throws InputError
/// if it holds files of the same names as hdsim's that hdsim did not write.
[[nodiscard]] FolderLock claim_results_folder(const std::filesystem::path& folder,
                                              Observer& observer);

/// Writes every file that is made from the store, and removes those that this study has no use for.
void write_folder(const std::filesystem::path& folder, const Results& results);

/// Does so for a stored study: the one with this number, or with 0 the latest.
[[nodiscard]] Results rebuild_folder(const std::filesystem::path& folder, std::size_t study_number,
                                     Observer& observer);

}  // namespace hdsim::study

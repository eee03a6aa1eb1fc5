#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "study/observer.hpp"
#include "study/system/files.hpp"

namespace hdsim::study {

/// Takes a folder for this process's output, waiting for any other that has it. Unless `is_ours`
/// from an earlier run, throws InputError if it already has one of `files`.
[[nodiscard]] FolderLock claim_folder(const std::filesystem::path& folder, bool is_ours,
                                      std::span<const std::string_view> files, Observer& observer);

}  // namespace hdsim::study

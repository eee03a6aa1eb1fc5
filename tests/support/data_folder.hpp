#pragma once

#include <filesystem>

namespace hdsim::tests {

/// Whether `$HDSIM_DATA` names a folder. The cases of the suite "data" are skipped if not.
[[nodiscard]] bool has_data_folder();

/// `$HDSIM_DATA`, or an empty path.
[[nodiscard]] std::filesystem::path data_folder();

}  // namespace hdsim::tests

#pragma once

#include <filesystem>

#include "datasets/named_set.hpp"

namespace hdsim::study {

/// The sets that `configs`/datasets describes, kept in the default data folder.
[[nodiscard]] datasets::Catalogue load_catalogue(const std::filesystem::path& configs);

}  // namespace hdsim::study

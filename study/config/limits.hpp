#pragma once

#include <cstddef>

namespace hdsim::study {

/// Of a model, whether it is trained here or imported.
constexpr std::size_t max_dimensions = 1'000'000;

}  // namespace hdsim::study

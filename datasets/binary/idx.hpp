#pragma once

#include <string_view>

#include "formats/binary/array.hpp"

namespace hdsim::datasets {

/// Whether the bytes begin like an IDX file, the format of MNIST.
[[nodiscard]] bool is_idx(std::string_view bytes);

/// Throws InputError.
[[nodiscard]] Array parse_idx(InputFile file);

}  // namespace hdsim::datasets

#pragma once

#include <string_view>

namespace hdsim::hdc {

/// Keeps the kernels of this process to `avx2` or to `portable` code; an empty name changes
/// nothing. No result depends on it. Throws InputError for any other name.
void limit_simd(std::string_view widest);

}  // namespace hdsim::hdc

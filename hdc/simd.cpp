#include "hdc/simd.hpp"

#include "core/input_error.hpp"
#include "hdc/simd_targets.hpp"
// The choice of targets comes first.
#include <hwy/targets.h>

namespace hdsim::hdc {

void limit_simd(std::string_view widest) {
  // A wider instruction set has a lower bit.
  if (widest == "avx2") {
    hwy::DisableTargets(HWY_AVX2 - 1);
  } else if (widest == "portable") {
    hwy::DisableTargets(HWY_STATIC_TARGET - 1);
  } else if (!widest.empty()) {
    throw InputError({}, "HDSIM_SIMD must be avx2 or portable, or be left unset");
  }
}

}  // namespace hdsim::hdc

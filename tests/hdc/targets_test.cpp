#include "tests/support/simd_targets.hpp"

namespace hdsim::tests {

TEST_CASE("no x86 target is compiled that lacks kernels of its own") {
  CHECK((HWY_TARGETS & HDSIM_X86_TARGETS & ~(HWY_AVX3_DL | HWY_AVX2)) == 0);
  CHECK((HWY_ARCH_X86_64 == 0 || (HWY_TARGETS & HWY_AVX3_DL) != 0));
}

}  // namespace hdsim::tests

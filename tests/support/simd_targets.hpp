#pragma once

#include <cstdint>

#include <doctest/doctest.h>

#include "hdc/simd_targets.hpp"
// The choice of targets comes first.
#include <hwy/targets.h>

namespace hdsim::tests {

/// Runs `check` once with each instruction set that the kernels are compiled for and the CPU has.
template <typename Check>
void for_each_simd_target(const Check& check) {
  struct Restore {
    ~Restore() { hwy::SetSupportedTargetsForTest(0); }
  } const restore;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    INFO("SIMD target ", doctest::String(hwy::TargetName(target)));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
}

}  // namespace hdsim::tests

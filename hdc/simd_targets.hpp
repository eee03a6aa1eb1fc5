#pragma once

// Chooses the instruction sets that kernels are compiled for. Include it before any Highway header.
// Each one costs a compilation of every kernel file, so x86 gets AVX-512 with its popcount and
// byte products (Ice Lake, Zen 4), AVX2, and portable code.
//
// The AVX-512 target also allows AVX-VNNI, which Zen 4 lacks and which a compiler may pick for a
// plain loop of byte products. Keep such loops out of kernel files.
#define HWY_WANT_AVX3_DL
// Newer releases of Highway add targets for x86 that would win over that one, without its kernels.
#define HDSIM_X86_TARGETS ((2LL << HWY_HIGHEST_TARGET_BIT_X86) - 1)
#define HWY_DISABLED_TARGETS                                                            \
  ((HDSIM_X86_TARGETS & ~(HWY_AVX3_DL | HWY_AVX2)) | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | \
   HWY_SVE2_128 | HWY_RVV)

#include "faultsim/masking.hpp"
#include "faultsim/row_kernels.hpp"
#include "hdc/simd_targets.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "faultsim/row_kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace hdsim::faultsim::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Line = BitString::Line;

/// For words that never straddle two lanes.
template <Protection scheme>
void mask_lanes(unsigned word_bits, std::span<const Line> read, std::span<const Line> flagged,
                std::span<Line> words) {
  const Masking masking(word_bits, 64 / word_bits);
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::uint64_t* HWY_RESTRICT values = read[index].lane.data();
    const std::uint64_t* HWY_RESTRICT flags = flagged[index].lane.data();
    Line masked;
    for (std::size_t lane = 0; lane < Line::lanes; ++lane) {
      masked.lane[lane] = masking.apply<scheme>(values[lane], flags[lane]);
    }
    words[index] = masked;
  }
}

template <Protection scheme>
void mask_fields(unsigned word_bits, const BitString& read, const BitString& flagged,
                 BitString& words) {
  const unsigned field_words = BitString::max_field_bits / word_bits;
  const std::size_t width = std::size_t{field_words} * word_bits;
  const Masking masking(word_bits, field_words);
  // Carrying the unfinished byte along spares a load that would wait for the last store.
  std::uint64_t unfinished = 0;
  std::uint8_t* const bytes = words.bytes().data();
  for (std::size_t first = 0; first < words.size(); first += width) {
    const std::uint64_t masked =
        masking.apply<scheme>(read.field(first, width), flagged.field(first, width));
    const std::uint64_t merged = unfinished | (masked << (first % 8));
    std::memcpy(bytes + first / 8, &merged, sizeof merged);
    unfinished = merged >> ((first % 8 + width) / 8 * 8);
  }
}

template <Protection scheme>
void mask_with(unsigned word_bits, const BitString& read, const BitString& flagged,
               BitString& words) {
  if (64 % word_bits == 0) {
    mask_lanes<scheme>(word_bits, read.lines(), flagged.lines(), words.lines());
  } else {
    mask_fields<scheme>(word_bits, read, flagged, words);
  }
}

}  // namespace

std::uint64_t count_kernel(const BitString& bits) {
  const hn::CappedTag<std::uint64_t, Line::lanes> tag;
  auto sums = hn::Zero(tag);
  for (const Line& line : bits.lines()) {
    for (std::size_t lane = 0; lane < Line::lanes; lane += hn::Lanes(tag)) {
      sums = hn::Add(sums, hn::PopulationCount(hn::Load(tag, &line.lane[lane])));
    }
  }
  return hn::GetLane(hn::SumOfLanes(tag, sums));
}

void mask_kernel(Protection scheme, unsigned word_bits, const BitString& read,
                 const BitString& flagged, BitString& words) {
  if (scheme == Protection::WordMask) {
    mask_with<Protection::WordMask>(word_bits, read, flagged, words);
  } else {
    mask_with<Protection::BitMask>(word_bits, read, flagged, words);
  }
}

// Nothing here branches on the data: where flips are dense, no predictor could follow it.
FlipCounts decode_kernel(const CodeRun& run, const Layout& layout, const BitString& read,
                         const BitString& flipped, BitString& words,
                         std::vector<std::size_t>& abandoned) {
  const std::size_t size = run.data_bits;
  const std::size_t check_bits = layout.code_check_bits;
  const std::size_t end = run.first_codeword + run.codewords;
  std::size_t data = run.first_codeword * layout.code_words * layout.word_bits;
  std::size_t checks = layout.data_bits() + run.first_codeword * check_bits;
  FlipCounts counts;
  abandoned.resize(run.codewords);
  std::size_t given_up = 0;

  for (std::size_t codeword = run.first_codeword; codeword < end; ++codeword) {
    const Diagnosis diagnosis = run.code.diagnose(
        static_cast<Syndrome>(run.code.checks(read, data, size) ^ read.field(checks, check_bits)));
    words.flip_if(data + diagnosis.data_bit, diagnosis.corrects_data);
    abandoned[given_up] = codeword;
    given_up += static_cast<std::size_t>(diagnosis.gives_up);

    std::uint64_t flips = hwy::PopCount(flipped.field(checks, check_bits));
    for (std::size_t done = 0; done < size; done += 32) {
      flips += hwy::PopCount(flipped.field(data + done, std::min<std::size_t>(size - done, 32)));
    }
    diagnosis.count(flips, counts);
    data += size;
    checks += check_bits;
  }
  abandoned.resize(given_up);
  return counts;
}

}  // namespace hdsim::faultsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hdsim::faultsim {

HWY_EXPORT(count_kernel);
HWY_EXPORT(mask_kernel);
HWY_EXPORT(decode_kernel);

std::uint64_t count_ones(const BitString& bits) { return HWY_DYNAMIC_DISPATCH(count_kernel)(bits); }

void mask_row(Protection scheme, unsigned word_bits, const BitString& read,
              const BitString& flagged, BitString& words) {
  HWY_DYNAMIC_DISPATCH(mask_kernel)(scheme, word_bits, read, flagged, words);
}

FlipCounts decode_run(const CodeRun& run, const Layout& layout, const BitString& read,
                      const BitString& flipped, BitString& words,
                      std::vector<std::size_t>& abandoned) {
  return HWY_DYNAMIC_DISPATCH(decode_kernel)(run, layout, read, flipped, words, abandoned);
}

}  // namespace hdsim::faultsim
#endif

#include <algorithm>
#include <cstring>

#include "faultsim/row_kernels.hpp"
#include "hdc/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "faultsim/row_kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "faultsim/masking_inl.hpp"
#include "hdc/kernels/masks_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hdsim::faultsim::HWY_NAMESPACE {
namespace {

using hdc::kernels::HWY_NAMESPACE::count_bits;
using Line = BitString::Line;
using LineTag = hn::CappedTag<std::uint64_t, Line::lanes>;

/// For words that never straddle two lanes.
template <typename Lane, bool FillsLane>
void mask_lanes(Repair repair, unsigned word_bits, std::span<const Line> read,
                std::span<const Line> flagged, std::span<Line> words) {
  using Tag = hn::CappedTag<Lane, sizeof(Line) / sizeof(Lane)>;
  const Masking<Tag, FillsLane> masking(repair, word_bits, 8 * sizeof(Lane) / word_bits);
  const auto* read_lanes = reinterpret_cast<const Lane*>(read.data());
  const auto* flagged_lanes = reinterpret_cast<const Lane*>(flagged.data());
  auto* word_lanes = reinterpret_cast<Lane*>(words.data());
  for (std::size_t i = 0; i < words.size_bytes() / sizeof(Lane); i += hn::Lanes(Tag())) {
    hn::Store(masking.apply(hn::Load(Tag(), read_lanes + i), hn::Load(Tag(), flagged_lanes + i)),
              Tag(), word_lanes + i);
  }
}

void mask_fields(Repair repair, unsigned word_bits, const BitString& read, const BitString& flagged,
                 BitString& words) {
  using OneLane = hn::CappedTag<std::uint64_t, 1>;
  const unsigned field_words = BitString::max_field_bits / word_bits;
  const std::size_t width = std::size_t{field_words} * word_bits;
  const Masking<OneLane> masking(repair, word_bits, field_words);
  // Carrying the unfinished byte along spares a load that would wait for the last store.
  std::uint64_t unfinished = 0;
  std::uint8_t* const bytes = words.bytes().data();
  for (std::size_t first = 0; first < words.size(); first += width) {
    const std::uint64_t masked =
        hn::GetLane(masking.apply(hn::Set(OneLane(), read.field(first, width)),
                                  hn::Set(OneLane(), flagged.field(first, width))));
    const std::uint64_t merged = unfinished | (masked << (first % 8));
    std::memcpy(bytes + first / 8, &merged, sizeof merged);
    unfinished = merged >> ((first % 8 + width) / 8 * 8);
  }
}

/// Nothing here branches on the data: where flips are dense, no predictor could follow it.
template <bool one_field>
FlipCounts decode(const CodeRun& run, const Layout& layout, const BitString& read,
                  const BitString& flipped, BitString& words, std::vector<std::size_t>& abandoned) {
  // The usual sizes take one load a codeword; knowing so, the compiler drops the loops over fields.
  const std::size_t size =
      one_field ? std::clamp<std::size_t>(run.data_bits, 1, 32) : run.data_bits;
  const std::size_t check_bits = layout.code_check_bits;
  const std::size_t stride = layout.code_words * layout.word_bits;
  const std::size_t first_check = layout.data_bits();
  const auto flips_of = [=, &flipped](std::size_t codeword) HWY_ATTR {
    std::size_t flips =
        hwy::PopCount(flipped.field(first_check + codeword * check_bits, check_bits));
    for (std::size_t done = 0; done < size; done += 32) {
      flips += hwy::PopCount(
          flipped.field(codeword * stride + done, std::min<std::size_t>(size - done, 32)));
    }
    return flips;
  };

  // A codeword without flips decodes to itself, so list the others. Those that the code gives up
  // on then take their place in the same list.
  abandoned.resize(run.codewords);
  const std::span<std::size_t> list = abandoned;
  const std::size_t end = run.first_codeword + run.codewords;
  std::size_t struck = 0;
  for (std::size_t codeword = run.first_codeword; codeword < end; ++codeword) {
    list[struck] = codeword;
    struck += static_cast<std::size_t>(flips_of(codeword) > 0);
  }

  FlipCounts counts;
  std::size_t given_up = 0;
  for (const std::size_t codeword : list.first(struck)) {
    const Diagnosis& diagnosis = run.code.diagnose(
        static_cast<Syndrome>(run.code.checks(read, codeword * stride, size) ^
                              read.field(first_check + codeword * check_bits, check_bits)));
    diagnosis.count(flips_of(codeword), counts);
    list[given_up] = codeword;
    given_up += static_cast<std::size_t>(diagnosis.gives_up);
    words.flip_if(codeword * stride + diagnosis.data_bit, diagnosis.corrects_data);
  }
  abandoned.resize(given_up);
  return counts;
}

}  // namespace

std::uint64_t count_kernel(const BitString& bits) {
  const LineTag tag;
  auto sums = hn::Zero(tag);
  for (const Line& line : bits.lines()) {
    for (std::size_t lane = 0; lane < Line::lanes; lane += hn::Lanes(tag)) {
      sums = hn::Add(sums, count_bits(hn::Load(tag, &line.lane[lane])));
    }
  }
  return hn::GetLane(hn::SumOfLanes(tag, sums));
}

std::uint64_t flip_kernel(std::span<const Line> stored, std::span<const Line> flipped,
                          std::span<Line> read) {
  const LineTag tag;
  auto sums = hn::Zero(tag);
  for (std::size_t line = 0; line < read.size(); ++line) {
    HWY_UNROLL(2)
    for (std::size_t lane = 0; lane < Line::lanes; lane += hn::Lanes(tag)) {
      const auto flips = hn::Load(tag, &flipped[line].lane[lane]);
      hn::Store(hn::Xor(hn::Load(tag, &stored[line].lane[lane]), flips), tag,
                &read[line].lane[lane]);
      sums = hn::Add(sums, count_bits(flips));
    }
  }
  return hn::GetLane(hn::SumOfLanes(tag, sums));
}

void mask_kernel(Repair repair, unsigned word_bits, const BitString& read, const BitString& flagged,
                 BitString& words) {
  if (word_bits == 32) {
    mask_lanes<std::uint32_t, true>(repair, word_bits, read.lines(), flagged.lines(),
                                    words.lines());
  } else if (64 % word_bits == 0) {
    mask_lanes<std::uint64_t, false>(repair, word_bits, read.lines(), flagged.lines(),
                                     words.lines());
  } else {
    mask_fields(repair, word_bits, read, flagged, words);
  }
}

FlipCounts decode_kernel(const CodeRun& run, const Layout& layout, const BitString& read,
                         const BitString& flipped, BitString& words,
                         std::vector<std::size_t>& abandoned) {
  return run.data_bits <= 32 ? decode<true>(run, layout, read, flipped, words, abandoned)
                             : decode<false>(run, layout, read, flipped, words, abandoned);
}

}  // namespace hdsim::faultsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hdsim::faultsim {

HWY_EXPORT(count_kernel);
HWY_EXPORT(flip_kernel);
HWY_EXPORT(mask_kernel);
HWY_EXPORT(decode_kernel);

std::uint64_t count_ones(const BitString& bits) { return HWY_DYNAMIC_DISPATCH(count_kernel)(bits); }

std::uint64_t apply_flips(const BitString& stored, const BitString& flipped, BitString& read) {
  return HWY_DYNAMIC_DISPATCH(flip_kernel)(stored.lines(), flipped.lines(), read.lines());
}

void mask_row(Repair repair, unsigned word_bits, const BitString& read, const BitString& flagged,
              BitString& words) {
  HWY_DYNAMIC_DISPATCH(mask_kernel)(repair, word_bits, read, flagged, words);
}

FlipCounts decode_run(const CodeRun& run, const Layout& layout, const BitString& read,
                      const BitString& flipped, BitString& words,
                      std::vector<std::size_t>& abandoned) {
  return HWY_DYNAMIC_DISPATCH(decode_kernel)(run, layout, read, flipped, words, abandoned);
}

}  // namespace hdsim::faultsim
#endif

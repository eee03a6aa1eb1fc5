#include <algorithm>

#include "faultsim/lane_stream.hpp"
#include "faultsim/portable_math.hpp"
#include "hdc/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "faultsim/lane_stream_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hdsim::faultsim::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::uint64_t, LaneStream::lanes>;
using Bits = hn::Vec<Tag>;

/// As many of the stream's generators as fit a vector, held in registers while it lives.
class Generators {
 public:
  HWY_INLINE Generators(LaneStream::State& state, std::size_t first)
      : a_(hn::Load(Tag(), &state[0].lane[first])),
        b_(hn::Load(Tag(), &state[1].lane[first])),
        c_(hn::Load(Tag(), &state[2].lane[first])),
        d_(hn::Load(Tag(), &state[3].lane[first])),
        state_(state),
        first_(first) {}

  HWY_INLINE ~Generators() {
    hn::Store(a_, Tag(), &state_[0].lane[first_]);
    hn::Store(b_, Tag(), &state_[1].lane[first_]);
    hn::Store(c_, Tag(), &state_[2].lane[first_]);
    hn::Store(d_, Tag(), &state_[3].lane[first_]);
  }

  HWY_INLINE Bits next() {
    const Bits result = hn::Add(hn::RotateRight<64 - 23>(hn::Add(a_, d_)), a_);
    const Bits a = hn::Xor3(a_, b_, d_);
    const Bits b = hn::Xor3(a_, b_, c_);
    c_ = hn::Xor3(a_, hn::ShiftLeft<17>(b_), c_);
    d_ = hn::RotateRight<64 - 45>(hn::Xor(b_, d_));
    a_ = a;
    b_ = b;
    return result;
  }

 private:
  Bits a_;
  Bits b_;
  Bits c_;
  Bits d_;
  LaneStream::State& state_;
  std::size_t first_;
};

/// Draws logarithms of uniform variates, which are negated exponential ones, in whole rows of
/// lanes.
void fill_logarithms(LaneStream::State& state, std::span<double> variates) {
  const hn::Rebind<double, Tag> reals;
  for (std::size_t first = 0; first < LaneStream::lanes; first += hn::Lanes(reals)) {
    Generators generators(state, first);
    for (std::size_t index = first; index < variates.size(); index += LaneStream::lanes) {
      // 52 bits under the exponent of 1 lie in [1, 2); the subtraction centres them in (0, 1).
      const auto fraction = hn::BitCast(reals, hn::ShiftRight<12>(generators.next()));
      const auto from_one = hn::Or(fraction, hn::Set(reals, 1.0));
      hn::StoreU(hn::Sub(from_one, hn::Set(reals, 1 - 0x1p-53)), reals, &variates[index]);
    }
  }
  for (std::size_t row = 0; row < variates.size(); row += LaneStream::lanes) {
    for (double& value : variates.subspan(row).first<LaneStream::lanes>()) {
      value = portable::log(value);
    }
  }
}

/// Each lane plus all those before it.
HWY_INLINE Bits running_sums(Bits values) {
  const Tag tag;
  const hn::RebindToSigned<Tag> signed_tag;
#pragma GCC unroll 3
  for (std::size_t step = 1; step < hn::MaxLanes(tag); step *= 2) {
    const auto from =
        hn::Max(hn::Iota(signed_tag, -static_cast<std::int64_t>(step)), hn::Zero(signed_tag));
    const Bits earlier = hn::TableLookupLanes(values, hn::IndicesFromVec(tag, from));
    values = hn::Add(values, hn::IfThenZeroElse(hn::FirstN(tag, step), earlier));
  }
  return values;
}

/// The cells skipped before a pick are geometric: the floor of an exponential times the mean gap.
/// Writes a row of picks after `last`, which every lane holds, and returns the new last.
HWY_INLINE Bits walk_row(const double* variates, double mean_gap, Bits last, Cell* picks) {
  const Tag tag;
  const hn::Rebind<double, Tag> reals;
  const auto final_lane = hn::IndicesFromVec(tag, hn::Set(tag, hn::Lanes(tag) - 1));
  for (std::size_t lane = 0; lane < LaneStream::lanes; lane += hn::Lanes(tag)) {
    const auto scaled = hn::Mul(hn::LoadU(reals, variates + lane), hn::Set(reals, -mean_gap));
    // Adding 2^52 leaves a whole number in the low bits. No memory has 2^51 cells.
    const auto skipped = hn::Floor(hn::Min(scaled, hn::Set(reals, 0x1p51)));
    const auto step = hn::Xor(hn::Add(skipped, hn::Set(reals, 0x1p52 + 1)), hn::Set(reals, 0x1p52));
    const Bits distances = running_sums(hn::BitCast(tag, step));
    hn::StoreU(hn::Add(last, distances), tag, picks + lane);
    last = hn::Add(last, hn::TableLookupLanes(distances, final_lane));
  }
  return last;
}

}  // namespace

std::size_t pick_cells(LaneStream::State& state, std::span<const Region> regions, double hazard,
                       std::vector<Cell>& cells) {
  constexpr std::size_t most_rows = 32;
  HWY_ALIGN std::array<double, most_rows * LaneStream::lanes> variates;
  std::span<double> unused;
  Cell* found = nullptr;
  std::size_t picks = 0;
  Cell next = 0;

  for (const auto [end, weakness] : regions) {
    const double mean_gap = 1 / (hazard * weakness);
    Bits last = hn::Set(Tag(), next - 1);
    while (next < end) {
      if (unused.empty()) {
        // Only speed depends on this guess, since the rows are used in order and none is skipped.
        const double expected = static_cast<double>(end - next) * hazard * weakness;
        const double rows = std::min(expected / LaneStream::lanes + 1.5, double{most_rows});
        unused = std::span(variates).first(static_cast<std::size_t>(rows) * LaneStream::lanes);
        fill_logarithms(state, unused);
        cells.resize(std::max(cells.size(), picks + unused.size()));
        found = cells.data();
      }
      last = walk_row(unused.data(), mean_gap, last, found + picks);
      next = hn::GetLane(last) + 1;
      picks += LaneStream::lanes;
      unused = unused.subspan(LaneStream::lanes);
    }
    // The last row may reach past the region.
    for (const Cell cell : std::span(cells).subspan(picks - LaneStream::lanes, LaneStream::lanes)) {
      picks -= static_cast<std::size_t>(cell >= end);
    }
    next = end;
  }
  return picks;
}

void fill_mask(LaneStream::State& state, std::span<BitString::Line> mask, unsigned steps) {
  // Take the rate's binary digits from the last. OR with a fair bit turns a probability p into
  // (1 + p) / 2, and AND turns it into p / 2.
  const unsigned last_digit = 1U << std::countr_zero(steps);
  for (std::size_t first = 0; first < LaneStream::lanes; first += hn::Lanes(Tag())) {
    Generators generators(state, first);
    for (BitString::Line& line : mask) {
      Bits bits = generators.next();
      for (unsigned digit = 2 * last_digit; digit < LaneStream::mask_steps; digit *= 2) {
        const Bits fair = generators.next();
        bits = (steps & digit) != 0 ? hn::Or(bits, fair) : hn::And(bits, fair);
      }
      hn::Store(bits, Tag(), &line.lane[first]);
    }
  }
}

}  // namespace hdsim::faultsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hdsim::faultsim {

HWY_EXPORT(pick_cells);
HWY_EXPORT(fill_mask);

LaneStream::LaneStream(RandomStream key) {
  // SplitMix64 spreads one block of the key's stream over the lanes.
  for (BitString::Line& part : state_) {
    std::uint64_t counter = key.next();
    for (std::uint64_t& lane : part.lane) {
      counter += 0x9e3779b97f4a7c15;
      lane = (counter ^ (counter >> 30)) * 0xbf58476d1ce4e5b9;
      lane = (lane ^ (lane >> 27)) * 0x94d049bb133111eb;
      lane ^= lane >> 31;
    }
  }
}

std::size_t LaneStream::pick(std::span<const Region> regions, double hazard,
                             std::vector<Cell>& cells) && {
  return HWY_DYNAMIC_DISPATCH(pick_cells)(state_, regions, hazard, cells);
}

void LaneStream::fill(std::span<BitString::Line> mask, unsigned steps) {
  HWY_DYNAMIC_DISPATCH(fill_mask)(state_, mask, steps);
}

}  // namespace hdsim::faultsim
#endif

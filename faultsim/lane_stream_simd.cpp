#include <algorithm>
#include <numbers>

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

  HWY_INLINE Bits xoshiro() {
    const Bits result = hn::Add(hn::RotateRight<64 - 23>(hn::Add(a_, d_)), a_);
    const Bits a = hn::Xor3(a_, b_, d_);
    const Bits b = hn::Xor3(a_, b_, c_);
    c_ = hn::Xor3(a_, hn::ShiftLeft<17>(b_), c_);
    d_ = hn::RotateRight<64 - 45>(hn::Xor(b_, d_));
    a_ = a;
    b_ = b;
    return result;
  }

  HWY_INLINE Bits sfc() {
    const Bits result = hn::Add(hn::Add(a_, d_), b_);
    d_ = hn::Add(d_, hn::Set(Tag(), 1));
    a_ = hn::Xor(b_, hn::ShiftRight<11>(b_));
    b_ = hn::Add(c_, hn::ShiftLeft<3>(c_));
#if HWY_TARGET == HWY_AVX2
    // It cannot rotate, but it can shuffle bytes.
    static constexpr std::array<std::uint64_t, 2> rotation{0x0403020100070605, 0x0c0b0a09080f0e0d};
    c_ = hn::Add(hn::TableLookupBytes(c_, hn::LoadDup128(Tag(), rotation.data())), result);
#else
    c_ = hn::Add(hn::RotateRight<64 - 24>(c_), result);
#endif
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
      const auto fraction = hn::BitCast(reals, hn::ShiftRight<12>(generators.xoshiro()));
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

constexpr std::size_t quick_row = 2 * LaneStream::lanes;
constexpr std::size_t most_quick_rows = 32;

/// Turns random bits into steps from one pick to the next, as `portable::log` and `walk_row` do. In
/// one pass, the chain of operations would be too long for a core to overlap with the next.
HWY_INLINE void to_steps(std::span<std::int32_t> values, float mean_gap) {
  constexpr hn::CappedTag<std::int32_t, quick_row> whole;
  constexpr hn::Rebind<float, decltype(whole)> reals;
  const auto real = [=](float value) HWY_ATTR { return hn::Set(reals, value); };
  const auto root_half = hn::BitCast(whole, real(std::numbers::sqrt2_v<float> / 2));
  HWY_ALIGN_MAX std::array<float, most_quick_rows * quick_row> octaves;
  HWY_ALIGN_MAX std::array<float, most_quick_rows * quick_row> ratios;
  for (std::size_t i = 0; i < values.size(); i += hn::Lanes(whole)) {
    const auto odd =
        hn::OrAnd(hn::Set(whole, 1), hn::Load(whole, &values[i]), hn::Set(whole, INT32_MAX));
    const auto shifted = hn::Sub(hn::BitCast(whole, hn::ConvertTo(reals, odd)), root_half);
    const auto exponent =
        hn::ConvertTo(reals, hn::Sub(hn::ShiftRight<23>(shifted), hn::Set(whole, 31)));
    const auto mantissa =
        hn::BitCast(reals, hn::Add(hn::And(shifted, hn::Set(whole, 0x7fffff)), root_half));
    hn::Store(hn::Mul(exponent, real(-mean_gap * std::numbers::ln2_v<float>)), reals, &octaves[i]);
    hn::Store(hn::Div(hn::Sub(mantissa, real(1)), hn::Add(mantissa, real(1))), reals, &ratios[i]);
  }
  const auto term = [=](float power) HWY_ATTR { return real(-mean_gap * 2 / power); };
  for (std::size_t i = 0; i < values.size(); i += hn::Lanes(whole)) {
    const auto s = hn::Load(reals, &ratios[i]);
    const auto s2 = hn::Mul(s, s);
    const auto low = hn::Mul(s, hn::Add(term(1), hn::Mul(s2, term(3))));
    const auto high = hn::Mul(hn::Mul(s, hn::Mul(s2, s2)), hn::Add(term(5), hn::Mul(s2, term(7))));
    const auto skipped = hn::Floor(hn::Add(hn::Add(hn::Load(reals, &octaves[i]), low), high));
    const auto step = hn::Xor(hn::Add(skipped, real(0x1p23F + 1)), real(0x1p23F));
    hn::Store(hn::BitCast(whole, step), whole, &values[i]);
  }
}

// Take the rate's binary digits from the last. OR with a fair bit turns a probability p into
// (1 + p) / 2, and AND turns it into p / 2.
template <Bits (Generators::*next)()>
HWY_INLINE void fill_with(LaneStream::State& state, std::span<BitString::Line> mask,
                          unsigned steps) {
  constexpr int digits = std::countr_zero(LaneStream::mask_steps);
  const int last_digit = std::countr_zero(steps);
  for (std::size_t first = 0; first < LaneStream::lanes; first += hn::Lanes(Tag())) {
    Generators generators(state, first);
    for (BitString::Line& line : mask) {
      Bits bits = hn::Zero(Tag());
      HWY_UNROLL(8)
      for (int digit = 0; digit < digits; ++digit) {
        if (digit >= last_digit) {
          const Bits fair = (generators.*next)();
          bits = ((steps >> digit) & 1) != 0 ? hn::Or(bits, fair) : hn::And(bits, fair);
        }
      }
      hn::Store(bits, Tag(), &line.lane[first]);
    }
  }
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

std::size_t pick_cells_quickly(LaneStream::State& state, Cell end, double hazard,
                               std::vector<Cell>& cells) {
  constexpr std::size_t row = quick_row;
  HWY_ALIGN_MAX std::array<std::int32_t, most_quick_rows * row> room;
  std::size_t picks = 0;
  for (Cell next = 0; next < end;) {
    const double rows = static_cast<double>(end - next) * hazard / row + 1.5;
    const std::span steps(room.data(),
                          static_cast<std::size_t>(std::min<double>(rows, most_quick_rows)) * row);
    for (std::size_t first = 0; first < LaneStream::lanes; first += hn::Lanes(Tag())) {
      Generators generators(state, first);
      for (std::size_t index = 2 * first; index < steps.size(); index += row) {
        hn::Store(generators.sfc(), Tag(), reinterpret_cast<std::uint64_t*>(&steps[index]));
      }
    }
    to_steps(steps, static_cast<float>(1 / hazard));
    cells.resize(std::max(cells.size(), picks + steps.size()));
    Cell* found = &cells[picks];
    Cell last = next - 1;
    for (std::size_t first = 0; first < steps.size(); first += row) {
      HWY_UNROLL(16)
      for (std::size_t i = 0; i < row; ++i) {
        found[first + i] = last += static_cast<Cell>(steps[first + i]);
      }
    }
    next = last + 1;
    picks += steps.size();
  }
  const std::span drawn(cells.data(), picks);
  return static_cast<std::size_t>(std::ranges::lower_bound(drawn, end) - drawn.begin());
}

void fill_mask(LaneStream::State& state, std::span<BitString::Line> mask, unsigned steps) {
  fill_with<&Generators::xoshiro>(state, mask, steps);
}

void fill_mask_quickly(LaneStream::State& state, std::span<BitString::Line> mask, unsigned steps) {
  fill_with<&Generators::sfc>(state, mask, steps);
}

}  // namespace hdsim::faultsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hdsim::faultsim {

HWY_EXPORT(pick_cells);
HWY_EXPORT(fill_mask);
HWY_EXPORT(pick_cells_quickly);
HWY_EXPORT(fill_mask_quickly);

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

std::size_t LaneStream::pick_quickly(Cell end, double hazard, std::vector<Cell>& cells) && {
  return HWY_DYNAMIC_DISPATCH(pick_cells_quickly)(state_, end, hazard, cells);
}

void LaneStream::fill_quickly(std::span<BitString::Line> mask, unsigned steps) {
  HWY_DYNAMIC_DISPATCH(fill_mask_quickly)(state_, mask, steps);
}

}  // namespace hdsim::faultsim
#endif

#include "faultsim/cell_sampler.hpp"

#include <algorithm>
#include <array>

namespace hdsim::faultsim {

CellSampler::CellSampler(const Layout& layout, double rate, const Weakness& weakness,
                         std::uint64_t seed, std::string_view purpose)
    : class_cells_(layout.stored_bits()), weakness_(weakness), seed_(seed), purpose_(purpose) {
  constexpr unsigned steps = LaneStream::mask_steps;
  if (weakness.even()) {
    mask_steps_ = std::min(static_cast<unsigned>(rate * steps), steps - 1);
  }
  const double mask_rate = static_cast<double>(mask_steps_) / steps;
  gap_hazard_ = weakness.hazard((rate - mask_rate) / (1 - mask_rate));
}

std::span<const Cell> CellSampler::gap_cells(std::uint64_t trial, std::uint64_t query) {
  if (gap_hazard_ > 0 && (trial != trial_ || query != query_)) {
    if (trial != trial_) {
      regions_ = weakness_.regions(trial);
    }
    trial_ = trial;
    query_ = query;
    draw_gaps(trial, query);
  }
  return {cells_.data(), picks_};
}

std::span<const Cell> CellSampler::gap_cells(const ClassRead& read) {
  const std::span<const Cell> all = gap_cells(read.trial, read.query);
  const auto first = std::lower_bound(all.begin(), all.end(), read.class_index * class_cells_);
  return {first, std::lower_bound(first, all.end(), (read.class_index + 1) * class_cells_)};
}

void CellSampler::draw(const ClassRead& read, BitString& picked) {
  if (sparse()) {
    picked.clear();
  } else {
    LaneStream stream(
        RandomStream(seed_, purpose_, {read.trial, read.query, 1 + read.class_index}));
    stream.fill(picked.lines(), mask_steps_);
    picked.trim();
  }
  const Cell first = read.class_index * class_cells_;
  for (const Cell cell : gap_cells(read)) {
    picked.set(cell - first);
  }
}

// The cells skipped before a pick are geometric: the floor of an exponential over the hazard.
void CellSampler::draw_gaps(std::uint64_t trial, std::uint64_t query) {
  constexpr std::size_t most_rows = 32;
  constexpr double beyond_any_memory = 0x1p60;
  LaneStream stream(RandomStream(seed_, purpose_, {trial, query, 0}));
  std::array<double, most_rows * LaneStream::lanes> variates;
  std::span<double> unused;
  std::size_t picks = 0;
  Cell next = 0;

  for (const Region& region : regions_) {
    const Cell end = region.end;
    const double hazard = gap_hazard_ * region.weakness;
    const double mean_gap = 1 / hazard;
    while (next < end) {
      if (unused.empty()) {
        // Only speed depends on this guess, since variates are used in order and none is skipped.
        const double expected = static_cast<double>(end - next) * hazard / LaneStream::lanes;
        const auto rows = static_cast<std::size_t>(std::min(expected + 1.5, double{most_rows}));
        unused = std::span(variates).first(rows * LaneStream::lanes);
        stream.fill(unused);
        cells_.resize(std::max(cells_.size(), picks + unused.size()));
      }
      Cell* const found = &cells_[picks];
      std::size_t used = 0;
      while (used < unused.size() && next < end) {
        next += static_cast<Cell>(
            static_cast<std::int64_t>(std::min(unused[used] * mean_gap, beyond_any_memory)));
        found[used++] = next++;
      }
      picks += next > end ? used - 1 : used;  // The last gap may have left the region.
      unused = unused.subspan(used);
    }
    next = end;
  }
  picks_ = picks;
}

}  // namespace hdsim::faultsim

#include "faultsim/cell_sampler.hpp"

#include <algorithm>

#include "faultsim/lane_stream.hpp"

namespace hdsim::faultsim {

CellSampler::CellSampler(const Layout& layout, double rate, const Weakness& weakness,
                         std::uint64_t seed, std::string_view purpose)
    : class_cells_(layout.stored_bits()), weakness_(weakness), seed_(seed), purpose_(purpose) {
  constexpr unsigned steps = LaneStream::mask_steps;
  if (weakness.even()) {
    mask_steps_ = std::min(static_cast<unsigned>(rate * steps), steps - 1);
  } else {
    gathered_ = BitString(layout.cells());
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
    picks_ = LaneStream(RandomStream(seed_, purpose_, {trial, query, 0}))
                 .pick(regions_, gap_hazard_, cells_);
    if (!weakness_.even()) {
      gather_from_banks();
    }
  }
  return {cells_.data(), picks_};
}

void CellSampler::gather_from_banks() {
  auto end = cells_.begin();
  for (const Place place : std::span(cells_).first(picks_)) {
    if (const std::optional<Cell> cell = weakness_.cell_at(place)) {
      *end++ = *cell;
    }
  }
  picks_ = static_cast<std::size_t>(end - cells_.begin());
  if (picks_ < gathered_.lines().size()) {
    std::sort(cells_.begin(), end);
    return;
  }
  // So many are quicker to sort by marking them.
  gathered_.clear();
  std::for_each(cells_.begin(), end, [this](Cell cell) { gathered_.set(cell); });
  end = cells_.begin();
  gathered_.for_each_set([&end](Cell cell) { *end++ = cell; });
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

}  // namespace hdsim::faultsim

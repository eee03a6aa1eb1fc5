#include "faultsim/cell_sampler.hpp"

#include <algorithm>

namespace hdsim::faultsim {

CellSampler::CellSampler(const Layout& layout, double rate, const Weakness& weakness,
                         std::uint64_t seed, std::string_view purpose)
    : class_cells_(layout.stored_bits()),
      memory_cells_(layout.cells()),
      weakness_(weakness),
      seed_(seed),
      purpose_(purpose),
      group_classes_(ceil_div(128, ceil_div(class_cells_, BitString::line_bits))) {
  constexpr unsigned steps = LaneStream::mask_steps;
  constexpr unsigned least_steps = 3;  // Below, gaps are the cheaper.
  if (!weakness.even()) {
    gathered_ = BitString(memory_cells_);
  } else if (rate * steps >= least_steps) {
    mask_steps_ = std::min(static_cast<unsigned>(rate * steps), steps - 1);
  }
  const double mask_rate = static_cast<double>(mask_steps_) / steps;
  gap_hazard_ = weakness.hazard((rate - mask_rate) / (1 - mask_rate));

  constexpr double batch_picks = 512;
  constexpr Cell most_batch_cells = Cell{1} << 50;
  while (weakness.even() && batch_bits_ < 10 && memory_cells_ << batch_bits_ < most_batch_cells &&
         static_cast<double>(memory_cells_ << batch_bits_) * gap_hazard_ < batch_picks) {
    ++batch_bits_;
  }
}

std::span<const Cell> CellSampler::gap_cells(std::uint64_t trial, std::uint64_t query) {
  if (gap_hazard_ == 0) {
    return {};
  }
  if (trial != trial_ || query >> batch_bits_ != batch_) {
    draw_batch(trial, query >> batch_bits_);
  }
  const std::size_t index = query - (batch_ << batch_bits_);
  return {cells_.data() + starts_[index], cells_.data() + starts_[index + 1]};
}

void CellSampler::draw_batch(std::uint64_t trial, std::uint64_t batch) {
  const Cell end = memory_cells_ << batch_bits_;
  if (trial != trial_) {
    regions_ = weakness_.even() ? std::vector{Region{end}} : weakness_.regions(trial);
  }
  trial_ = trial;
  batch_ = batch;
  const RandomStream key(seed_, purpose_, {trial, batch, 0});
  const std::size_t picks = weakness_.even() && gap_hazard_ >= LaneStream::least_quick_hazard
                                ? LaneStream(key).pick_quickly(end, gap_hazard_, cells_)
                                : LaneStream(key).pick(regions_, gap_hazard_, cells_);
  if (batch_bits_ == 0) {
    starts_ = {0, weakness_.even() ? picks : gather_from_banks(picks)};
    return;
  }
  starts_ = {0};
  cells_.resize(std::max(cells_.size(), picks + 1));
  cells_[picks] = end;
  Cell* next = cells_.data();
  for (Cell first = 0, size = memory_cells_; first < end; first += size) {
    for (; *next - first < size; ++next) {
      *next -= first;
    }
    starts_.push_back(static_cast<std::size_t>(next - cells_.data()));
  }
}

std::size_t CellSampler::gather_from_banks(std::size_t picks) {
  auto end = cells_.begin();
  for (const Place place : std::span(cells_).first(picks)) {
    if (const std::optional<Cell> cell = weakness_.cell_at(place)) {
      *end++ = *cell;
    }
  }
  picks = static_cast<std::size_t>(end - cells_.begin());
  if (picks < gathered_.lines().size()) {
    std::sort(cells_.begin(), end);
    return picks;
  }
  // So many are quicker to sort by marking them.
  gathered_.clear();
  std::for_each(cells_.begin(), end, [this](Cell cell) { gathered_.set(cell); });
  end = cells_.begin();
  gathered_.for_each_set([&end](Cell cell) { *end++ = cell; });
  return picks;
}

std::span<const Cell> CellSampler::gap_cells(const ClassRead& read) {
  const std::span<const Cell> all = gap_cells(read.trial, read.query);
  const auto first = std::lower_bound(all.begin(), all.end(), read.class_index * class_cells_);
  return {first, std::lower_bound(first, all.end(), (read.class_index + 1) * class_cells_)};
}

void CellSampler::fill_mask(const ClassRead& read, BitString& picked) {
  if (!masks_ || read != next_mask_ || read.class_index % group_classes_ == 0) {
    const std::size_t group = read.class_index / group_classes_;
    masks_.emplace(RandomStream(seed_, purpose_, {read.trial, read.query, 1 + group}));
    for (std::size_t skipped = group * group_classes_; skipped < read.class_index; ++skipped) {
      masks_->fill_quickly(picked.lines(), mask_steps_);
    }
  }
  masks_->fill_quickly(picked.lines(), mask_steps_);
  picked.trim();
  next_mask_ = {read.trial, read.query, read.class_index + 1};
}

void CellSampler::draw(const ClassRead& read, BitString& picked) {
  sparse() ? picked.clear() : fill_mask(read, picked);
  const std::span<const Cell> all = gap_cells(read.trial, read.query);
  const Cell first = read.class_index * class_cells_;
  // Classes are mostly read in order, which spares the search.
  auto cell = all.begin() + static_cast<std::ptrdiff_t>(std::min(next_gap_, all.size()));
  if ((cell != all.begin() && cell[-1] >= first) || (cell != all.end() && *cell < first)) {
    cell = std::ranges::lower_bound(all, first);
  }
  std::uint8_t* const bytes = picked.bytes().data();
  for (const Cell size = class_cells_; cell != all.end() && *cell - first < size; ++cell) {
    const Cell bit = *cell - first;
    bytes[bit / 8] |= static_cast<std::uint8_t>(1U << (bit % 8));
  }
  next_gap_ =
      first + class_cells_ < memory_cells_ ? static_cast<std::size_t>(cell - all.begin()) : 0;
}

}  // namespace hdsim::faultsim

#include "faultsim/cell_sampler.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace hdsim::faultsim {
namespace {

constexpr unsigned all_steps = LaneStream::mask_steps;

/// The share of a rate that is cheapest to draw as a mask. That takes a random word for each binary
/// digit down to its last 1, and a step that it leaves to the gaps costs about as much as 1.4
/// words.
unsigned cheapest_mask(double rate) {
  const auto cost = [&](unsigned steps) {
    const int words = std::countr_zero(all_steps) - std::countr_zero(steps | all_steps);
    return words + 1.4 * (rate * all_steps - steps) * all_steps / (all_steps - steps);
  };
  unsigned best = 0;
  for (unsigned steps = std::min(static_cast<unsigned>(rate * all_steps), all_steps - 1); steps > 0;
       steps &= steps - 1) {
    best = cost(steps) < cost(best) ? steps : best;
  }
  return best;
}

/// Sets the leading `cells` that lie in the class that starts at `first`, and returns their number.
std::size_t mark(std::span<const Cell> cells, Cell first, BitString& picked) {
  std::uint8_t* const bytes = picked.bytes().data();
  const Cell end = first + picked.size();
  const auto count = static_cast<std::size_t>(
      (cells.empty() || cells.back() < end
           ? cells.end()
           : std::ranges::find_if(cells, [end](Cell cell) { return cell >= end; })) -
      cells.begin());
#pragma GCC unroll 4
  for (const Cell cell : cells.first(count)) {
    bytes[(cell - first) / 8] |= static_cast<std::uint8_t>(1U << ((cell - first) % 8));
  }
  return count;
}

}  // namespace

CellSampler::CellSampler(const Layout& layout, double rate, const Weakness& weakness,
                         std::uint64_t seed, std::string_view purpose)
    : class_cells_(layout.stored_bits()),
      memory_cells_(layout.cells()),
      weakness_(weakness),
      seed_(seed),
      purpose_(purpose),
      is_sparse_(!weakness.even() || rate * all_steps < 3),
      mask_steps_(is_sparse_ ? 0 : cheapest_mask(rate)),
      group_classes_(ceil_div(128, ceil_div(class_cells_, BitString::line_bits))) {
  if (!weakness.even()) {
    gathered_ = BitString(memory_cells_);
  }
  const double mask_rate = static_cast<double>(mask_steps_) / all_steps;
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

std::size_t CellSampler::draw_gaps(const RandomStream& key, Cell end) {
  if (!weakness_.even()) {
    return gather_from_banks(LaneStream(key).pick(regions_, gap_hazard_, cells_));
  }
  if (gap_hazard_ >= LaneStream::least_quick_hazard) {
    return LaneStream(key).pick_quickly(end, gap_hazard_, cells_);
  }
  return gap_hazard_ > 0 ? LaneStream(key).pick(std::array{Region{end}}, gap_hazard_, cells_) : 0;
}

void CellSampler::draw_batch(std::uint64_t trial, std::uint64_t batch) {
  if (trial != trial_) {
    regions_ = weakness_.regions(trial);
  }
  trial_ = trial;
  batch_ = batch;
  const Cell end = memory_cells_ << batch_bits_;
  const std::size_t picks = draw_gaps({seed_, purpose_, {trial, batch, 0}}, end);
  if (batch_bits_ == 0) {
    starts_ = {0, picks};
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

void CellSampler::start_group(const ClassRead& read) {
  const std::size_t group = read.class_index / group_classes_;
  next_read_ = {read.trial, read.query, group * group_classes_};
  masks_.emplace(RandomStream(seed_, purpose_, {read.trial, read.query, 2 * group + 1}));
  const std::size_t picks =
      draw_gaps({seed_, purpose_, {read.trial, read.query, 2 * group + 2}},
                std::min(group_classes_ * class_cells_,
                         memory_cells_ - next_read_.class_index * class_cells_));
  unread_gaps_ = {cells_.data(), picks};
}

void CellSampler::draw_next_class(BitString& picked) {
  if (mask_steps_ == 0) {
    picked.clear();
  } else {
    masks_.value().fill_quickly(picked.lines(), mask_steps_);
    picked.trim();
  }
  const Cell first = next_read_.class_index++ % group_classes_ * class_cells_;
  unread_gaps_ = unread_gaps_.subspan(mark(unread_gaps_, first, picked));
}

void CellSampler::draw(const ClassRead& read, BitString& picked) {
  if (is_sparse_) {
    picked.clear();
    mark(gap_cells(read), read.class_index * class_cells_, picked);
    return;
  }
  if (read != next_read_ || read.class_index % group_classes_ == 0) {
    start_group(read);
  }
  while (next_read_.class_index <= read.class_index) {
    draw_next_class(picked);
  }
}

}  // namespace hdsim::faultsim

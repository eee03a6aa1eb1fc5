#include "faultsim/bare_memory.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "faultsim/row_kernels.hpp"

namespace hdsim::faultsim {

const BitString* BareMemory::flips(std::uint64_t trial, std::uint64_t query) {
  const ClassRead read{trial, query, 0};
  return source_ && source_->may_flip(read) ? &source_->flips(read, stored_) : nullptr;
}

ItemStore::ItemStore(hdc::Encoder encoder, std::unique_ptr<const hdc::ItemMemory> items,
                     const Banks& banks, std::uint64_t seed)
    : BareMemory(items->entries(), items->entry_bits(), banks, seed),
      encoder_(std::move(encoder)),
      items_(std::move(items)),
      differences_(stored_.size()) {
  stored_.assign(items_->bytes());
  ideal_ = stored_;
}

void ItemStore::write(std::size_t offset, std::span<const std::uint8_t> bytes) {
  const std::span<std::uint8_t> room =
      stored_.bytes().subspan(std::min(offset, stored_.bytes().size()));
  std::copy_n(bytes.begin(), std::min(bytes.size(), room.size()), room.begin());
  stored_.trim();
  is_rewritten_ = true;
}

BitString ItemStore::read(std::uint64_t trial, std::uint64_t query) {
  BitString bits = stored_;
  if (const BitString* flipped = flips(trial, query)) {
    bits.compute(std::bit_xor{}, bits, *flipped);
  }
  return bits;
}

std::uint64_t ItemStore::reencode(std::uint64_t trial, std::uint64_t query,
                                  std::span<const Feature> sample, hdc::Hypervectors& encoded,
                                  std::size_t row) {
  const BitString* flipped = flips(trial, query);
  const std::uint64_t count = flipped != nullptr ? count_ones(*flipped) : 0;
  if (count == 0 && !is_rewritten_) {
    return 0;
  }
  differences_.compute(std::bit_xor{}, stored_, ideal_);
  if (flipped != nullptr) {
    differences_.compute(std::bit_xor{}, differences_, *flipped);
  }
  wrong_.clear();
  differences_.for_each_set([this](Cell cell) { wrong_.push_back(cell); });
  Matrix<std::int32_t> sums = encoder_.sums(sample);
  items_->disturb(sample, wrong_, sums.values());
  encoded.assign(row, sums.values());
  return count;
}

std::uint64_t QueryStore::pass(std::uint64_t trial, std::uint64_t query, hdc::Hypervectors& queries,
                               std::size_t row) {
  write(queries.row(row));
  const BitString* flipped = flips(trial, query);
  if (flipped == nullptr) {
    return 0;
  }
  stored_.compute(std::bit_xor{}, stored_, *flipped);
  queries.assign_packed(row, stored_.bytes());
  return count_ones(*flipped);
}

}  // namespace hdsim::faultsim

#include "hdc/encoders/thresholds.hpp"

#include <algorithm>
#include <utility>

#include "hdc/words.hpp"

namespace hdsim::hdc {
namespace {

class ThresholdItems final : public ItemMemory {
 public:
  ThresholdItems(std::unique_ptr<const ItemMemory> terms, std::span<const std::int32_t> thresholds,
                 unsigned bits)
      : ItemMemory(terms.get()),
        terms_(std::move(terms)),
        bits_(bits),
        stride_(ceil_div(bits, entry_bits()) * entry_bits()) {
    for (const std::int32_t threshold : thresholds) {
      for (unsigned bit = 0; bit < bits; bit += entry_bits()) {
        const std::uint32_t rest = to_code(-threshold, bits) >> bit;
        append(sign_of(rest), rest >> 1U);
      }
    }
  }

  [[nodiscard]] std::size_t place_of(std::size_t dimension) const override {
    return terms_->place_of(dimension);
  }
  [[nodiscard]] std::uint64_t entry_of(std::size_t dimension, std::size_t term) const override {
    return terms_->entry_of(dimension, term);
  }
  [[nodiscard]] std::uint64_t offset_of(std::size_t dimension) const override {
    return terms_->offset_of(0) + dimension * stride_;
  }

  void disturb(std::span<const Feature> sample, std::span<const std::uint64_t> wrong,
               std::span<std::int32_t> sums) const override {
    const auto first_own = std::ranges::lower_bound(wrong, offset_of(0));
    terms_->disturb(sample, {wrong.begin(), first_own}, sums);
    for (const std::uint64_t place : std::span(first_own, wrong.end())) {
      if (const std::uint64_t bit = (place - offset_of(0)) % stride_; bit < bits_) {
        const Word weight = from_code(1U << bit, bits_);
        sums[(place - offset_of(0)) / stride_] -=
            sign_of(bytes()[place / 8] >> (place % 8)) * weight;
      }
    }
  }

 private:
  std::unique_ptr<const ItemMemory> terms_;
  unsigned bits_;
  std::uint64_t stride_;
};

}  // namespace

std::unique_ptr<const ItemMemory> followed_by_thresholds(std::unique_ptr<const ItemMemory> terms,
                                                         std::span<const std::int32_t> thresholds,
                                                         unsigned bits) {
  return std::make_unique<ThresholdItems>(std::move(terms), thresholds, bits);
}

}  // namespace hdsim::hdc

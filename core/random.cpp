#include "core/random.hpp"

#include <algorithm>

#include <Random123/philox.h>

#include "core/integers.hpp"

namespace hdsim {
namespace {

std::uint64_t fnv1a(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : text) {
    hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  }
  return hash;
}

}  // namespace

RandomStream::RandomStream(std::uint64_t seed, std::string_view purpose,
                           const std::array<std::uint64_t, 3>& index)
    : key_{seed, fnv1a(purpose)}, counter_{0, index[0], index[1], index[2]} {}

std::uint64_t RandomStream::next() {
  if (unread_ == 0) {
    const auto block = r123::Philox4x64{}({{counter_[0], counter_[1], counter_[2], counter_[3]}},
                                          {{key_[0], key_[1]}});
    std::copy(block.begin(), block.end(), block_.begin());
    ++counter_[0];
    unread_ = block_.size();
  }
  return block_[--unread_];
}

std::uint64_t RandomStream::below(std::uint64_t bound) {
  // Lemire's method: rejecting the low products removes the bias of multiply-and-shift.
  const std::uint64_t biased = -bound % bound;
  for (;;) {
    const UInt128 product = UInt128{next()} * bound;
    if (static_cast<std::uint64_t>(product) >= biased) {
      return static_cast<std::uint64_t>(product >> 64);
    }
  }
}

double RandomStream::unit() { return (static_cast<double>(next() >> 12) + 0.5) * 0x1p-52; }

}  // namespace hdsim

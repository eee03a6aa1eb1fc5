#include "tests/faultsim/plain_memory.hpp"

#include <algorithm>
#include <bit>

namespace hdsim::faultsim::test {

PlainMemory::PlainMemory(unsigned word_bits, const ProtectionConfig& protection)
    : word_bits_(word_bits), scheme_(protection.scheme), code_bits_(word_bits) {
  while (code_bits_ + word_bits <= static_cast<unsigned>(protection.ecc_bits)) {
    code_bits_ += word_bits;
  }
  if (scheme_ == Protection::Parity) {
    check_bits_ = 1;
    columns_.assign(code_bits_, 1);
  }
  while (scheme_ == Protection::Secded && columns_.size() < code_bits_) {
    ++check_bits_;
    columns_.clear();
    for (unsigned value = 0; value < 1U << check_bits_; ++value) {
      if (std::popcount(value) % 2 == 1 && std::popcount(value) > 1) {
        columns_.push_back(value);
      }
    }
  }
  std::stable_sort(columns_.begin(), columns_.end(),
                   [](unsigned a, unsigned b) { return std::popcount(a) < std::popcount(b); });
}

Bits PlainMemory::store(std::span<const hdc::Word> words) const {
  Bits bits;
  for (const hdc::Word word : words) {
    for (unsigned bit = 0; bit < word_bits_; ++bit) {
      bits.push_back(word_bits_ == 1 ? word > 0 : ((word >> bit) & 1) != 0);
    }
  }
  const std::size_t data_bits = bits.size();
  for (std::size_t first = 0; check_bits_ > 0 && first < data_bits; first += code_bits_) {
    const unsigned sum = checks(bits, first, std::min(first + code_bits_, data_bits));
    for (unsigned bit = 0; bit < check_bits_; ++bit) {
      bits.push_back((sum >> bit) & 1);
    }
  }
  return bits;
}

std::vector<hdc::Word> PlainMemory::recover(std::size_t dimensions, const Bits& stored,
                                            const Bits& flipped, const Bits& watched,
                                            FlipCounts& counts) const {
  Bits bits = stored;
  Bits flagged(stored.size());
  for (std::size_t bit = 0; bit < bits.size(); ++bit) {
    if (flipped[bit] != 0) {
      bits[bit] ^= 1;
      const bool razor =
          scheme_ == faultsim::Protection::WordMask || scheme_ == faultsim::Protection::BitMask;
      flagged[bit] = razor ? watched[bit] : 0;
      if (check_bits_ == 0) {
        ++(flagged[bit] != 0 ? counts.masked : counts.silent);
      }
    }
  }
  Bits zeroed(dimensions);
  if (check_bits_ > 0) {
    decode(bits, flipped, zeroed, counts);
  } else {
    mask(bits, flagged, zeroed);
  }

  std::vector<hdc::Word> words;
  for (std::size_t word = 0; word < dimensions; ++word) {
    const std::uint8_t* own = &bits[word * word_bits_];
    std::int64_t value = -own[word_bits_ - 1];
    for (unsigned bit = word_bits_ - 1; bit > 0; --bit) {
      value = 2 * value + own[bit - 1];
    }
    if (word_bits_ == 1) {
      value = 2 * own[0] - 1;
    }
    words.push_back(zeroed[word] != 0 ? 0 : static_cast<hdc::Word>(value));
  }
  return words;
}

void PlainMemory::decode(Bits& bits, const Bits& flipped, Bits& zeroed, FlipCounts& counts) const {
  const std::size_t data_bits = zeroed.size() * word_bits_;
  std::size_t check = data_bits;
  for (std::size_t first = 0; first < data_bits; first += code_bits_) {
    const std::size_t end = std::min(first + code_bits_, data_bits);
    unsigned syndrome = checks(bits, first, end);
    std::uint64_t flips = 0;
    for (unsigned bit = 0; bit < check_bits_; ++bit, ++check) {
      syndrome ^= unsigned{bits[check]} << bit;
      flips += flipped[check];
    }
    bool corrects = scheme_ == Protection::Secded && std::has_single_bit(syndrome);
    for (std::size_t bit = first; bit < end; ++bit) {
      flips += flipped[bit];
      if (scheme_ == Protection::Secded && columns_[bit - first] == syndrome) {
        bits[bit] ^= 1;
        corrects = true;
      }
    }
    counts.uncorrectable += flips > (scheme_ == Protection::Secded ? 1 : 0) ? 1 : 0;
    if (syndrome != 0 && !corrects) {
      counts.detected += flips;
      std::fill_n(&zeroed[first / word_bits_], (end - first) / word_bits_, 1);
    } else {
      (flips == 1 ? counts.corrected : counts.silent) += flips;
    }
  }
}

void PlainMemory::mask(Bits& bits, const Bits& flagged, Bits& zeroed) const {
  for (std::size_t bit = 0; bit < bits.size(); ++bit) {
    if (flagged[bit] != 0) {
      const std::size_t word = bit / word_bits_;
      const std::size_t sign = (word + 1) * word_bits_ - 1;
      bits[bit] = bits[sign];
      if (scheme_ == Protection::WordMask || bit == sign) {
        zeroed[word] = 1;
      }
    }
  }
}

unsigned PlainMemory::checks(const Bits& bits, std::size_t first, std::size_t end) const {
  unsigned sum = 0;
  for (std::size_t bit = first; bit < end; ++bit) {
    sum ^= bits[bit] * columns_[bit - first];
  }
  return sum;
}

}  // namespace hdsim::faultsim::test

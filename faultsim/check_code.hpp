#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "faultsim/bit_string.hpp"
#include "faultsim/outcome.hpp"

namespace hdsim::faultsim {

/// The check bits as read XOR those of the data as read. It is linear in the flips.
using Syndrome = std::uint16_t;

/// What a decoder makes of a codeword.
struct Diagnosis {
  bool corrects = false;       ///< It blames one bit,
  bool corrects_data = false;  ///< which is no check bit
  std::uint16_t data_bit = 0;  ///< but this one.
  bool gives_up = false;

  /// Counts the flips of a codeword that has some.
  void count(std::uint64_t flips, FlipCounts& counts) const {
    const auto corrected =
        static_cast<std::uint64_t>(corrects) & static_cast<std::uint64_t>(flips == 1);
    const std::uint64_t detected = flips * static_cast<std::uint64_t>(gives_up);
    counts.corrected += corrected;
    counts.detected += detected;
    counts.silent += flips - corrected - detected;
    counts.uncorrectable += 1 - corrected;
  }
};

/// Parity if there is one check bit, else Hsiao's SECDED code: the syndromes of single errors are
/// distinct and of odd weight, so that no two of them sum to a third or to zero.
class CheckCode {
 public:
  CheckCode(std::size_t data_bits, unsigned check_bits);

  [[nodiscard]] Syndrome of_data_bit(std::size_t bit) const {
    return of_byte_[bit / 8][1U << (bit % 8)];
  }
  [[nodiscard]] static Syndrome of_check_bit(std::size_t bit) {
    return static_cast<Syndrome>(1U << bit);
  }

  /// The check bits of the `size` data bits that start at `first`.
  [[nodiscard]] Syndrome checks(const BitString& bits, std::size_t first, std::size_t size) const {
    Syndrome sum = 0;
    const auto* table = of_byte_.data();
    for (std::size_t done = 0; done < size; done += 32) {
      const std::uint64_t field = bits.field(first + done, std::min<std::size_t>(size - done, 32));
#pragma GCC unroll 4
      for (unsigned shift = 0; shift < 32; shift += 8) {
        sum ^= (*table++)[(field >> shift) & 0xff];
      }
    }
    return sum;
  }

  [[nodiscard]] const Diagnosis& diagnose(Syndrome syndrome) const { return diagnoses_[syndrome]; }

 private:
  std::vector<std::array<Syndrome, 256>> of_byte_;  // Four tables for every 32 data bits begun.
  std::vector<Diagnosis> diagnoses_;
};

}  // namespace hdsim::faultsim

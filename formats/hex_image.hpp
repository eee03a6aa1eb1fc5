#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>

#include "core/integers.hpp"

namespace hdsim {

/// Writes `count` rows of `bits` bits for `$readmemh`, one a line. `bits_at(row, first)` gives at
/// least the four bits from `first` on; what it gives past the row's end is dropped.
void write_hex_rows(const std::filesystem::path& file, std::size_t bits, std::size_t count,
                    const std::function<unsigned(std::size_t row, std::size_t first)>& bits_at);

/// The same of integers of up to 128 bits, in two's complement.
template <typename WordAt>
void write_hex_words(const std::filesystem::path& file, std::size_t bits, std::size_t count,
                     const WordAt& word_at) {
  write_hex_rows(file, bits, count, [&](std::size_t row, std::size_t first) {
    return static_cast<unsigned>(static_cast<UInt128>(word_at(row)) >> first);
  });
}

}  // namespace hdsim

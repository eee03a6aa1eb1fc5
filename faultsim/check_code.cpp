#include "faultsim/check_code.hpp"

#include <bit>

namespace hdsim::faultsim {
namespace {

/// The lightest syndromes of odd weight that no check bit has; light ones need the fewest gates.
std::vector<Syndrome> hsiao_columns(std::size_t data_bits, unsigned check_bits) {
  std::vector<Syndrome> columns;
  for (int weight = 3; weight <= static_cast<int>(check_bits); weight += 2) {
    for (unsigned value = 0; value < 1U << check_bits && columns.size() < data_bits; ++value) {
      if (std::popcount(value) == weight) {
        columns.push_back(static_cast<Syndrome>(value));
      }
    }
  }
  return columns;
}

}  // namespace

CheckCode::CheckCode(std::size_t data_bits, unsigned check_bits)
    : of_byte_(4 * ceil_div(data_bits, 32)),
      diagnoses_(std::size_t{1} << check_bits, {.gives_up = true}) {
  const bool parity = check_bits == 1;
  const std::vector<Syndrome> columns =
      parity ? std::vector<Syndrome>(data_bits, 1) : hsiao_columns(data_bits, check_bits);
  for (std::size_t bit = 0; bit < data_bits; ++bit) {
    for (unsigned byte = 0; byte < 256; ++byte) {
      if (((byte >> (bit % 8)) & 1) != 0) {
        of_byte_[bit / 8][byte] ^= columns.at(bit);
      }
    }
  }

  diagnoses_[0] = {};
  if (!parity) {
    for (std::size_t bit = 0; bit < check_bits; ++bit) {
      diagnoses_[of_check_bit(bit)] = {.corrects = true};
    }
    for (std::size_t bit = 0; bit < data_bits; ++bit) {
      diagnoses_[columns[bit]] = {
          .corrects = true, .corrects_data = true, .data_bit = static_cast<std::uint16_t>(bit)};
    }
  }
}

}  // namespace hdsim::faultsim

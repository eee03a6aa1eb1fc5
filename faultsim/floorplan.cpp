#include "faultsim/floorplan.hpp"

#include <stdexcept>

namespace hdsim::faultsim {

Floorplan::Floorplan(const Layout& layout, const Banks& banks)
    : layout_(layout),
      banks_(banks),
      codeword_bits_(layout.code_words * layout.word_bits + layout.code_check_bits),
      span_bits_(banks.row_bits),
      used_bits_(banks.row_bits) {
  if (banks.count == 0 || banks.row_bits == 0 || banks.interleave == 0) {
    throw std::invalid_argument("a memory needs banks, a width and an interleave of at least 1");
  }
  if (banks.packing == Packing::Aligned) {
    span_bits_ *= ceil_div(codeword_bits_, banks.row_bits);
    used_bits_ = span_bits_ / codeword_bits_ * codeword_bits_;
  }
  const std::uint64_t last = layout.stored_bits() - 1;
  class_rows_ = (last / used_bits_ * span_bits_ + last % used_bits_) / banks.row_bits + 1;
  depth_ = ceil_div(class_rows_, banks.count);
}

std::optional<Cell> Floorplan::cell_at(Place place) const {
  const std::uint64_t row = place % bank_bits() / row_bits();
  const std::uint64_t class_row = row % depth_ * banks_.count + place / bank_bits();
  const std::uint64_t along = class_row * row_bits() + place % row_bits();
  const std::uint64_t position = along / span_bits_ * used_bits_ + along % span_bits_;
  if (along % span_bits_ >= used_bits_ || position >= layout_.stored_bits()) {
    return std::nullopt;
  }
  return layout_.first_cell(row / depth_) + untangled(position);
}

std::uint64_t Floorplan::untangled(std::uint64_t position) const {
  const std::uint64_t ways = banks_.interleave;
  const std::uint64_t full = layout_.dimensions / layout_.code_words;
  // The last group takes the codewords that are left over, so that none lies without neighbours.
  const std::uint64_t last_group =
      ways == 1 ? layout_.codewords() - 1 : std::max<std::uint64_t>(full / ways, 1) - 1;
  const std::uint64_t group = std::min(position / (ways * codeword_bits_), last_group);
  const std::uint64_t first = group * ways;
  position -= first * codeword_bits_;

  std::uint64_t members = group < last_group ? ways : layout_.codewords() - first;
  std::uint64_t bit = 0;
  // A shorter last codeword drops out of the rotation once its bits are placed.
  if (const std::uint64_t short_bits = layout_.stored_bits() - full * codeword_bits_;
      group == last_group && short_bits > 0 && position >= short_bits * members) {
    position -= short_bits * members--;
    bit = short_bits;
  }
  bit += position / members;
  const std::uint64_t codeword = first + position % members;

  const std::uint64_t checks = layout_.code_check_bits;
  return bit < checks ? layout_.data_bits() + codeword * checks + bit
                      : codeword * (codeword_bits_ - checks) + bit - checks;
}

}  // namespace hdsim::faultsim

#include "tests/faultsim/plain_floorplan.hpp"

#include <algorithm>
#include <span>

namespace hdsim::faultsim::test {
namespace {

std::vector<Cell> interleaved_class(const Layout& layout, std::size_t index, std::size_t ways) {
  std::vector<std::vector<Cell>> codewords(layout.codewords());
  const Cell first_cell = layout.first_cell(index);
  for (std::size_t bit = 0; bit < layout.check_bits(); ++bit) {
    codewords[bit / layout.code_check_bits].push_back(first_cell + layout.data_bits() + bit);
  }
  for (std::size_t bit = 0; bit < layout.data_bits(); ++bit) {
    codewords[bit / layout.word_bits / layout.code_words].push_back(first_cell + bit);
  }
  const std::size_t full = layout.dimensions / layout.code_words;
  std::vector<Cell> string;
  for (std::size_t first = 0, end = 0; first < codewords.size(); first = end) {
    end = ways == 1 || first + 2 * ways <= full ? first + ways : codewords.size();
    for (std::size_t bit = 0; bit < codewords[first].size(); ++bit) {
      for (std::size_t member = first; member < end; ++member) {
        if (bit < codewords[member].size()) {
          string.push_back(codewords[member][bit]);
        }
      }
    }
  }
  return string;
}

}  // namespace

std::vector<PlainBank> plain_banks(const Layout& layout, const Banks& banks) {
  const std::size_t codeword = layout.code_words * layout.word_bits + layout.code_check_bits;
  std::vector<PlainBank> all(banks.count);
  for (std::size_t index = 0; index < layout.classes; ++index) {
    PlainRow along;
    for (std::size_t placed = 0;
         const Cell cell : interleaved_class(layout, index, banks.interleave)) {
      if (banks.packing == Packing::Aligned && placed++ % codeword == 0 &&
          along.size() % banks.row_bits + codeword > banks.row_bits) {
        along.resize(ceil_div(along.size(), banks.row_bits) * banks.row_bits);
      }
      along.emplace_back(cell);
    }
    const std::size_t rows = ceil_div(along.size(), banks.row_bits);
    all.resize(std::min(all.size(), rows));
    along.resize(ceil_div(rows, all.size()) * all.size() * banks.row_bits);
    for (std::size_t row = 0; row * banks.row_bits < along.size(); ++row) {
      const auto cells = std::span(along).subspan(row * banks.row_bits, banks.row_bits);
      all[row % all.size()].emplace_back(cells.begin(), cells.end());
    }
  }
  return all;
}

}  // namespace hdsim::faultsim::test

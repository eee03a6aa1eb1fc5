#include "faultsim/protection.hpp"

#include <cmath>

namespace hdsim::faultsim {
namespace {

unsigned parity_check_bits(std::size_t /*data_bits*/) { return 1; }

/// The Hamming bound, and one bit more to tell double errors from single ones.
unsigned secded_check_bits(std::size_t data_bits) {
  unsigned hamming_bits = 2;
  while ((std::size_t{1} << hamming_bits) < data_bits + hamming_bits + 1) {
    ++hamming_bits;
  }
  return hamming_bits + 1;
}

Action word_mask(const Layout& layout) { return actions::mask(layout.word_bits); }
/// Flags and syndromes are nearly always 0, so what only they drive is still.
Action flag_tree(const Layout& layout) { return actions::mask(layout.word_bits - 1).switching(0); }
Action word_gates(const Layout& layout) { return actions::gate(layout.word_bits); }
Action sign_gates(const Layout& layout) { return actions::gate(layout.word_bits - 1); }

/// Parity takes each data bit once, and Hsiao's code about three times.
Action syndrome_tree(const Layout& layout) {
  const std::size_t weight = layout.code_check_bits > 1 ? 3 : 1;
  return actions::gate(layout.code_words * layout.word_bits * weight).after(0.5);
}

/// It matches the syndrome with each column, and follows its glitches.
Action column_matches(const Layout& layout) {
  return actions::mask(std::uint64_t{3} * layout.word_bits);
}

double one_gate(const Layout& /*layout*/) { return 1; }
double word_tree_gates(const Layout& layout) { return std::log2(layout.word_bits) / 2; }
/// Through a column's match, the OR of all matches, and the buffers back to every bit.
double decoder_gates(const Layout& layout) {
  return 2.5 * std::log2(static_cast<double>(layout.code_words * layout.word_bits));
}
double tree_gates(const Layout& layout) {
  return std::log2(static_cast<double>(layout.code_words * layout.word_bits)) + 3;
}

/// Parity covers every data bit; each further check bit of a Hamming code, about half of them.
Action check_tree(const Layout& layout) {
  return actions::gate(layout.code_words * layout.word_bits * (layout.code_check_bits + 1) / 2);
}

}  // namespace

const std::vector<Scheme>& names(Protection /*unused*/) {
  using Per = Circuit::Per;
  constexpr Circuit flag{"flag", Per::WordRead, flag_tree, word_tree_gates};
  constexpr Circuit mask{"mask", Per::WordRead, word_mask, one_gate};
  constexpr Circuit copy_sign{"copy_sign", Per::WordRead, sign_gates, one_gate};
  constexpr Circuit check{"check", Per::CodewordRead, syndrome_tree, tree_gates};
  constexpr Circuit encode{"encode", Per::CodewordWritten, check_tree};
  constexpr Circuit locate{"locate", Per::WordRead, column_matches, decoder_gates};
  constexpr Circuit correct{"correct", Per::WordRead, word_gates, one_gate};
  static const std::vector<Scheme> schemes{
      {{Protection::None, "none"}, false, nullptr, Repair::None, {}},
      {{Protection::WordMask, "word-mask"}, true, nullptr, Repair::ZeroWord, {flag, mask}},
      {{Protection::BitMask, "bit-mask"}, true, nullptr, Repair::CopySign, {flag, mask, copy_sign}},
      {{Protection::Parity, "parity"},
       false,
       parity_check_bits,
       Repair::ZeroWord,
       {mask, check, encode}},
      {{Protection::Secded, "secded"},
       false,
       secded_check_bits,
       Repair::ZeroWord,
       {mask, check, encode, locate, correct}}};
  return schemes;
}

}  // namespace hdsim::faultsim

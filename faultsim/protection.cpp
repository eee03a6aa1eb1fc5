#include "faultsim/protection.hpp"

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

Action word_gates(const Layout& layout) { return actions::gate(layout.word_bits); }
Action word_selector(const Layout& layout) { return actions::select(layout.word_bits, 2); }

/// Parity covers every data bit; each further check bit of a Hamming code, about half of them.
Action check_tree(const Layout& layout) {
  return actions::gate(layout.code_words * layout.word_bits * (layout.code_check_bits + 1) / 2);
}

}  // namespace

const std::vector<Scheme>& names(Protection /*unused*/) {
  constexpr Circuit mask{"mask", Circuit::Per::WordRead, word_gates};
  constexpr Circuit copy_sign{"copy_sign", Circuit::Per::WordRead, word_selector};
  constexpr Circuit check{"check", Circuit::Per::CodewordRead, check_tree};
  constexpr Circuit encode{"encode", Circuit::Per::CodewordWritten, check_tree};
  constexpr Circuit correct{"correct", Circuit::Per::WordRead, word_gates};
  static const std::vector<Scheme> schemes{
      {{Protection::None, "none"}, false, nullptr, Repair::None, {}},
      {{Protection::WordMask, "word-mask"}, true, nullptr, Repair::ZeroWord, {mask}},
      {{Protection::BitMask, "bit-mask"}, true, nullptr, Repair::CopySign, {mask, copy_sign}},
      {{Protection::Parity, "parity"},
       false,
       parity_check_bits,
       Repair::ZeroWord,
       {mask, check, encode}},
      {{Protection::Secded, "secded"},
       false,
       secded_check_bits,
       Repair::ZeroWord,
       {mask, check, encode, correct}}};
  return schemes;
}

}  // namespace hdsim::faultsim

#include "faultsim/class_scorer.hpp"

#include <cstring>

namespace hdsim::faultsim {

ClassScorer::ClassScorer(const Layout& layout) : word_bits_(layout.word_bits) {
  if (!narrow()) {
    return;
  }
  starts_ = positive_ = words_ = BitString(layout.data_bits());
  for (std::size_t dimension = 0; dimension < layout.dimensions; ++dimension) {
    starts_.set(dimension * word_bits_);
  }
  for (std::size_t byte = 1; byte < spread_.size(); ++byte) {
    spread_[byte] = (spread_[byte / 2] << word_bits_) | (byte % 2);
  }
}

void ClassScorer::set_query(const hdc::HypervectorView& query) {
  query_ = query;
  if (narrow() && query.binary()) {
    // Eight dimensions fill `word_bits_` bytes; the rest of each store is zeros.
    std::uint8_t* const bytes = positive_.bytes().data();
    for (std::size_t group = 0; group < ceil_div(query.dimensions, 8); ++group) {
      const std::uint64_t bits = spread_[(query.signs[group / 8] >> (group % 8 * 8)) & 0xff];
      std::memcpy(bytes + group * word_bits_, &bits, sizeof bits);
    }
  }
}

hdc::Score ClassScorer::score(const Recovered& recovered) {
  if (!narrow() || !query_.binary()) {
    return hdc::score_packed(query_, recovered.words, word_bits_, recovered.dropped);
  }
  words_.assign(recovered.words);
  return score_narrow(word_bits_, words_, starts_, positive_);
}

}  // namespace hdsim::faultsim

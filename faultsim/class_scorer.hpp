#pragma once

#include <array>
#include <cstdint>

#include "faultsim/bit_string.hpp"
#include "faultsim/guard.hpp"
#include "hdc/score.hpp"

namespace hdsim::faultsim {

/// Scores one query against class after class, exactly as `hdc::score_packed` does. A binary query
/// meets words of a few bits without unpacking them, which repays laying the query out once.
class ClassScorer {
 public:
  explicit ClassScorer(const Layout& layout);

  /// The query must stay alive while it is scored.
  void set_query(const hdc::HypervectorView& query);
  [[nodiscard]] hdc::Score score(const Recovered& recovered);

 private:
  [[nodiscard]] bool narrow() const { return word_bits_ > 1 && word_bits_ <= max_narrow_bits; }

  unsigned word_bits_;
  hdc::HypervectorView query_;
  std::array<std::uint64_t, 256> spread_{};  // A byte's bits, a word apart.
  BitString starts_;
  BitString positive_;
  BitString words_;
};

}  // namespace hdsim::faultsim

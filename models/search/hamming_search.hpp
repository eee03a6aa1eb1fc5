#pragma once

#include "models/search/cosine_search.hpp"

namespace hdsim::models {

/// The search of binary queries among one-bit classes. Every class has the same norm there, so XOR
/// gates under a population count find the highest cosine.
class HammingSearch : public CosineSearch {
 public:
  explicit HammingSearch(const sc_core::sc_module_name& name, const SearchConfig& config = {})
      : CosineSearch(name, config) {
    require_within("word_bits", config.model.word_bits, 1, 1);
    require_within("query_bits", config.model.query_bits, 1, 1);
  }
};

}  // namespace hdsim::models

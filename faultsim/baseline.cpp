#include "faultsim/baseline.hpp"

#include <algorithm>
#include <stdexcept>

#include "hdc/searcher.hpp"

namespace hdsim::faultsim {

Baseline::Baseline(const hdc::Model& clean_model, const hdc::Hypervectors& test_queries,
                   std::span<const Label> test_labels)
    : model(clean_model), queries(test_queries), labels(test_labels) {
  if (labels.size() != queries.rows() || queries.dimensions() != model.dimensions()) {
    throw std::invalid_argument("the model, the queries and the labels differ in shape");
  }
  scores = hdc::Searcher(model, queries.bits()).scores(queries);
  for (std::size_t query = 0; query < queries.rows(); ++query) {
    predictions.push_back(hdc::best_class(scores.row(query)));
  }
  const std::span<const hdc::Word> words = model.words.values();
  if (std::all_of(words.begin(), words.end(), std::in_range<std::int16_t, hdc::Word>)) {
    short_words.assign(words.begin(), words.end());
  }
}

}  // namespace hdsim::faultsim

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/matrix.hpp"
#include "core/samples.hpp"
#include "hdc/hypervectors.hpp"
#include "hdc/score.hpp"
#include "hdc/words.hpp"

namespace hdsim::faultsim {

/// A model's fault-free answers to a set of queries, which all of its trials start from. The
/// model, the queries and the labels must outlive it.
struct Baseline {
  Baseline(const hdc::Model& clean_model, const hdc::Hypervectors& test_queries,
           std::span<const Label> test_labels);

  const hdc::Model& model;
  const hdc::Hypervectors& queries;
  std::span<const Label> labels;
  Matrix<hdc::Score> scores;  ///< A row a query.
  std::vector<Label> predictions;
  /// The model's words if all fit 16 bits, as most do at any stored width. Half the size is often
  /// what keeps them in the second-level cache.
  std::vector<std::int16_t> short_words;
};

}  // namespace hdsim::faultsim

#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "faultsim/baseline.hpp"
#include "faultsim/damage.hpp"
#include "faultsim/protection_config.hpp"

namespace hdsim::faultsim {

/// Predicts with a damaged model. A score is linear in the words, so a faulty one is the clean one
/// plus a term for each faulty word.
class Rescorer {
 public:
  Rescorer(const Baseline& baseline, const ProtectionConfig& protection);

  /// The damage must have been read, and have met the query.
  [[nodiscard]] Label predict(const Damage& damage, std::size_t query);
  /// For the queries from `first` on. Searches afresh where that is cheaper.
  void predict(Damage& damage, std::size_t first, std::span<Label> predictions);

  /// Picks the best of a query's `scores`, after restoring any norms that the search takes from the
  /// clean model.
  [[nodiscard]] Label decide(std::span<hdc::Score> scores, std::size_t query) const;

 private:
  void search_afresh(const Damage& damage, std::size_t first, std::span<Label> predictions) const;

  const Baseline& baseline_;
  bool clean_norms_;
  std::vector<hdc::Score> scores_;
};

}  // namespace hdsim::faultsim

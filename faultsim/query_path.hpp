#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "faultsim/bare_memory.hpp"
#include "faultsim/baseline.hpp"
#include "hdc/searcher.hpp"

namespace hdsim::faultsim {

struct QueryRange {
  std::size_t first = 0;
  std::size_t count = 0;
};

/// The memories that fail.
struct Sites {
  std::vector<Banks> banks{Banks()};
  /// With the items among them: what made the queries, and from what. The samples must outlive
  /// their use.
  std::optional<hdc::Encoder> encoder{};
  const Matrix<Feature>* samples = nullptr;
};

/// The sites that a query passes before it meets the classes. What they make of the queries in a
/// trial is a baseline of its own, on which the faults of the classes then act.
class QueryPath {
 public:
  /// Throws std::invalid_argument if the items fail and `sites` has no encoder or no samples.
  QueryPath(const Baseline& clean, const FaultConfig& faults, const Sites& sites,
            std::uint64_t seed);
  QueryPath(const QueryPath&) = delete;
  QueryPath& operator=(const QueryPath&) = delete;

  /// Brings these queries of `baseline` to this trial, and returns the number of flips.
  std::uint64_t run(std::uint64_t trial, QueryRange queries);
  [[nodiscard]] const Baseline& baseline() const { return struck_; }

  /// In one inference.
  [[nodiscard]] std::optional<double> expected_flips();
  [[nodiscard]] std::vector<NamedFault> lasting_faults(std::uint64_t trial);

 private:
  const Baseline& clean_;
  const Matrix<Feature>* samples_;
  hdc::Hypervectors queries_;
  Baseline struck_;
  hdc::Searcher searcher_;
  std::optional<ItemStore> items_;
  std::optional<QueryStore> store_;
};

}  // namespace hdsim::faultsim

#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/random.hpp"
#include "faultsim/baseline.hpp"
#include "faultsim/fault_config.hpp"
#include "faultsim/protection_config.hpp"

namespace hdsim::faultsim::test {

/// A random model and queries that hardly favour any class, so that small errors change answers.
struct Workload {
  Workload(std::size_t classes, std::size_t dimensions, unsigned bits, unsigned query_bits,
           std::size_t query_count)
      : model{bits, Matrix<hdc::Word>(classes, dimensions)},
        queries(query_count, dimensions, query_bits) {
    RandomStream stream(bits, "workload", {dimensions, query_bits});
    for (hdc::Word& word : model.words.values()) {
      word = hdc::from_code(static_cast<std::uint32_t>(stream.next()), bits);
    }
    std::vector<std::int32_t> sums(dimensions);
    for (std::size_t query = 0; query < query_count; ++query) {
      for (std::int32_t& sum : sums) {
        sum = hdc::from_code(static_cast<std::uint32_t>(stream.next()), query_bits);
      }
      queries.assign(query, sums);
      labels.push_back(static_cast<Label>(query % classes));
    }
  }

  [[nodiscard]] Baseline baseline() const { return {model, queries, labels}; }

  hdc::Model model;
  hdc::Hypervectors queries;
  std::vector<Label> labels;
};

inline FaultConfig faults_at(double ber, std::vector<FaultKind> kinds = {FaultKind::Transient}) {
  FaultConfig faults;
  faults.ber = ber;
  faults.kinds = std::move(kinds);
  return faults;
}

inline FaultConfig mapped(std::vector<MappedFault> rows, BankConfig bank, double voltage_v) {
  FaultConfig faults = faults_at(0, {FaultKind::Map});
  faults.map.faults = std::make_shared<const std::vector<MappedFault>>(std::move(rows));
  faults.bank = bank;
  faults.voltage_v = voltage_v;
  return faults;
}

/// How many standard deviations `count` lies from the mean of a binomial.
inline double binomial_z(double count, double cells, double rate) {
  return std::abs(count - cells * rate) / std::sqrt(cells * rate * (1 - rate));
}

}  // namespace hdsim::faultsim::test

#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "faultsim/fault_config.hpp"
#include "faultsim/layout.hpp"

namespace hdsim::faultsim {

/// The failures of one memory, a class at a time. They depend on the constructor's arguments, the
/// `ClassRead` and the stored bits alone, so reads may come in any order. They are cheapest trial
/// by trial and query by query.
class FaultSource {
 public:
  FaultSource(const Layout& layout, const FaultConfig& faults, std::uint64_t seed);
  ~FaultSource();

  /// Turns the `Layout::stored_bytes` of a class into what this read gives. Returns the mask of the
  /// flipped bits, valid until the next call, or an empty span if there are none.
  std::span<const std::uint8_t> corrupt(const ClassRead& read, std::span<std::uint8_t> bits);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hdsim::faultsim

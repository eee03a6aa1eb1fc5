#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "faultsim/fault_source.hpp"
#include "hdc/encoder.hpp"

// The sites that have no guard. An inference reads each of their bits once, so every flip is
// silent.
namespace hdsim::faultsim {

/// One string of words that may fail.
class BareMemory {
 public:
  void set_faults(const FaultConfig& faults) { source_.emplace(layout_, faults, seed_, banks_); }

  /// As `FaultSource` has them, for what it holds now. `set_faults` must come first.
  [[nodiscard]] std::vector<NamedFault> lasting_faults(std::uint64_t trial) {
    return source_.value().lasting_faults(trial, {&stored_, 1});
  }
  [[nodiscard]] std::optional<double> expected_flips() const {
    return source_.value().expected_flips({&stored_, 1});
  }

 protected:
  BareMemory(std::size_t words, unsigned word_bits, const Banks& banks, std::uint64_t seed)
      : stored_(words * word_bits), layout_(1, words, word_bits, {}), banks_(banks), seed_(seed) {}

  /// The bits that this inference reads wrongly; null if that is surely none.
  [[nodiscard]] const BitString* flips(std::uint64_t trial, std::uint64_t query);

  BitString stored_;

 private:
  Layout layout_;
  Banks banks_;
  std::uint64_t seed_;
  std::optional<FaultSource> source_;
};

/// The encoder's tables.
class ItemStore : public BareMemory {
 public:
  ItemStore(const hdc::Encoder& encoder, const Banks& banks, std::uint64_t seed)
      : ItemStore(encoder, encoder.item_memory(), banks, seed) {}

  /// Overwrites a part of the `hdc::ItemMemory::bytes` that it starts with. Bytes past their end
  /// are dropped.
  void write(std::size_t offset, std::span<const std::uint8_t> bytes);

  [[nodiscard]] const hdc::ItemMemory& contents() const { return *items_; }
  /// The entries as this inference reads them.
  [[nodiscard]] BitString read(std::uint64_t trial, std::uint64_t query);

  /// Encodes `sample` with the tables as they read, and returns the number of flips. It leaves the
  /// `row` of `encoded` alone if they read as those of the encoder.
  std::uint64_t reencode(std::uint64_t trial, std::uint64_t query, std::span<const Feature> sample,
                         hdc::Hypervectors& encoded, std::size_t row);

 private:
  ItemStore(hdc::Encoder encoder, std::unique_ptr<const hdc::ItemMemory> items, const Banks& banks,
            std::uint64_t seed);

  hdc::Encoder encoder_;
  std::unique_ptr<const hdc::ItemMemory> items_;
  BitString ideal_;
  bool is_rewritten_ = false;
  BitString differences_;
  std::vector<Cell> wrong_;
};

/// The query on its way to the search.
class QueryStore : public BareMemory {
 public:
  QueryStore(std::size_t dimensions, unsigned bits, const Banks& banks, std::uint64_t seed)
      : BareMemory(dimensions, bits, banks, seed) {}

  void write(const hdc::HypervectorView& query) { hdc::pack(query, stored_.bytes()); }
  /// Writes a `row` of `queries` and reads it back. Returns the number of flips.
  std::uint64_t pass(std::uint64_t trial, std::uint64_t query, hdc::Hypervectors& queries,
                     std::size_t row);
};

}  // namespace hdsim::faultsim

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "faultsim/baseline.hpp"
#include "faultsim/fault_source.hpp"
#include "faultsim/guard.hpp"
#include "faultsim/word_kernels.hpp"

namespace hdsim::faultsim {

/// What a list of flips leaves of a model once a guard has seen them. It is `Guard::recover` for
/// the faulty words alone, so its cost follows the number of flips.
///
/// `locate` comes first. Then `read` takes any guard of that layout, and `meet` any query.
class Damage {
 public:
  explicit Damage(const Baseline& baseline);

  /// Starts afresh from the flipped `cells`, given in rising order.
  void locate(const Guard& guard, std::span<const Cell> cells);
  /// Works out the words as they are read, and what became of the flips.
  FlipCounts read(Guard& guard, FaultSource& source, std::uint64_t trial);
  /// Starts to load what `meet` and the scoring will need, unless that is too much to wait for.
  [[nodiscard]] bool prefetch(std::size_t query) const;
  void meet(std::size_t query);

  /// The class of each wrong bit.
  [[nodiscard]] std::span<const Label> classes() const { return {classes_.data(), size_}; }
  /// Adds to each class's score what its faulty words change.
  void add_changes(std::span<hdc::Score> scores) const;
  /// The model as it is read. A dropped one-bit word is 0, in a model of two bits.
  [[nodiscard]] hdc::Model faulty_model() const;

 private:
  void decode(const Guard& guard, std::size_t class_index, std::span<const Cell> cells);
  void add_words(std::span<const Cell> bits);
  /// For the entries from `first` to `end`, which are in the order of their classes.
  void add_changes_by_class(std::size_t first, std::size_t end, std::span<hdc::Score> scores) const;
  /// Returns the number of flips that Razor misses.
  std::uint64_t limit_flags(Guard& guard, FaultSource& source, std::uint64_t trial);

  const Baseline& baseline_;
  ModelWords words_of_model_;
  FlipCounts flips_;

  // An entry a wrong bit. They only ever grow; the first `size_` are in use.
  std::size_t size_ = 0;
  std::size_t first_abandoned_ = 0;
  std::vector<Label> classes_;
  std::vector<hdc::Dimension> dimensions_;
  std::vector<std::uint32_t> words_;
  std::vector<hdc::Word> stored_;
  std::vector<std::uint32_t> errors_;
  std::vector<std::uint32_t> flagged_;  // Unless all errors are.
  std::vector<hdc::Word> read_;
  std::vector<std::int16_t> elements_;

  // What a code leaves: the bits that are still wrong, and one bit of each word that it gave up on,
  // whose flag has word masking zero it.
  std::vector<Cell> uncorrected_;
  std::vector<Cell> abandoned_;
};

}  // namespace hdsim::faultsim

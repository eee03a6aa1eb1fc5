#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "faultsim/baseline.hpp"
#include "faultsim/fault_source.hpp"
#include "faultsim/guard.hpp"

namespace hdsim::faultsim {

/// Divides by a small constant with one multiplication, exactly for dividends below 2^53.
class Divisor {
 public:
  explicit Divisor(std::uint64_t value) : reciprocal_((std::uint64_t{1} << 63) / value + 1) {}

  [[nodiscard]] std::uint64_t quotient(std::uint64_t dividend) const {
    return static_cast<std::uint64_t>((UInt128{dividend << 1} * reciprocal_) >> 64);
  }

 private:
  std::uint64_t reciprocal_;
};

/// What a list of flips leaves of a model once a guard has seen them. It is `Guard::recover` for
/// the faulty words alone, so its cost follows the number of flips.
///
/// `locate` comes first. Then `read` takes any guard of that layout, and `meet` any query.
class Damage {
 public:
  /// Consecutive faulty words of one class. A class may have two.
  struct Run {
    Label class_index = 0;
    std::size_t first = 0;
    std::size_t end = 0;
  };

  Damage(const Baseline& baseline, const Layout& layout);

  /// Starts afresh from the flipped `cells`, given in rising order.
  void locate(const Guard& guard, std::span<const Cell> cells);
  /// Works out the words as they are read, and what became of the flips.
  FlipCounts read(Guard& guard, FaultSource& source, std::uint64_t trial);
  /// Starts to load what `meet` and the scoring will need, unless that is too much to wait for.
  [[nodiscard]] bool prefetch(std::size_t query) const;
  void meet(std::size_t query);

  /// The number of faulty words.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<const Run> runs() const { return runs_; }
  /// Adds to each class's score what its faulty words change.
  void add_changes(std::span<hdc::Score> scores) const;
  /// The model as it is read. A dropped one-bit word is 0, in a model of two bits.
  [[nodiscard]] hdc::Model faulty_model() const;

 private:
  void decode(const Guard& guard, std::size_t class_index, std::span<const Cell> cells);
  /// The `bits` are counted through the model without check bits; one listed twice is right again.
  void add_words(std::span<const Cell> bits);
  template <typename Stored>
  void add_words(std::span<const Cell> bits, const Stored* words);
  /// Returns the number of flips that Razor misses.
  std::uint64_t limit_flags(Guard& guard, FaultSource& source, std::uint64_t trial);

  const Baseline& baseline_;
  Divisor per_word_;
  FlipCounts flips_;
  std::vector<Run> runs_;

  // An entry a faulty word. They only ever grow; the first `size_` are in use.
  std::size_t size_ = 0;
  std::vector<hdc::Dimension> dimensions_;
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

#include "faultsim/guard.hpp"

#include <functional>
#include <stdexcept>

#include "faultsim/coverage.hpp"

namespace hdsim::faultsim {
namespace {

std::vector<CodeRun> code_runs(const Layout& layout) {
  std::vector<CodeRun> runs;
  const auto add = [&](std::size_t first, std::size_t count, std::size_t words) {
    const std::size_t data_bits = words * layout.word_bits;
    if (count > 0 && words > 0) {
      runs.push_back({CheckCode(data_bits, layout.code_check_bits), first, count, data_bits});
    }
  };
  if (layout.code_check_bits > 0) {
    const std::size_t full = layout.dimensions / layout.code_words;
    add(0, full, layout.code_words);
    add(full, 1, layout.dimensions % layout.code_words);
  }
  return runs;
}

}  // namespace

Guard::Guard(const Layout& layout, const ProtectionConfig& protection, std::uint64_t seed)
    : layout_(layout),
      protection_(protection),
      scheme_(&scheme_of(protection.scheme)),
      runs_(code_runs(layout)),
      seed_(seed),
      bits_(layout.stored_bits()),
      flipped_(layout.stored_bits()),
      stuck_(layout.stored_bits()),
      flagged_(layout.stored_bits()),
      words_(layout.stored_bits()) {
  if (layout != Layout(layout.classes, layout.dimensions, layout.word_bits, protection)) {
    throw std::invalid_argument("the layout is that of another protection");
  }
  if (scheme_->uses_razor && protection.coverage < 1) {
    watched_.assign(layout.classes, BitString(layout.stored_bits()));
  }
}

std::vector<std::uint8_t> Guard::encode(std::span<const std::uint8_t> words) const {
  if (words.size() != ceil_div(layout_.data_bits(), 8)) {
    throw std::invalid_argument("the words are not one class long");
  }
  BitString stored(layout_.stored_bits());
  stored.assign(words);
  std::size_t data = 0;
  std::size_t checks = layout_.data_bits();
  for (const CodeRun& run : runs_) {
    for (std::size_t codeword = 0; codeword < run.codewords; ++codeword) {
      stored.set_field(checks, layout_.code_check_bits,
                       run.code.checks(stored, data, run.data_bits));
      data += run.data_bits;
      checks += layout_.code_check_bits;
    }
  }
  return {stored.bytes().begin(), stored.bytes().end()};
}

Recovered Guard::recover(const ClassRead& read, std::span<const std::uint8_t> bits,
                         std::span<const std::uint8_t> flipped,
                         std::span<const std::uint8_t> stuck) {
  if (bits.size() != bits_.bytes().size() || (!flipped.empty() && flipped.size() != bits.size())) {
    throw std::invalid_argument("a read is not one stored class long");
  }
  if (flipped.empty()) {
    return {data_of(bits), {}, {}};
  }
  bits_.assign(bits);
  flipped_.assign(flipped);
  if (!stuck.empty()) {
    stuck_.assign(stuck);
  }
  return recover(read, bits_, flipped_, count_ones(flipped_), stuck.empty() ? nullptr : &stuck_);
}

Recovered Guard::recover(const ClassRead& read, const BitString& bits, const BitString& flipped,
                         std::uint64_t flips, const BitString* stuck) {
  if (scheme_->uses_razor) {
    return mask(read, bits, flipped, flips, stuck);
  }
  if (scheme_->uses_code()) {
    return decode(bits, flipped);
  }
  return {bits.bytes(), {}, {.silent = flips}};
}

const BitString* Guard::watched(std::uint64_t trial, std::size_t class_index) {
  if (watched_.empty()) {
    return nullptr;
  }
  if (trial != watched_trial_) {
    watched_trial_ = trial;
    draw_coverage(layout_, protection_.coverage, seed_, trial, watched_);
  }
  return &watched_[class_index];
}

Recovered Guard::mask(const ClassRead& read, const BitString& bits, const BitString& flipped,
                      std::uint64_t flips, const BitString* stuck) {
  FlipCounts counts{.masked = flips};
  const BitString* flagged = &flipped;
  if (const BitString* cells = watched(read.trial, read.class_index)) {
    flagged_.compute(std::bit_and{}, flipped, *cells);
    flagged = &flagged_;
  }
  if (stuck != nullptr) {
    flagged_.compute([](auto seen, auto hidden) { return seen & ~hidden; }, *flagged, *stuck);
    flagged = &flagged_;
  }
  if (flagged != &flipped) {
    counts.silent = counts.masked - count_ones(flagged_);
    counts.masked -= counts.silent;
  }
  if (layout_.word_bits == 1) {
    return {bits.bytes(), flagged->bytes(), counts, flagged->bytes()};
  }
  mask_row(scheme_->repair, layout_.word_bits, bits, *flagged, words_);
  return {words_.bytes(), {}, counts, flagged->bytes()};
}

Recovered Guard::decode(const BitString& bits, const BitString& flipped) {
  const bool drops = layout_.word_bits == 1;
  words_ = bits;
  if (drops) {
    flagged_.clear();
  }
  FlipCounts counts;
  for (const CodeRun& run : runs_) {
    counts += decode_run(run, layout_, bits, flipped, words_, abandoned_);
    for (const std::size_t codeword : abandoned_) {
      // One bit has no code for 0, so its word is marked as dropped instead.
      (drops ? flagged_ : words_)
          .fill(codeword * layout_.code_words * layout_.word_bits, run.data_bits, drops);
    }
  }
  return {data_of(words_.bytes()),
          drops ? data_of(flagged_.bytes()) : std::span<const std::uint8_t>(), counts};
}

std::span<const std::uint8_t> Guard::data_of(std::span<const std::uint8_t> stored) const {
  return stored.first(ceil_div(layout_.data_bits(), 8));
}

}  // namespace hdsim::faultsim

#include "faultsim/rescorer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "hdc/searcher.hpp"

namespace hdsim::faultsim {
namespace {

/// A pass of its own lets the loads overlap, each of which is likely to miss the nearest cache.
template <typename Stored, typename Element>
void gather(std::span<const FaultBlock> blocks, const Stored* words, Element element,
            std::span<BlockOperands> operands) {
  for (std::size_t index = 0; index < blocks.size(); ++index) {
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < FaultBlock::lanes; ++lane) {
      operands[index].stored[lane] = words[blocks[index].word[lane]];
      operands[index].element[lane] = element(blocks[index].dimension[lane]);
    }
  }
}

template <typename Stored>
void gather(std::span<const FaultBlock> blocks, const Stored* words,
            const hdc::HypervectorView& query, std::span<BlockOperands> operands) {
  const auto sign = [signs = query.signs](hdc::Dimension dimension) {
    return static_cast<std::int32_t>((signs[dimension / 64] >> (dimension % 64)) & 1) * 2 - 1;
  };
  const auto value = [values = query.values](hdc::Dimension dimension) {
    return values[dimension];
  };
  if (query.binary()) {
    gather(blocks, words, sign, operands);
  } else {
    gather(blocks, words, value, operands);
  }
}

}  // namespace

Rescorer::Rescorer(const Baseline& baseline, const ProtectionConfig& protection)
    : baseline_(baseline),
      repair_(scheme_of(protection.scheme).repair),
      clean_norms_(protection.norms == Norms::Stored || !baseline.model.has_norms()),
      scores_(baseline.model.classes()) {}

bool Rescorer::prefetch(const Damage& damage, std::size_t query) const {
  constexpr std::size_t most_blocks = 32;
  const std::span<const FaultBlock> blocks = damage.blocks();
  if (blocks.size() > most_blocks) {
    return false;
  }
  const hdc::HypervectorView elements = baseline_.queries.row(query);
  const std::span<const hdc::Score> clean = baseline_.scores.row(query);
  for (const FaultBlock& block : blocks) {
    for (std::size_t lane = 0; lane < FaultBlock::lanes; ++lane) {
      __builtin_prefetch(&clean[block.class_index[lane]]);
      if (!elements.binary()) {
        __builtin_prefetch(&elements.values[block.dimension[lane]]);
      }
    }
  }
  return true;
}

Label Rescorer::predict(const Damage& damage, std::size_t query) {
  const Label clean_best = baseline_.predictions[query];
  const std::span<const FaultBlock> blocks = damage.blocks();
  if (blocks.empty()) {
    return clean_best;
  }
  const std::span<const hdc::Score> clean = baseline_.scores.row(query);
  const FaultBlock::Lanes<Label>& rivals = blocks.front().class_index;
  if (blocks.size() > 1 || std::find(rivals.begin(), rivals.end(), clean_best) != rivals.end()) {
    std::copy(clean.begin(), clean.end(), scores_.begin());
    add_changes(blocks, query);
    return decide(scores_, query);
  }

  // The clean winner still beats every undamaged class, so only the damaged ones are looked at.
  Label best = clean_best;
  scores_[best] = clean[best];
  for (const Label rival : rivals) {
    scores_[rival] = clean[rival];
  }
  add_changes(blocks, query);
  for (Label last = clean_best; const Label rival : rivals) {
    if (std::exchange(last, rival) == rival) {
      continue;
    }
    if (clean_norms_) {
      scores_[rival].norm = clean[rival].norm;
    }
    if (rival < best ? !hdc::outranks(scores_[best], scores_[rival])
                     : hdc::outranks(scores_[rival], scores_[best])) {
      best = rival;
    }
  }
  return best;
}

void Rescorer::predict(const Damage& damage, std::size_t first, std::span<Label> predictions) {
  // A batched search costs about as much as rescoring this share of the words.
  constexpr std::size_t words_per_fault = 128;
  if (damage.blocks().size() * FaultBlock::lanes * words_per_fault >
      baseline_.model.words.values().size()) {
    search_afresh(damage, first, predictions);
    return;
  }
  for (std::size_t index = 0; index < predictions.size(); ++index) {
    predictions[index] = predict(damage, first + index);
  }
}

Label Rescorer::decide(std::span<hdc::Score> scores, std::size_t query) const {
  if (clean_norms_) {
    const std::span<const hdc::Score> clean = baseline_.scores.row(query);
    for (std::size_t index = 0; index < scores.size(); ++index) {
      scores[index].norm = clean[index].norm;
    }
  }
  return hdc::best_class(scores);
}

void Rescorer::add_changes(std::span<const FaultBlock> blocks, std::size_t query) {
  const hdc::HypervectorView elements = baseline_.queries.row(query);
  std::array<BlockOperands, 64> operands;
  while (!blocks.empty()) {
    const std::span<const FaultBlock> batch =
        blocks.first(std::min(blocks.size(), operands.size()));
    if (baseline_.short_words.empty()) {
      gather(batch, baseline_.model.words.values().data(), elements, operands);
    } else {
      gather(batch, baseline_.short_words.data(), elements, operands);
    }
    add_score_changes(repair_, baseline_.model.bits, batch, operands, scores_);
    blocks = blocks.subspan(batch.size());
  }
}

void Rescorer::search_afresh(const Damage& damage, std::size_t first,
                             std::span<Label> predictions) const {
  hdc::Model faulty = baseline_.model;
  write_faulty_words(repair_, damage.blocks(), faulty);
  if (faulty.bits == 1 && damage.flips().masked + damage.flips().detected > 0) {
    faulty.bits = 2;  // A dropped dimension is a third value.
  }

  std::vector<hdc::HypervectorView> queries;
  for (std::size_t index = 0; index < predictions.size(); ++index) {
    queries.push_back(baseline_.queries.row(first + index));
  }
  Matrix<hdc::Score> scores = hdc::Searcher(faulty, baseline_.queries.bits()).scores(queries);
  for (std::size_t index = 0; index < predictions.size(); ++index) {
    predictions[index] = decide(scores.row(index), first + index);
  }
}

}  // namespace hdsim::faultsim

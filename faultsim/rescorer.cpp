#include "faultsim/rescorer.hpp"

#include <algorithm>

#include "faultsim/masking.hpp"
#include "hdc/searcher.hpp"

namespace hdsim::faultsim {
namespace {

template <Protection scheme>
auto masked_value(unsigned bits) {
  return [bits, masking = Masking(bits, 1)](hdc::Word stored, const WordFault& fault) {
    const std::uint64_t read = static_cast<std::uint32_t>(stored) ^ fault.errors;
    return hdc::from_code(static_cast<std::uint32_t>(masking.apply<scheme>(read, fault.flagged)),
                          bits);
  };
}

/// Calls `use` with the function that gives a faulty word's value, so that its loops are compiled
/// for each scheme.
template <typename Use>
void with_faulty_value(Protection scheme, unsigned bits, Use use) {
  if (bits == 1) {
    use([](hdc::Word stored, const WordFault& fault) {
      return fault.flagged != 0 ? 0 : (fault.errors != 0 ? -stored : stored);
    });
  } else if (scheme == Protection::None) {
    use(masked_value<Protection::None>(bits));
  } else if (scheme == Protection::BitMask) {
    use(masked_value<Protection::BitMask>(bits));
  } else {
    use(masked_value<Protection::WordMask>(bits));  // A code that gives up flags whole words.
  }
}

/// Calls `use` with the function that gives an element of `query`.
template <typename Use>
void with_element(const hdc::HypervectorView& query, Use use) {
  if (query.binary()) {
    use([signs = query.signs](hdc::Dimension dimension) {
      return static_cast<std::int64_t>((signs[dimension / 64] >> (dimension % 64)) & 1) * 2 - 1;
    });
  } else {
    use([values = query.values](hdc::Dimension dimension) { return values[dimension]; });
  }
}

template <typename Value, typename Element>
hdc::Score rescore(hdc::Score score, std::span<const hdc::Word> words,
                   std::span<const WordFault> faults, Value faulty_value, Element element) {
  for (const WordFault& fault : faults) {
    const std::int64_t stored = words[fault.dimension];
    const std::int64_t read = faulty_value(words[fault.dimension], fault);
    score.dot += (read - stored) * element(fault.dimension);
    score.norm += static_cast<UInt128>((read - stored) * (read + stored));
  }
  return score;
}

}  // namespace

Rescorer::Rescorer(const Baseline& baseline, const ProtectionConfig& protection)
    : baseline_(baseline),
      scheme_(protection.scheme),
      clean_norms_(protection.norms == Norms::Stored || baseline.model.bits == 1),
      scores_(baseline.model.classes()) {}

Label Rescorer::predict(const Damage& damage, std::size_t query) {
  const Label clean_best = baseline_.predictions[query];
  if (damage.classes().empty()) {
    return clean_best;
  }
  const std::span<const hdc::Score> clean = baseline_.scores.row(query);
  bool best_damaged = false;
  with_faulty_value(scheme_, baseline_.model.bits, [&](auto faulty_value) {
    with_element(baseline_.queries.row(query), [&](auto element) {
      for (const Damage::Class& hit : damage.classes()) {
        hdc::Score& score = scores_[hit.index];
        score =
            rescore(clean[hit.index], baseline_.model.words.row(hit.index),
                    damage.words().subspan(hit.first, hit.end - hit.first), faulty_value, element);
        if (clean_norms_) {
          score.norm = clean[hit.index].norm;
        }
        best_damaged |= hit.index == clean_best;
      }
    });
  });

  if (best_damaged) {
    auto hit = damage.classes().begin();
    for (Label index = 0; index < clean.size(); ++index) {
      if (hit != damage.classes().end() && hit->index == index) {
        ++hit;
      } else {
        scores_[index] = clean[index];
      }
    }
    return hdc::best_class(scores_);
  }
  // The clean winner still beats every undamaged class.
  Label best = clean_best;
  scores_[best] = clean[best];
  for (const Damage::Class& hit : damage.classes()) {
    if (hit.index < best ? !hdc::outranks(scores_[best], scores_[hit.index])
                         : hdc::outranks(scores_[hit.index], scores_[best])) {
      best = hit.index;
    }
  }
  return best;
}

void Rescorer::predict(const Damage& damage, std::size_t first, std::span<Label> predictions) {
  // A batched search costs about as much as rescoring this share of the words.
  constexpr std::size_t words_per_fault = 128;
  if (damage.words().size() * words_per_fault > baseline_.model.words.values().size()) {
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

void Rescorer::search_afresh(const Damage& damage, std::size_t first,
                             std::span<Label> predictions) const {
  hdc::Model faulty = baseline_.model;
  with_faulty_value(scheme_, faulty.bits, [&](auto faulty_value) {
    for (const Damage::Class& hit : damage.classes()) {
      for (const WordFault& fault : damage.words().subspan(hit.first, hit.end - hit.first)) {
        hdc::Word& word = faulty.words.row(hit.index)[fault.dimension];
        word = faulty_value(word, fault);
        if (word == 0) {
          faulty.bits = std::max(faulty.bits, 2U);  // A dropped dimension needs a second bit.
        }
      }
    }
  });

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

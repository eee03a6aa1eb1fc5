#include "faultsim/rescorer.hpp"

#include <algorithm>

#include "hdc/searcher.hpp"

namespace hdsim::faultsim {

Rescorer::Rescorer(const Baseline& baseline, const ProtectionConfig& protection)
    : baseline_(baseline),
      clean_norms_(protection.norms == Norms::Stored || !baseline.model.has_norms()),
      scores_(baseline.model.classes()) {}

Label Rescorer::predict(const Damage& damage, std::size_t query) {
  constexpr std::size_t few_flips = 8;
  Label best = baseline_.predictions[query];
  const std::span<const hdc::Score> clean = baseline_.scores.row(query);
  const std::span<const Label> rivals = damage.classes();
  if (rivals.size() > few_flips || std::ranges::count(rivals, best) > 0) {
    std::copy(clean.begin(), clean.end(), scores_.begin());
    damage.add_changes(scores_);
    return decide(scores_, query);
  }

  // The clean winner still beats every undamaged class, so only the damaged ones are looked at.
  scores_[best] = clean[best];
  for (const Label rival : rivals) {
    scores_[rival] = clean[rival];
  }
  damage.add_changes(scores_);
  for (const Label rival : rivals) {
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

void Rescorer::predict(Damage& damage, std::size_t first, std::span<Label> predictions) {
  // A batched search costs about as much as rescoring this share of the words.
  constexpr std::size_t words_per_fault = 128;
  if (damage.classes().size() * words_per_fault > baseline_.model.words.values().size()) {
    search_afresh(damage, first, predictions);
    return;
  }
  for (std::size_t index = 0; index < predictions.size(); ++index) {
    damage.meet(first + index);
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
  std::vector<hdc::HypervectorView> queries;
  for (std::size_t index = 0; index < predictions.size(); ++index) {
    queries.push_back(baseline_.queries.row(first + index));
  }
  Matrix<hdc::Score> scores =
      hdc::Searcher(damage.faulty_model(), baseline_.queries.bits()).scores(queries);
  for (std::size_t index = 0; index < predictions.size(); ++index) {
    predictions[index] = decide(scores.row(index), first + index);
  }
}

}  // namespace hdsim::faultsim

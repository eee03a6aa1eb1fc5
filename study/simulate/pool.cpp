#include "study/simulate/pool.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace hdsim::study {
namespace {

using faultsim::Estimate;
using faultsim::TrialOutcome;

/// A figure of each seed's total.
template <typename Read>
std::vector<double> by_seed(const std::vector<const Tally*>& seeds, const Read& read) {
  std::vector<double> values;
  values.reserve(seeds.size());
  for (const Tally* seed : seeds) {
    values.push_back(read(Pool(*seed).total()));
  }
  return values;
}

double share_of(std::uint64_t count, const TrialOutcome& total) {
  return static_cast<double>(count) / static_cast<double>(total.inferences);
}

/// Sums of fractions leave noise in the last digits, which would spoil whole numbers.
double tidy(double count) { return std::round(count * 1e9) / 1e9; }

}  // namespace

TrialOutcome Pool::total() const {
  TrialOutcome total;
  for (const Tally* seed : seeds_) {
    for (const TrialOutcome& outcome : seed->outcomes) {
      total += outcome;
    }
  }
  return total;
}

std::size_t Pool::trials() const {
  std::size_t count = 0;
  for (const Tally* seed : seeds_) {
    count += seed->outcomes.size();
  }
  return count;
}

std::vector<TrialOutcome> Pool::outcomes() const {
  std::vector<TrialOutcome> all;
  for (const Tally* seed : seeds_) {
    all.insert(all.end(), seed->outcomes.begin(), seed->outcomes.end());
  }
  return all;
}

double Pool::clean_accuracy() const {
  return faultsim::mean_of(by_seed(seeds_,
                                   [](const TrialOutcome& total) {
                                     return share_of(total.clean_correct, total);
                                   }))
      .value;
}

std::vector<double> Pool::accuracies() const {
  return by_seed(seeds_,
                 [](const TrialOutcome& total) { return share_of(total.correct(), total); });
}

Estimate Pool::accuracy() const {
  const Estimate seeds = faultsim::mean_of(accuracies());
  const double mean = seeds.value;
  const Estimate draw = faultsim::share_of_samples(mean, static_cast<double>(rows()));
  const Estimate faults = loss();
  return {mean,
          std::max(0.0, mean - std::hypot(mean - seeds.low, mean - draw.low,
                                          faults.high - faults.value)),
          std::min(1.0, mean + std::hypot(seeds.high - mean, draw.high - mean,
                                          faults.value - faults.low))};
}

Estimate Pool::loss() const {
  const faultsim::Sampling& sampling = seeds_.front()->sampling;
  if (seeds_.size() == 1) {
    return paired_loss(seeds_.front()->outcomes, sampling);
  }
  const Estimate all = paired_loss(outcomes(), sampling);
  const double mean = faultsim::mean_of(by_seed(seeds_, std::mem_fn(&TrialOutcome::loss))).value;
  return {mean, mean - (all.value - all.low), mean + (all.high - all.value)};
}

Estimate Pool::yield(double max_loss) const { return chip_yield(outcomes(), max_loss, unit()); }

Estimate Pool::silent_rate() const {
  return faultsim::silent_rate(outcomes(), seeds_.front()->sampling);
}

Estimate Pool::uncorrectable_words() const {
  return faultsim::uncorrectable_words(outcomes(), unit());
}

std::vector<Recall> Pool::recalls() const {
  std::vector<Recall> recalls;
  for_each_answer([&](Label label, Label predicted, double count) {
    recalls.resize(std::max<std::size_t>(recalls.size(), label + 1));
    recalls[label].samples += count;
    recalls[label].right += label == predicted ? count : 0;
  });
  for (Recall& recall : recalls) {
    recall = {tidy(recall.samples), tidy(recall.right)};
  }
  return recalls;
}

std::optional<Label> Pool::worst_class() const {
  const std::vector<Recall> all = recalls();
  std::optional<Label> worst;
  for (Label label = 0; label < all.size(); ++label) {
    if (all[label].samples > 0 && (!worst || all[label].share() < all[*worst].share())) {
      worst = label;
    }
  }
  return worst;
}

std::optional<double> Pool::worst_recall() const {
  const std::optional<Label> worst = worst_class();
  return worst ? std::optional(recalls()[*worst].share()) : std::nullopt;
}

std::optional<double> Pool::balanced_accuracy() const {
  std::vector<double> shares;
  for (const Recall& recall : recalls()) {
    if (recall.samples > 0) {
      shares.push_back(recall.share());
    }
  }
  return shares.empty() ? std::nullopt : std::optional(faultsim::mean_of(shares).value);
}

double Pool::commonest_share() const {
  double most = 0;
  double all = 0;
  for (const Recall& recall : recalls()) {
    most = std::max(most, recall.samples);
    all += recall.samples;
  }
  return all > 0 ? most / all : 0;
}

}  // namespace hdsim::study

#include "study/simulate/campaign.hpp"

#include "study/simulate/design.hpp"

namespace hdsim::study {

faultsim::Sites Subject::sites(const Point& point) const {
  // An encoder is slow to draw.
  const platforms::Design design =
      point.memory.lowers(faultsim::Site::Items)
          ? model.design(point)
          : design_without_encoder(point, model.record.shape, model.record.dimensions());
  return {models::Blocks(design.platform.accelerator, design.classifier).lowered_sites(),
          design.classifier.encoder, features};
}

void Campaign::extend(std::size_t trials) {
  for (const auto& done = records_.front().outcomes; done.size() < trials;) {
    run(point_.trials.first + done.size(), trials - done.size());
  }
}

void Campaign::complete() {
  if (point_.trials.count) {
    extend(*point_.trials.count);
    return;
  }
  const TrialsRecord& record = records_.front();
  const faultsim::StoppingRule rule = point_.stopping_rule();
  for (std::size_t wanted = rule.min_trials; wanted > record.outcomes.size();
       wanted = trials_wanted(record.outcomes, record.sampling, rule)) {
    extend(wanted);
  }
}

void Campaign::add_trial(std::size_t record, const faultsim::TrialOutcome& outcome,
                         std::span<const Label> predictions) {
  records_[record].outcomes.push_back(outcome);
  constexpr std::uint64_t fnv_prime = 0x100000001b3;
  std::uint64_t& hash = records_[record].predictions_hash;
  for (const Label prediction : predictions) {
    hash = (hash ^ (prediction + 1)) * fnv_prime;
  }
  // Most answers are the clean ones, so it is quicker to move those that are not.
  faultsim::Confusion& confusion = records_[record].confusion;
  confusion += subject_.confusion;
  const faultsim::Baseline& clean = subject_.baseline;
  for (std::size_t query = 0; outcome.changed > 0 && query < predictions.size(); ++query) {
    if (predictions[query] != clean.predictions[query]) {
      confusion.add(clean.labels[query], predictions[query]);
      confusion.add(clean.labels[query], clean.predictions[query], -1);
    }
  }
}

}  // namespace hdsim::study

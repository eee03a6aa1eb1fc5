#include "hdc/training.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <stdexcept>

#include "hdc/searcher.hpp"

namespace hdsim::hdc {
namespace {

/// Searching several samples at once is much faster. Those that a refresh overtakes are searched
/// again.
constexpr std::size_t search_ahead = 8;

/// Takes the learner through one epoch, and gives each sample's prediction in the order visited.
std::vector<Label> run_epoch(Learner& learner, const Hypervectors& samples,
                             std::span<const Label> labels, std::span<const std::uint32_t> order) {
  Searcher searcher(learner.quantized(), samples.bits());
  std::vector<Label> predictions;
  std::vector<HypervectorView> ahead;
  while (predictions.size() < order.size()) {
    const auto next = order.subspan(predictions.size(),
                                    std::min(search_ahead, order.size() - predictions.size()));
    ahead.clear();
    for (const std::uint32_t sample : next) {
      ahead.push_back(samples.row(sample));
    }
    const Matrix<Score> scores = searcher.scores(ahead);
    std::vector<Label> changed;
    for (std::size_t i = 0; i < next.size() && changed.empty(); ++i) {
      const Label label = labels[next[i]];
      const std::optional<Correction> correction = learner.learn(ahead[i], label, scores.row(i));
      predictions.push_back(correction ? best_class(scores.row(i)) : label);
      if (learner.refresh_due() || predictions.size() == order.size()) {
        changed = learner.refresh();
      }
    }
    searcher.update(learner.quantized(), changed);
  }
  return predictions;
}

std::size_t count_misses(const Model& model, const Hypervectors& samples,
                         std::span<const Label> labels) {
  const std::vector<Label> predictions = Searcher(model, samples.bits()).predict(samples);
  return std::transform_reduce(predictions.begin(), predictions.end(), labels.begin(),
                               std::size_t{0}, std::plus{}, std::not_equal_to{});
}

void require_a_label_each(const Hypervectors& samples, std::span<const Label> labels) {
  if (labels.size() != samples.rows()) {
    throw std::invalid_argument("each sample needs one label");
  }
}

}  // namespace

TrainedModel train(const Hypervectors& samples, std::span<const Label> labels, std::size_t classes,
                   const QuantizerConfig& quantizer, const TrainingConfig& training,
                   std::uint64_t seed) {
  require_a_label_each(samples, labels);
  Learner learner(classes, samples.dimensions(), quantizer, training);
  for (std::size_t sample = 0; sample < samples.rows(); ++sample) {
    learner.bundle(samples.row(sample), labels[sample]);
  }
  learner.finish_bundling();
  while (!learner.finished()) {
    run_epoch(learner, samples, labels, epoch_order(samples.rows(), seed, learner.epoch()));
    learner.end_epoch(learner.scores_epochs() ? count_misses(learner.quantized(), samples, labels)
                                              : 0);
  }
  learner.restore_best();
  return learner.model();
}

OnlineResult learn_online(const TrainedModel& trained, const Hypervectors& queries,
                          std::span<const Label> labels, const QuantizerConfig& quantizer,
                          const TrainingConfig& training) {
  require_a_label_each(queries, labels);
  Learner learner(trained, quantizer, training);
  std::vector<std::uint32_t> order(queries.rows());
  std::iota(order.begin(), order.end(), 0);
  std::vector<Label> predictions = run_epoch(learner, queries, labels, order);
  learner.end_epoch(0);  // It has no rival.
  return {std::move(predictions), learner.model()};
}

}  // namespace hdsim::hdc

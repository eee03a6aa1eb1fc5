#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/samples.hpp"
#include "hdc/config.hpp"
#include "hdc/hypervectors.hpp"
#include "hdc/quantizer.hpp"
#include "hdc/score.hpp"
#include "hdc/words.hpp"

namespace hdsim::hdc {

/// A sample is added to one class of the integer model and subtracted from another.
struct Correction {
  std::uint32_t position = 0;  ///< How many samples of the epoch came before it.
  Label added = 0;
  Label subtracted = 0;

  bool operator==(const Correction&) const = default;
};

/// What happened in one pass over the samples.
struct EpochLog {
  std::size_t samples = 0;
  std::size_t misses = 0;               ///< Samples that the quantized model got wrong.
  std::vector<Correction> corrections;  ///< Of misses and narrow wins, in order.
  std::size_t final_misses = 0;         ///< Samples that the model at its end gets wrong.

  bool operator==(const EpochLog&) const = default;
};

struct TrainedModel {
  Matrix<Word> integer;
  Quantizer quantizer;
  Model quantized;
  std::vector<EpochLog> epochs;
  std::size_t best_epoch = 0;  ///< The one whose model this is, from 1; 0 without retraining.

  bool operator==(const TrainedModel&) const = default;
};

/// The order in which retraining visits the samples in an epoch, counted from 0.
[[nodiscard]] std::vector<std::uint32_t> epoch_order(std::size_t samples, std::uint64_t seed,
                                                     std::size_t epoch);

/// Training, a step at a time. The caller does the searching, so the same steps serve `train` and a
/// hardware model:
///
///     bundle() each sample; finish_bundling(); store every class of quantized()
///     while (!finished()):
///       for each sample in epoch_order(samples, seed, epoch()):
///         learn(sample, label, its scores against the stored classes)
///         if (refresh_due() or it is the last sample): store the classes that refresh() names
///       end_epoch(the samples that the stored classes now get wrong, in a pass of its own)
///     restore_best(); store every class of quantized()
///
/// Online learning is the inner loop alone, on a learner made from a trained model.
class Learner {
 public:
  Learner(std::size_t classes, std::size_t dimensions, const QuantizerConfig& quantizer,
          const TrainingConfig& training);
  /// Carries on from `trained`, with its divisor. `training.batch` is the refresh period.
  Learner(const TrainedModel& trained, const QuantizerConfig& quantizer,
          const TrainingConfig& training);

  /// Adds a sample to its class of the integer model.
  void bundle(const HypervectorView& sample, Label label);
  /// Fixes the divisor and quantizes every class.
  void finish_bundling();

  /// Corrects the integer model if `scores` show a miss or a narrow win, and says how.
  std::optional<Correction> learn(const HypervectorView& sample, Label label,
                                  std::span<const Score> scores);
  /// Whether a batch is complete or, with one memory, a class has just changed.
  [[nodiscard]] bool refresh_due() const;
  /// Requantizes the classes corrected since the last refresh and names them, in rising order.
  std::vector<Label> refresh();

  /// Whether `end_epoch` needs its argument. If not, the last epoch counts as the best.
  [[nodiscard]] bool scores_epochs() const { return training_.keep == KeptEpoch::Best; }
  /// Logs the epoch, and remembers its model if none has had fewer `final_misses`. The misses on
  /// the way say little of that model: narrow words can lose much in the last batch.
  void end_epoch(std::size_t final_misses);
  /// Whether the epochs are used up or the training error has settled.
  [[nodiscard]] bool finished() const;
  /// Goes back to the model of the best epoch.
  void restore_best();

  /// The number of epochs ended.
  [[nodiscard]] std::size_t epoch() const { return model_.epochs.size(); }
  [[nodiscard]] const Model& quantized() const { return model_.quantized; }
  [[nodiscard]] const TrainedModel& model() const { return model_; }

 private:
  QuantizerConfig quantizer_;
  TrainingConfig training_;
  TrainedModel model_;
  Matrix<Word> best_integer_;
  std::vector<Label> stale_;
  std::size_t since_refresh_ = 0;
  EpochLog current_;
};

}  // namespace hdsim::hdc

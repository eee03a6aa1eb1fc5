#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "hdc/config.hpp"
#include "hdc/hypervectors.hpp"
#include "hdc/learner.hpp"

namespace hdsim::hdc {

/// Bundles the samples, retrains, and keeps the best epoch.
[[nodiscard]] TrainedModel train(const Hypervectors& samples, std::span<const Label> labels,
                                 std::size_t classes, const QuantizerConfig& quantizer,
                                 const TrainingConfig& training, std::uint64_t seed);

struct OnlineResult {
  std::vector<Label> predictions;  ///< Each made before its query's label was seen.
  TrainedModel model;              ///< After the last query; its one epoch logs the run.
};

/// Predicts each query in turn and then learns from its label, refreshing the quantized model every
/// `training.batch` queries.
[[nodiscard]] OnlineResult learn_online(const TrainedModel& trained, const Hypervectors& queries,
                                        std::span<const Label> labels,
                                        const QuantizerConfig& quantizer,
                                        const TrainingConfig& training);

}  // namespace hdsim::hdc

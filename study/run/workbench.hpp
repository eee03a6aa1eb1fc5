#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "study/run/plan.hpp"
#include "study/simulate/platform_run.hpp"

namespace hdsim::study {

/// Encodes, prunes and trains, each once for all the models that share the step.
class Workbench {
 public:
  using Batch = std::vector<const PlannedModel*>;

  /// Called for each model that had to be trained, from one thread at a time.
  using OnTrained = std::function<void(const PlannedModel&)>;

  Workbench(Inputs& inputs, std::size_t jobs) : inputs_(inputs), jobs_(jobs) {}

  /// Cuts `models` into runs that are small enough to prepare together.
  [[nodiscard]] static std::vector<Batch> batches(const Batch& models);

  [[nodiscard]] const Cache& cache() const { return inputs_.cache(); }

  /// In the order given.
  [[nodiscard]] std::vector<PreparedModel> prepare(const Batch& models,
                                                   const OnTrained& on_trained = {});

 private:
  struct Encoding {
    std::shared_ptr<const Input> input;
    std::optional<hdc::Encoder> encoder;
    hdc::Hypervectors train;  ///< Empty if nothing is to be learned from it.
    std::shared_ptr<const hdc::Hypervectors> test;
    std::shared_ptr<const hdc::Hypervectors> validation;

    [[nodiscard]] std::optional<hdc::Encoder> kept_encoder(const ModelRecord& model) const;
  };
  struct Learned {
    ModelRecord record;
    std::shared_ptr<const hdc::TrainedModel> trained;
  };

  /// Of all but the training samples.
  [[nodiscard]] Encoding encode(const PlannedModel& model);
  void learn(const Batch& models, std::map<std::string, Encoding>& encodings,
             const OnTrained& on_trained);

  Inputs& inputs_;
  std::size_t jobs_;
  std::map<std::string, Learned> learned_;  // Kept, up to a budget, for models asked for again.
  double learned_bytes_ = 0;
  std::map<std::string, Encoding> encoded_;  // Likewise, since a confirmation comes back to them.
  double encoded_bytes_ = 0;
};

}  // namespace hdsim::study

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hdc/learner.hpp"
#include "models/accelerator/class_port.hpp"
#include "models/accelerator/plan.hpp"
#include "models/accelerator/stage.hpp"

namespace hdsim::models {

/// Keeps the integer model: bundles samples into it, corrects it by the search's scores, and
/// writes its quantized classes to the associative memory.
class TrainerStage : public Stage {
 public:
  tlm_utils::simple_initiator_socket<TrainerStage> memory{"memory"};
  /// When it finished storing the corrections of each batch.
  sc_core::sc_fifo_out<sc_core::sc_time> refreshed{"refreshed"};

  TrainerStage(const sc_core::sc_module_name& name, const Clock& clock, std::size_t fifo_depth,
               TrainerPlan plan, const ClassifierConfig& classifier);

  [[nodiscard]] bool takes_part(const Task& task) const override { return task.trains(); }
  /// Whether `command` may come next: bundling, then quantizing, then correcting.
  [[nodiscard]] bool is_ready_for(Command command) const;
  [[nodiscard]] const hdc::Learner& learner() const { return learner_; }
  /// The samples so far that named a class which does not exist.
  [[nodiscard]] std::uint64_t bad_labels() const { return bad_labels_; }

 private:
  void execute(const Task& task) override;
  void bundle_samples(const Task& task);
  void correct_samples(const Task& task);
  void score_epoch(const Task& task);
  /// Unpacks a record into `sample_`. Returns its trailer, if that is valid.
  std::optional<Trailer> take_sample(std::span<const std::uint8_t> record);
  /// The same for a record that ends with its scores, which go to `scores_`.
  std::optional<Trailer> take_scored_sample(std::span<const std::uint8_t> record);
  void learn(const Trailer& trailer, bool dictated);
  void update_class(Label label);
  void store_class(Label label);
  void store_all_classes();

  TrainerPlan plan_;
  hdc::Learner learner_;
  bool one_memory_;
  bool quantized_ = false;
  ClassPort port_;
  hdc::Hypervectors sample_;
  std::vector<hdc::Score> scores_;
  std::uint64_t bad_labels_ = 0;
  Tally samples_;
  Tally updates_;
  Tally measured_classes_;
  Tally quantized_classes_;
};

}  // namespace hdsim::models

#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "hdc/learner.hpp"
#include "models/common/stage.hpp"
#include "models/memory/class_port.hpp"
#include "models/trainer/trainer_plan.hpp"

namespace hdsim::models {

/// Keeps the integer model: bundles samples into it, corrects it by a search's scores, and writes
/// its quantized classes to the associative memory.
class Trainer : public Stage {
 public:
  tlm_utils::simple_initiator_socket<Trainer> memory{"memory"};
  /// When it has stored the corrections of each batch. It may be left unbound.
  sc_core::sc_port<sc_core::sc_fifo_out_if<sc_core::sc_time>, 1, sc_core::SC_ZERO_OR_MORE_BOUND>
      refreshed{"refreshed"};

  enum class Lesson {
    Bundle,   ///< Adds each record to its class, and passes it on. The others need its scores.
    Retrain,  ///< Corrects the model, for one epoch.
    Score,    ///< Counts the misses of that epoch's model, if the best is to be kept.
    Online,   ///< Passes on a prediction, then corrects the model.
  };
  /// How the records from now on are treated.
  struct Mode {
    Lesson lesson = Lesson::Bundle;
    Batches batches{};      ///< The corrected classes are stored after each.
    bool dictated = false;  ///< Corrects as each trailer says, whatever the scores.
  };

  explicit Trainer(const sc_core::sc_module_name& name, const TrainerConfig& config = {});

  void set_mode(const Mode& mode) { mode_ = mode; }
  /// These end bundling and retraining, and store every class. A thread calls them when it is idle.
  void quantize();
  void restore_best();

  [[nodiscard]] bool is_quantized() const { return quantized_; }
  [[nodiscard]] const hdc::Learner& learner() const { return learner_; }
  /// Whether a sample has named a class that does not exist, since the last call.
  bool take_bad_label() { return std::exchange(bad_label_, false); }

 private:
  void process(std::span<const std::uint8_t> record) override;
  /// Unpacks a record into `sample_` and `scores_`. Returns its trailer, if that is valid.
  std::optional<Trailer> take_sample(std::span<const std::uint8_t> record);
  void learn(const Trailer& trailer);
  void end_sample();
  void update_class(Label label);
  void store_class(Label label);
  void store_all_classes();

  TrainerPlan plan_;
  ModelShape model_;
  hdc::Learner learner_;
  Mode mode_;
  bool quantized_ = false;
  bool bad_label_ = false;
  std::size_t misses_ = 0;
  ClassPort port_{memory, model_.class_bytes()};
  hdc::Hypervectors sample_{1, model_.dimensions, model_.query_bits};
  std::vector<hdc::Score> scores_;
  Tally samples_{*this, plan_.sample.actions};
  Tally updates_{*this, plan_.update.actions};
  Tally measured_classes_{*this, plan_.measure.actions};
  Tally quantized_classes_{*this, plan_.quantize.actions};
};

}  // namespace hdsim::models

#pragma once

#include <cstdint>
#include <vector>

#include "hdc/hypervectors.hpp"
#include "hdc/score.hpp"
#include "models/accelerator/class_port.hpp"
#include "models/accelerator/plan.hpp"
#include "models/accelerator/stage.hpp"

namespace hdsim::models {

/// Scores each query against every class as the memory delivers it. Its plan makes it a Hamming or
/// an n-bit cosine engine. It passes on a prediction or, to the trainer, the record and its scores.
class SearchStage : public Stage {
 public:
  tlm_utils::simple_initiator_socket<SearchStage> memory{"memory"};
  /// When the trainer finished storing the corrections of each batch.
  sc_core::sc_fifo_in<sc_core::sc_time> refreshed{"refreshed"};

  SearchStage(const sc_core::sc_module_name& name, const Clock& clock, std::size_t fifo_depth,
              SearchPlan plan, const ClassifierConfig& classifier);

  [[nodiscard]] bool takes_part(const Task& task) const override { return task.searches(); }

 private:
  void execute(const Task& task) override;
  void score_classes(std::uint64_t query_number);

  SearchPlan plan_;
  unsigned word_bits_;
  std::size_t class_bytes_;
  std::size_t burst_classes_;
  std::vector<std::uint8_t> burst_;
  ClassPort port_;
  hdc::Hypervectors query_;
  std::vector<hdc::Score> scores_;
  std::vector<std::uint8_t> scored_record_;
  Tally queries_;
  Tally classes_;
};

}  // namespace hdsim::models

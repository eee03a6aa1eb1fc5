#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "faultsim/bare_memory.hpp"
#include "hdc/hypervectors.hpp"
#include "hdc/score.hpp"
#include "models/common/stage.hpp"
#include "models/memory/class_port.hpp"
#include "models/search/search_plan.hpp"

namespace hdsim::models {

/// Scores each query against every class as the memory delivers it, and predicts the class of the
/// highest cosine or, if the model says so, dot product. Words and queries may have any width.
class CosineSearch : public Stage {
 public:
  tlm_utils::simple_initiator_socket<CosineSearch> memory{"memory"};
  /// When a trainer has stored the corrections of each batch. It may be left unbound.
  sc_core::sc_port<sc_core::sc_fifo_in_if<sc_core::sc_time>, 1, sc_core::SC_ZERO_OR_MORE_BOUND>
      refreshed{"refreshed"};

  /// How the queries from now on are treated.
  struct Mode {
    std::uint64_t next_query = 0;  ///< Its number, which selects its faults.
    bool passes_scores = false;    ///< Sends the record and its scores, in place of a prediction.
    Batches batches{};             ///< Waits for `refreshed` between these.
  };

  explicit CosineSearch(const sc_core::sc_module_name& name, const SearchConfig& config = {});

  void set_mode(const Mode& mode) { mode_ = mode; }

  /// As for `Sram`, of the stored query. It fails only if the config has it `lowered`.
  void set_faults(const faultsim::FaultConfig& faults);
  void set_trial(std::uint64_t trial) { trial_ = trial; }
  /// The bits of queries that were read wrongly since the last call.
  std::uint64_t take_flips() { return std::exchange(flips_, 0); }

 private:
  void process(std::span<const std::uint8_t> record) override;
  void score_classes();

  SearchPlan plan_;
  ModelShape model_;
  std::vector<std::int64_t> bias_;
  Cycles pipeline_cycles_;
  Mode mode_;
  std::optional<faultsim::QueryStore> store_;  ///< If it is lowered.
  std::uint64_t trial_ = 0;
  std::uint64_t flips_ = 0;
  std::vector<std::uint8_t> burst_;
  ClassPort port_{memory, model_.class_bytes()};
  hdc::Hypervectors query_{1, model_.dimensions, model_.query_bits};
  std::vector<hdc::Score> scores_;
  std::vector<std::uint8_t> scored_record_;
  Tally queries_{*this, plan_.query.actions};
  Tally classes_{*this, plan_.score.actions};
};

}  // namespace hdsim::models

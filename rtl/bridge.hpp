#pragma once

#include <cstdint>
#include <optional>

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include "models/accelerator/datapath.hpp"
#include "rtl/class_banks.hpp"
#include "rtl/query_sites.hpp"

namespace hdsim::rtl {

/// `hdsim_top` as the accelerator's datapath. It loads a model and infers, and nothing else.
///
/// It turns records into beats and back, and clocks the RTL only while a query is under way. Each
/// cycle is evaluated just after its first edge, when all that happens at that edge is known.
class Bridge : public models::Datapath {
 public:
  /// `library` has the `parameters_of(blocks)`.
  Bridge(const sc_core::sc_module_name& name, const models::Blocks& blocks, Library library);

  [[nodiscard]] bool accepts(const models::Task& task) const override;
  void begin(const models::Task& task) override;
  sc_core::sc_time drain() override;
  std::uint32_t take_status() override { return 0; }
  void set_faults(const faultsim::FaultConfig& faults) override;
  void set_trial(std::uint64_t trial) override;
  faultsim::FlipCounts take_flips() override;

 private:
  SC_HAS_PROCESS(Bridge);

  /// A sample on its way in.
  struct Offer {
    BitString beats;
    models::Cycles edge = 0;  ///< From which its first beat is valid.
    std::size_t next_bit = 0;
  };

  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  void run_clock();
  void run_cycle();
  void pulse();
  void finish_record(const sc_core::sc_time& time);
  void finish_query();
  void deliver_predictions();

  models::Clock clock_;
  models::ModelShape shape_;
  std::size_t sample_bits_;
  Model model_;
  Port clk_ = model_.port("clk");
  Port sample_valid_ = model_.port("sample_valid");
  Port sample_ready_ = model_.port("sample_ready");
  Port sample_data_ = model_.port("sample_data");
  Port prediction_valid_ = model_.port("prediction_valid");
  Port prediction_ready_ = model_.port("prediction_ready");
  Port encoding_ = model_.port("encoding");
  Port searching_ = model_.port("searching");
  ClassBanks banks_;
  QuerySites sites_;
  std::optional<Ledger> encoder_ledger_;
  Ledger search_ledger_;
  tlm_utils::simple_target_socket<Bridge> records_{"records"};
  tlm_utils::simple_initiator_socket<Bridge> predictions_{"predictions"};

  models::Task task_;
  std::uint64_t trial_ = 0;
  std::uint64_t entered_ = 0;  ///< Records of the task.
  std::uint64_t finished_ = 0;
  sc_core::sc_time finished_at_;
  faultsim::FlipCounts flips_;

  models::Cycles edge_ = 0;      ///< Where the next cycle starts.
  models::Cycles patience_ = 0;  ///< Far more cycles than a query takes.
  models::Cycles quiet_cycles_ = 0;
  std::optional<Offer> offer_;
  BitString beat_;
  bool is_delivering_ = false;
  std::optional<models::Cycles> taken_at_;  ///< The edge at which the prediction is taken.
  sc_core::sc_event offered_, entered_event_, predicted_, progress_;
};

}  // namespace hdsim::rtl

#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <utility>

#include <tlm_utils/simple_initiator_socket.h>

#include "faultsim/guard.hpp"
#include "models/memory/sram.hpp"
#include "rtl/images.hpp"
#include "rtl/ledger.hpp"
#include "rtl/verilated.hpp"

namespace hdsim::rtl {

/// The platform's associative memory, with its faults, behind the plain ports of `hdsim_top`.
class ClassBanks : public sc_core::sc_module {
 public:
  models::Sram memory;

  ClassBanks(const sc_core::sc_module_name& name, const models::Blocks& blocks, const Model& model);

  /// Stores a class's packed words from `time` on, and returns when that is done.
  sc_core::sc_time write(std::size_t index, std::span<const std::uint8_t> words,
                         const sc_core::sc_time& time);

  /// Shows the rows that are due in the cycle from `edge`.
  void drive(models::Cycles edge);
  /// Takes the reads of that cycle, which belong to `query`.
  void sample(models::Cycles edge, std::uint64_t query);

  /// Ends a query, and returns what became of its flips. Only the RTL's guard acts on them; the
  /// library's, which knows the truth, tells them apart. Throws std::logic_error unless every row
  /// was read once.
  faultsim::FlipCounts finish_query();

 private:
  struct Rows {
    BitString data;
    BitString flags;
  };

  void fetch(models::Cycles edge, std::uint64_t query, std::size_t index);

  models::SramConfig config_;
  models::SramPlan plan_;
  faultsim::Guard guard_;
  Ledger guard_ledger_;
  tlm_utils::simple_initiator_socket<ClassBanks> socket_{"socket"};
  models::ClassPort port_{socket_, plan_.layout.stored_bytes()};
  Port read_, address_, data_, flags_, stored_norms_;

  ClassRows layout_;
  BitString norms_;
  Rows class_;  ///< The one being read.
  Rows shown_;  ///< What the banks show once all reads so far are through.
  std::deque<std::pair<models::Cycles, Rows>> due_;
  std::uint64_t rows_read_ = 0;
  faultsim::FlipCounts flips_;
};

}  // namespace hdsim::rtl

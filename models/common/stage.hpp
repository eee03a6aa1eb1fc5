#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_initiator_socket.h>

#include "models/common/config.hpp"
#include "models/common/local_time.hpp"
#include "models/common/stream_fifo.hpp"

namespace hdsim::models {

/// A stage of a pipeline: a thread that works on each record written to `input`, and writes what it
/// makes of it to `output` under the same address.
class Stage : public Module {
 public:
  tlm::tlm_target_socket<> input{"input"};
  tlm_utils::simple_initiator_socket<Stage> output{"output"};

  /// Announces records that may come from `start` on. Until then the stage is idle, not starved.
  void expect(std::uint64_t records, const sc_core::sc_time& start);
  /// Suspends the calling thread until every record that has come or was announced is done. Returns
  /// the stage's own time, which may be ahead of the kernel's or behind it.
  sc_core::sc_time await_idle();

 protected:
  /// A record has at least `record_bytes`. With `beats`, it enters the FIFO in so many, and is
  /// copied from there to the stage's own registers.
  Stage(const sc_core::sc_module_name& name, double clock_mhz, std::size_t fifo_depth,
        std::size_t record_bytes, Cycles beats = 0);

  /// Works on one record. Unless it was copied, it keeps its slot and stays valid until `release`.
  virtual void process(std::span<const std::uint8_t> record) = 0;
  void release();
  /// Passes on a record, blocked until there is room for it.
  void send(std::span<const std::uint8_t> record) { send(record, tag_); }
  void send(std::span<const std::uint8_t> record, std::uint64_t tag);
  /// Passes on a record that took the last `cycles`, which could start only when it had room.
  void stream(std::span<const std::uint8_t> record, Cycles cycles);
  void send_prediction(Prediction prediction);

  /// The stage's time, once the kernel has reached it. Use it for the associative memory, whose
  /// supply may change until then.
  [[nodiscard]] sc_core::sc_time time_in_step() const {
    time_.synchronise();
    return time_.now();
  }

  LocalTime time_{*this};

 private:
  SC_HAS_PROCESS(Stage);

  void run();

  StreamFifo fifo_;
  std::optional<Packet> registers_;
  std::uint64_t tag_ = 0;  ///< Of the record in hand.
  std::uint64_t expected_ = 0;
  std::uint64_t done_ = 0;
  sc_core::sc_event progress_;
  tlm::tlm_generic_payload payload_;
};

}  // namespace hdsim::models

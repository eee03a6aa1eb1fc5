#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_initiator_socket.h>

#include "models/bus/burst_port.hpp"
#include "models/bus/config.hpp"
#include "models/common/local_time.hpp"

namespace hdsim::models {

/// A record for a `DmaReader` to fetch.
struct Fetch {
  std::uint64_t address = 0;
  std::uint64_t bytes = 0;  ///< At least one.
  std::uint64_t tag = 0;    ///< The address of the write that delivers it.
};

/// A DMA channel from memory to a stream. It reads ahead with several bursts in flight, and
/// delivers each record, in order, as one blocking write.
class DmaReader : public Module {
 public:
  tlm::tlm_initiator_socket<> memory{"memory"};
  tlm_utils::simple_initiator_socket<DmaReader> stream{"stream"};

  DmaReader(const sc_core::sc_module_name& name, const Clock& clock, const DmaConfig& config,
            std::uint64_t bus_bits = InterconnectConfig().width_bits);

  /// Describes record `index` of a job. It is asked once for each, in order, with the time at which
  /// the record gets its first slot.
  using Records = std::function<Fetch(std::uint64_t index, const sc_core::sc_time& time)>;

  /// Queues a job of `count` records that begins at `time`, and returns at once. Reading ahead goes
  /// on from one job into the next.
  void start(std::uint64_t count, Records records, const sc_core::sc_time& time);

  /// The bursts so far that got an error response. Their data is delivered as zeros, so that the
  /// pipeline drains.
  [[nodiscard]] std::uint64_t errors() const { return errors_; }

 private:
  SC_HAS_PROCESS(DmaReader);

  struct Job {
    std::uint64_t count;
    Records records;
    sc_core::sc_time time;
    std::uint64_t next = 0;
  };
  struct Record {
    Fetch fetch;
    sc_core::sc_time begun_at;
  };

  /// Gives each free slot the next burst. It never waits.
  void fill_slots();
  void run();
  void receive_burst();

  DmaConfig config_;
  std::uint64_t bus_bits_;
  PayloadPool pool_;
  BurstPort port_{"port", memory};
  LocalTime time_{*this};
  std::deque<Job> jobs_;
  sc_core::sc_event started_;
  std::deque<sc_core::sc_time> free_slots_;  ///< When each became free.
  std::deque<Record> undelivered_;
  std::uint64_t unrequested_bytes_ = 0;  ///< Of the newest undelivered record.
  std::vector<std::uint8_t> record_;     ///< What has arrived of the oldest undelivered record.
  tlm::tlm_generic_payload delivery_;
  std::uint64_t errors_ = 0;
  std::uint64_t& addresses_;
  std::uint64_t& buffered_bytes_;
};

}  // namespace hdsim::models

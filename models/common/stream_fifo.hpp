#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_target_socket.h>

#include "models/common/local_time.hpp"

namespace hdsim::models {

/// One item of a stream.
struct Packet {
  std::uint64_t tag = 0;  ///< The address of the write that brought it, such as a sample's index.
  std::vector<std::uint8_t> bytes;
};

/// The bounded input queue of a pipeline stage, for one producer and one consumer. A write to
/// `socket` adds a packet, and lasts until there is a slot for it.
///
/// Each slot remembers when it was filled and when it was freed. Both sides can therefore run ahead
/// of the kernel and still stall exactly as they would in lockstep.
class StreamFifo : public sc_core::sc_module {
 public:
  tlm_utils::simple_target_socket<StreamFifo> socket{"socket"};

  /// A packet of fewer than `least_bytes` is refused.
  StreamFifo(const sc_core::sc_module_name& name, std::size_t depth, std::size_t least_bytes = 0);

  /// The packets that have come so far.
  [[nodiscard]] std::uint64_t pushed() const { return pushed_; }
  /// The oldest packet. The consumer is starved until it has arrived.
  const Packet& front(LocalTime& consumer);
  /// Frees the oldest packet's slot at the consumer's time.
  void pop(const LocalTime& consumer);

 private:
  struct Slot {
    Packet packet;
    sc_core::sc_time changed_at;  ///< When it was last filled or freed.
  };

  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);

  std::vector<Slot> slots_;
  std::size_t least_bytes_;
  std::uint64_t pushed_ = 0;
  std::uint64_t popped_ = 0;
  sc_core::sc_event filled_;
  sc_core::sc_event freed_;
};

}  // namespace hdsim::models

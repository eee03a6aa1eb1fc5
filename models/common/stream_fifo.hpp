#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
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

/// Says that the producer has no room to keep a packet, and so can begin it only once it has a
/// slot. It is an ignorable extension.
struct Streamed : tlm::tlm_extension<Streamed> {
  explicit Streamed(const Clock& own_clock) : clock(own_clock) {}

  Clock clock;
  Cycles cycles = 0;  ///< From then to its last beat.

  [[nodiscard]] tlm_extension_base* clone() const override { return new Streamed(*this); }
  void copy_from(const tlm_extension_base& other) override {
    *this = static_cast<const Streamed&>(other);
  }
};

/// The bounded input queue of a pipeline stage, for one producer and one consumer. A write to
/// `socket` adds a packet, and lasts until there is a slot for it.
///
/// Each slot remembers when it was filled and when it was freed. Both sides can therefore run ahead
/// of the kernel and still stall exactly as they would in lockstep.
class StreamFifo : public sc_core::sc_module {
 public:
  tlm_utils::simple_target_socket<StreamFifo> socket{"socket"};

  /// How long a packet takes to enter, unless it is `Streamed`.
  struct Crossing {
    Clock clock;
    Cycles beats;
  };

  /// A packet of fewer than `least_bytes` is refused.
  StreamFifo(const sc_core::sc_module_name& name, std::size_t depth, std::size_t least_bytes = 0,
             std::optional<Crossing> crossing = {});

  /// The packets that have come so far.
  [[nodiscard]] std::uint64_t pushed() const { return pushed_; }
  /// The oldest packet. The consumer is starved until it has arrived.
  const Packet& front(LocalTime& consumer);
  /// Copies it out at a beat a cycle, each no sooner than the cycle after it came, and frees its
  /// slot. There must be a `Crossing`.
  void copy_out(LocalTime& consumer, Packet& packet);
  /// Frees the oldest packet's slot at the consumer's time.
  void pop(const LocalTime& consumer);

 private:
  struct Slot {
    Packet packet;
    sc_core::sc_time changed_at;  ///< When it was last filled or freed.
  };

  Slot& oldest();
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);

  std::vector<Slot> slots_;
  std::size_t least_bytes_;
  std::optional<Crossing> crossing_;
  sc_core::sc_time entered_at_;  ///< Of the last packet.
  std::uint64_t pushed_ = 0;
  std::uint64_t popped_ = 0;
  sc_core::sc_event filled_;
  sc_core::sc_event freed_;
};

}  // namespace hdsim::models

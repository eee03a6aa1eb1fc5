#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <systemc>
#include <tlm>

#include "core/integers.hpp"
#include "models/common/clock.hpp"

namespace hdsim::models {

/// What comes back beside the words of one class of a burst.
struct ClassSignals {
  // From the memory.
  sc_core::sc_time moved_at;          ///< When its last row left the ports.
  std::vector<std::uint8_t> flipped;  ///< The bits that are wrong; empty if none is.
  std::vector<std::uint8_t> stuck;    ///< The cells in which Razor cannot see that; may be empty.
  // From the guard.
  std::vector<std::uint8_t> dropped;  ///< The one-bit words that must not count; may be empty.
  std::optional<UInt128> norm;        ///< With stored norms.
  bool alarm = false;                 ///< It met an error that it could not correct.
};

/// The wires that run beside the data on the way to the associative memory and back. It is an
/// ignorable extension: either side works without it.
struct ClassSideband : tlm::tlm_extension<ClassSideband> {
  // From the initiator.
  Cycles pace = 0;  ///< The fewest cycles in which it can take or give a class.
  /// With the trial, this decides which faults a read meets. Without it they are fresh.
  std::optional<std::uint64_t> query;
  // From the memory.
  std::uint64_t trial = 0;
  Cycles stall = 0;  ///< How much longer than `pace` its ports needed for each class.
  std::vector<ClassSignals> classes;  ///< At least one for each class of the burst.

  [[nodiscard]] tlm_extension_base* clone() const override { return new ClassSideband(*this); }
  void copy_from(const tlm_extension_base& other) override {
    *this = static_cast<const ClassSideband&>(other);
  }
};

/// The classes that a transaction touches.
struct ClassBurst {
  std::size_t first = 0;
  std::size_t count = 0;
  std::size_t offset = 0;  ///< Of its first byte in the first class.

  /// The payload's sideband or else `spare`, with room for these classes.
  [[nodiscard]] ClassSideband& sideband(const tlm::tlm_generic_payload& payload,
                                        ClassSideband& spare) const;
};

/// For a target whose `classes` each take `class_bytes`, from address 0. Sets the response, and
/// gives the burst if there is one to carry out.
[[nodiscard]] std::optional<ClassBurst> accept_burst(tlm::tlm_generic_payload& payload,
                                                     std::size_t classes, std::size_t class_bytes);

/// An initiator's payload for moving classes, with a buffer for one.
class ClassPort {
 public:
  ClassPort(tlm::tlm_initiator_socket<>& socket, std::size_t class_bytes);

  /// The packed words last read, or to be written.
  [[nodiscard]] std::span<std::uint8_t> words() { return words_; }
  [[nodiscard]] ClassSideband& sideband() { return *sideband_; }

  /// These start no earlier than `time`, and return the time at which the last word has moved.
  sc_core::sc_time read(std::size_t index, const sc_core::sc_time& time) {
    return read(index, words_, time);
  }
  sc_core::sc_time write(std::size_t index, const sc_core::sc_time& time);
  /// Fills `classes`, in place of `words`, with one burst from the class `first` on.
  sc_core::sc_time read(std::size_t first, std::span<std::uint8_t> classes,
                        const sc_core::sc_time& time);

 private:
  sc_core::sc_time transport(const sc_core::sc_time& time);

  tlm::tlm_initiator_socket<>& socket_;
  std::vector<std::uint8_t> words_;
  tlm::tlm_generic_payload payload_;
  ClassSideband* sideband_;  ///< The payload owns it.
};

}  // namespace hdsim::models

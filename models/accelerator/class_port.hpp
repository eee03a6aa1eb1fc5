#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <systemc>
#include <tlm>

#include "faultsim/layout.hpp"
#include "models/common/clock.hpp"

namespace hdsim::models {

/// The wires that run beside the data on the way to the associative memory and back.
struct ClassSideband : tlm::tlm_extension<ClassSideband> {
  // From the initiator.
  Cycles pace = 0;           ///< The fewest cycles in which it can take or give the class.
  faultsim::ClassRead read;  ///< Which faults a read meets. The memory adds the trial and class.
  // From the memory.
  Cycles stall = 0;                       ///< How much longer than `pace` its ports needed.
  std::span<const std::uint8_t> flipped;  ///< What Razor's shadow latches see.
  // From the guard.
  std::span<const std::uint8_t> dropped;  ///< The one-bit words that must not count.
  std::optional<UInt128> norm;            ///< With stored norms.

  [[nodiscard]] tlm_extension_base* clone() const override { return new ClassSideband(*this); }
  void copy_from(const tlm_extension_base& other) override {
    *this = static_cast<const ClassSideband&>(other);
  }
};

/// The associative memory is addressed by class. Returns the one that `payload` moves whole, of
/// `classes` that each take `class_bytes`. For anything else, this sets the error response.
[[nodiscard]] std::optional<std::size_t> addressed_class(tlm::tlm_generic_payload& payload,
                                                         std::size_t classes,
                                                         std::size_t class_bytes);

/// An initiator's payload and buffer for moving one class at a time.
class ClassPort {
 public:
  ClassPort(tlm::tlm_initiator_socket<>& socket, std::size_t class_bytes);

  /// The packed words last read, or to be written.
  [[nodiscard]] std::span<std::uint8_t> words() { return words_; }
  [[nodiscard]] ClassSideband& sideband() { return *sideband_; }

  /// These start no earlier than `time`, and return the time at which the last word has moved.
  sc_core::sc_time read(std::size_t index, const sc_core::sc_time& time);
  sc_core::sc_time write(std::size_t index, const sc_core::sc_time& time);

 private:
  sc_core::sc_time transport(const sc_core::sc_time& time);

  tlm::tlm_initiator_socket<>& socket_;
  std::vector<std::uint8_t> words_;
  tlm::tlm_generic_payload payload_;
  ClassSideband* sideband_;  ///< The payload owns it.
};

}  // namespace hdsim::models

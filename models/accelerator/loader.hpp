#pragma once

#include "models/common/stage.hpp"
#include "models/memory/class_port.hpp"

namespace hdsim::models {

/// Moves classes between the stream and the associative memory, at the pace of the stream.
class Loader : public Stage {
 public:
  tlm_utils::simple_initiator_socket<Loader> memory{"memory"};

  Loader(const sc_core::sc_module_name& name, const ModelShape& model, const StreamConfig& stream,
         double clock_mhz);

  /// The class that the next record replaces.
  void seek(std::size_t index) { next_ = index; }
  /// Sends on so many classes from there, as the read numbered `read` finds them. A thread calls
  /// it.
  void save(std::size_t count, std::uint64_t read);
  /// Likewise reads them, and writes back each that the guard could put right.
  void scrub(std::size_t count, std::uint64_t read);

 private:
  void process(std::span<const std::uint8_t> words) override;

  ClassPort port_;
  std::size_t next_ = 0;
};

}  // namespace hdsim::models

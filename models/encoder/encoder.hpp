#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "faultsim/bare_memory.hpp"
#include "models/common/stage.hpp"
#include "models/encoder/encoder_plan.hpp"

namespace hdsim::models {

/// Turns a record's features into a packed hypervector, and passes on whatever follows them. Its
/// config may hold any kind of encoder.
class Encoder : public Stage {
 public:
  /// How the records from now on are treated.
  struct Mode {
    std::uint64_t next_query = 0;  ///< Its number, which selects its faults.
    /// With a value, they are the pieces of `hdc::ItemMemory::bytes` from this one on.
    std::optional<std::uint64_t> next_piece{};
  };

  explicit Encoder(const sc_core::sc_module_name& name, const EncoderConfig& config = {});

  /// What it computes, with which software can encode a training set alike.
  [[nodiscard]] const hdc::Encoder& function() const { return encoder_; }
  void set_mode(const Mode& mode) { mode_ = mode; }

  /// As for `Sram`, of the tables. They fail only if the config has them `lowered`.
  void set_faults(const faultsim::FaultConfig& faults);
  void set_trial(std::uint64_t trial) { trial_ = trial; }
  /// The bits that were read wrongly since the last call.
  std::uint64_t take_flips() { return std::exchange(flips_, 0); }

 private:
  void process(std::span<const std::uint8_t> sample) override;
  void store_piece(std::span<const std::uint8_t> piece);
  faultsim::ItemStore& items();

  hdc::Encoder encoder_;
  EncoderPlan plan_;
  bool lowered_;
  std::uint64_t seed_;
  Mode mode_;
  std::optional<faultsim::ItemStore> items_;  ///< Only once they can differ from `encoder_`'s.
  std::uint64_t trial_ = 0;
  std::uint64_t flips_ = 0;
  hdc::Hypervectors encoded_;
  std::vector<std::uint8_t> record_;
  Tally samples_{*this, plan_.sample.actions};
  Tally pieces_{*this, plan_.load.actions};
};

}  // namespace hdsim::models

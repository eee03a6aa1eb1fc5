#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "faultsim/bare_memory.hpp"
#include "rtl/images.hpp"
#include "rtl/verilated.hpp"

namespace hdsim::rtl {

/// Serves the encoder's tables to `hdsim_top`, and flips bits in them and in the stored query.
class QuerySites {
 public:
  QuerySites(const models::Blocks& blocks, const Model& model);

  void set_faults(const faultsim::FaultConfig& faults);
  std::uint64_t take_flips() { return std::exchange(flips_, 0); }

  /// Draws the faults of the next sample to enter.
  void expect(std::uint64_t trial, std::uint64_t query, std::span<const std::uint8_t> sample);
  /// Takes the reads of a cycle; then shows what they give.
  void sample();
  void drive();

 private:
  /// A port that shows a row from the cycle after its read.
  struct RowPort {
    Port read;
    Port data;
    BitString row;
    bool is_fresh = false;

    void load(const BitString& rows, std::size_t address);
  };

  [[nodiscard]] std::shared_ptr<const EncoderTables> tables_of(std::uint64_t trial,
                                                               std::uint64_t query);

  std::optional<models::EncoderConfig> encoder_;
  std::optional<faultsim::ItemStore> items_;
  std::optional<faultsim::QueryStore> store_;  ///< If it is lowered.
  hdc::Hypervectors query_;
  std::size_t query_beats_;
  std::uint64_t flips_ = 0;

  std::shared_ptr<const EncoderTables> clean_tables_;
  std::shared_ptr<const EncoderTables> tables_;                   ///< Of the sample being encoded,
  std::deque<std::shared_ptr<const EncoderTables>> next_tables_;  ///< and of those that wait.
  std::deque<BitString> query_flips_;
  std::size_t query_beat_ = 0;

  Port item_address_, side_address_, offset_address_;
  RowPort item_port_, side_port_, offset_port_, flips_port_;
};

}  // namespace hdsim::rtl

#pragma once

#include <cstdint>
#include <string>

#include "core/named.hpp"

namespace hdsim::models {

enum class DdrPolicy { FirstReady, InOrder };

constexpr auto names(DdrPolicy) { return in_order<DdrPolicy>("fr-fcfs", "fcfs"); }

/// JEDEC's timing parameters, in cycles of the DDR clock.
struct DdrTiming {
  std::uint64_t cl = 0;    ///< Read to data.
  std::uint64_t cwl = 0;   ///< Write to data.
  std::uint64_t rcd = 0;   ///< Activate to read or write.
  std::uint64_t rp = 0;    ///< Precharge to activate.
  std::uint64_t ras = 0;   ///< Activate to precharge.
  std::uint64_t rtp = 0;   ///< Read to precharge.
  std::uint64_t wr = 0;    ///< End of write data to precharge.
  std::uint64_t wtr = 0;   ///< End of write data to read.
  std::uint64_t ccd = 0;   ///< Read to read, or write to write.
  std::uint64_t rrd = 0;   ///< Activate to activate in another bank.
  std::uint64_t faw = 0;   ///< The window that holds at most four activates.
  std::uint64_t rfc = 0;   ///< Refresh to activate.
  std::uint64_t refi = 0;  ///< Refresh to refresh.
};

/// One rank of DDR3 and its controller.
struct DdrConfig {
  /// DDR3 moves eight beats a burst, two a cycle.
  static constexpr std::uint64_t burst_cycles = 4;
  static constexpr std::uint64_t max_banks = 64;

  double clock_mhz = 0;
  std::uint64_t bus_bits = 0;
  std::uint64_t banks = 0;
  std::uint64_t rows = 0;  ///< In a bank.
  std::uint64_t row_bytes = 0;
  std::uint64_t queue_depth = 0;        ///< The transactions that the controller holds.
  std::uint64_t controller_cycles = 0;  ///< From a request's arrival to its first command.
  DdrPolicy scheduler = DdrPolicy::FirstReady;
  DdrTiming timing;

  /// Eight beats of `bus_bits` bits.
  [[nodiscard]] std::uint64_t burst_bytes() const { return bus_bits; }
  [[nodiscard]] std::uint64_t capacity_bytes() const { return banks * rows * row_bytes; }
  /// The fraction of the time spent refreshing.
  [[nodiscard]] double refresh_duty() const {
    return static_cast<double>(timing.rfc) / static_cast<double>(timing.refi);
  }
};

/// Why the values cannot describe a working memory; empty if they can.
[[nodiscard]] std::string flaw_in(const DdrConfig& config);

}  // namespace hdsim::models

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/action.hpp"
#include "energy/technology.hpp"

namespace hdsim::energy {

/// What a design occupies. An FPGA has no areas, and an ASIC no counts.
struct Resources {
  std::uint64_t luts = 0;
  std::uint64_t flip_flops = 0;
  std::uint64_t bram36 = 0;
  std::uint64_t dsps = 0;
  double logic_mm2 = 0;  ///< All standard cells.
  double sram_mm2 = 0;

  [[nodiscard]] double area_mm2() const { return logic_mm2 + sram_mm2; }
};

[[nodiscard]] Resources estimate_resources(const Technology& technology,
                                           std::span<const Part> parts);

/// A line such as "needs 512 BRAM36, the device has 445" for each resource that runs out.
[[nodiscard]] std::vector<std::string> shortfalls(const Technology& technology,
                                                  const Resources& needed);

}  // namespace hdsim::energy

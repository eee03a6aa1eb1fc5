#pragma once

#include <filesystem>
#include <vector>

#include "energy/technology.hpp"
#include "gates/liberty/liberty.hpp"

namespace hdsim::gates {

struct Macro {
  double rows;
  double row_bits;
  double read_j;
  double write_j;
  double area_m2;
  double leakage_w;
};

/// The memories of a library, which must be at this supply. Throws InputError if it has none.
[[nodiscard]] std::vector<Macro> macros_of(const Liberty& liberty, double supply_v);
/// The same of a file, or of each `.lib` in an archive.
[[nodiscard]] std::vector<Macro> read_macros(const std::filesystem::path& file, double supply_v);

/// Memories of 16 to 1,024 rows from a technology's flip-flops and selectors, read in order.
[[nodiscard]] std::vector<Macro> flip_flop_macros(const energy::Technology& technology);

/// Sets the SRAM's laws, area and leakage. What the macros leave open keeps its value.
void fit_sram(const std::vector<Macro>& macros, energy::Asic& asic);

}  // namespace hdsim::gates

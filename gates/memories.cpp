#include "gates/memories.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

#include <fmt/format.h>

#include "energy/banks.hpp"
#include "formats/input_file.hpp"

namespace hdsim::gates {
namespace {

/// The energies of the first clock pin's cycles that access the array, from the least.
std::vector<double> access_energies_j(const Liberty& liberty, const Statement& cell) {
  std::map<std::string_view, double> states;
  for (const Statement* pin : cell.all("pin")) {
    if ((*pin)["clock"] != "true" || !states.empty()) {
      continue;
    }
    for (const Statement* power : pin->all("internal_power")) {
      states[(*power)["when"]] +=
          liberty.energy_j(*power, true).at(0, 0) + liberty.energy_j(*power, false).at(0, 0);
    }
  }
  std::vector<double> energies_j;
  energies_j.reserve(states.size());
  for (const auto& [when, energy_j] : states) {
    energies_j.push_back(energy_j);
  }
  std::ranges::sort(energies_j);
  const double most_idle_j = energies_j.empty() ? 0 : std::max(energies_j.back() / 4, 0.0);
  std::erase_if(energies_j, [&](double energy_j) { return energy_j <= most_idle_j; });
  return energies_j;
}

/// A figure of each macro over what a law gives it, as a constant factor and an error.
struct Agreement {
  double factor = 0;
  double error = 0;  ///< The sum of the squares of the logarithms that remain.
};

template <typename Ratio>
Agreement agreement(const std::vector<Macro>& macros, const Ratio& ratio) {
  double sum = 0;
  double squares = 0;
  for (const Macro& macro : macros) {
    const double logarithm = std::log(ratio(macro));
    sum += logarithm;
    squares += logarithm * logarithm;
  }
  const double mean = sum / static_cast<double>(macros.size());
  return {std::exp(mean), squares - mean * sum};
}

/// So slight that it decides only what the macros leave open.
double pull(double value, double earlier) { return 1e-7 * (value - earlier) * (value - earlier); }

/// Least squares on the logarithms, over the hundredths of the floor and of the size's exponent.
void fit(const std::vector<Macro>& macros, double Macro::*energy_j, energy::SramAccess& law) {
  const energy::SramAccess earlier = law;
  double least_error = HUGE_VAL;
  for (int floor = 0; floor < 100; ++floor) {
    for (int size = 0; size <= 200; ++size) {
      energy::SramAccess trial{1, size / 100.0, 0, floor / 100.0};
      const auto with_width = [&](double exponent) {
        trial.width_exponent = exponent;
        Agreement found = agreement(macros, [&](const Macro& macro) {
          return macro.*energy_j * 1e12 / trial.pj(macro.rows, macro.row_bits);
        });
        found.error += pull(trial.floor_share, earlier.floor_share) +
                       pull(trial.size_exponent, earlier.size_exponent) +
                       pull(exponent, earlier.width_exponent);
        return found;
      };
      // The error is a parabola in the width's exponent.
      const double below = with_width(-1).error;
      const double above = with_width(1).error;
      const double lowest = (below - above) / (2 * (below + above - 2 * with_width(0).error));
      if (const Agreement best = with_width(std::clamp(lowest, -2.0, 2.0));
          best.error < least_error) {
        least_error = best.error;
        law = trial;
        law.reference_pj = best.factor;
      }
    }
  }
}

void fit_area(const std::vector<Macro>& macros, energy::Asic& asic) {
  constexpr int most_rows = 1000;
  const double earlier_rows = asic.sram_periphery_rows;
  double least_error = HUGE_VAL;
  for (int rows = 0; rows <= most_rows; ++rows) {
    Agreement found = agreement(macros, [&](const Macro& macro) {
      return macro.area_m2 * 1e12 / ((macro.rows + rows) * macro.row_bits);
    });
    found.error += pull(rows / 100.0, earlier_rows / 100);
    if (found.error < least_error) {
      least_error = found.error;
      asic.sram_periphery_rows = rows;
      asic.sram_um2_per_bit = found.factor;
    }
  }
}

}  // namespace

std::vector<Macro> macros_of(const Liberty& liberty, double supply_v) {
  if (std::abs(liberty.supply_v() - supply_v) > supply_v / 100) {
    liberty.refuse(liberty.root(),
                   fmt::format("the memory is at {} V, and the first library at {} V",
                               liberty.supply_v(), supply_v));
  }
  std::vector<Macro> macros;
  for (const Statement* cell : liberty.root().all("cell")) {
    const Statement* memory = cell->find("memory");
    if (memory == nullptr) {
      continue;
    }
    const std::vector<double> accesses_j = access_energies_j(liberty, *cell);
    if (accesses_j.empty()) {
      liberty.refuse(*cell, fmt::format("the clock of {} has no internal_power", cell->value()));
    }
    const double address_bits = liberty.number(*memory, "address_width", 0);
    const double row_bits = liberty.number(*memory, "word_width", 0);
    if (address_bits < 1 || address_bits > 40 || row_bits < 1 || liberty.area_m2(*cell) == 0) {
      liberty.refuse(*memory, "a memory needs an address_width, a word_width and an area");
    }
    // Liberty does not say which state is which. A write swings the bit lines further than a read.
    macros.push_back({std::exp2(address_bits), row_bits, accesses_j.front(),
                      accesses_j[accesses_j.size() / 2], liberty.area_m2(*cell),
                      liberty.leakage_w(*cell)});
  }
  if (macros.empty()) {
    liberty.refuse(liberty.root(), "the library has no cell with a memory group");
  }
  return macros;
}

std::vector<Macro> read_macros(const std::filesystem::path& file, double supply_v) {
  std::vector<Macro> macros;
  for (const std::string& member : list_members(file)) {
    if (member.find(".lib") != std::string::npos) {
      const std::vector<Macro> more = macros_of(Liberty::read(file / member), supply_v);
      macros.insert(macros.end(), more.begin(), more.end());
    }
  }
  return macros.empty() ? macros_of(Liberty::read(file), supply_v) : macros;
}

std::vector<Macro> flip_flop_macros(const energy::Technology& technology) {
  const energy::Asic& asic = technology.asic;
  constexpr energy::Cells cells = energy::Cells::FlipFlop;
  std::vector<Macro> macros;
  for (const std::uint64_t rows : {16U, 128U, 1024U}) {
    for (const std::uint64_t bits : {16U, 64U, 256U}) {
      const Action read = actions::memory_read(bits, rows * bits);
      const double area_um2 = bank_um2(asic, read, cells);
      macros.push_back(
          {static_cast<double>(rows), static_cast<double>(bits),
           access_pj(technology, read, cells) * 1e-12,
           access_pj(technology, actions::memory_write(bits, rows * bits), cells) * 1e-12,
           area_um2 * 1e-12, area_um2 * 1e-6 * asic.logic_leakage_w_per_mm2});
    }
  }
  return macros;
}

void fit_sram(const std::vector<Macro>& macros, energy::Asic& asic) {
  fit(macros, &Macro::read_j, asic.sram_read);
  fit(macros, &Macro::write_j, asic.sram_write);
  fit_area(macros, asic);
  asic.sram_least_rows = std::ranges::min(macros, {}, &Macro::rows).rows;
  double bits = 0;
  double leakage_w = 0;
  for (const Macro& macro : macros) {
    bits += macro.rows * macro.row_bits;
    leakage_w += macro.leakage_w;
  }
  asic.sram_leakage_w_per_mm2 = leakage_w / (bits * asic.sram_um2_per_bit * 1e-6);
}

}  // namespace hdsim::gates

#include "gates/memories.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>

#include <fmt/format.h>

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

/// Least squares on the logarithms, with a slight pull towards the exponents that `law` has.
void fit(const std::vector<Macro>& macros, double Macro::*energy_j, energy::SramAccess& law) {
  using Point = std::array<double, 3>;
  std::vector<Point> points;
  Point mean{};
  for (const Macro& macro : macros) {
    points.push_back(
        {std::log(macro.rows * macro.row_bits / energy::SramAccess::reference_bank_bits),
         std::log(macro.row_bits / energy::SramAccess::reference_port_bits),
         std::log(macro.*energy_j * 1e12)});
    std::ranges::transform(mean, points.back(), mean.begin(), [&](double sum, double value) {
      return sum + value / static_cast<double>(macros.size());
    });
  }
  const auto moment = [&](std::size_t one, std::size_t other) {
    double sum = 0;
    for (const Point& point : points) {
      sum += (point[one] - mean[one]) * (point[other] - mean[other]);
    }
    return sum;
  };
  constexpr double pull = 1e-6;
  const double sizes = moment(0, 0) + pull;
  const double widths = moment(1, 1) + pull;
  const double both = moment(0, 1);
  const double by_size = moment(0, 2) + pull * law.size_exponent;
  const double by_width = moment(1, 2) + pull * law.width_exponent;
  const double determinant = sizes * widths - both * both;
  law.size_exponent = std::clamp((by_size * widths - by_width * both) / determinant, 0.0, 2.0);
  law.width_exponent = std::clamp((by_width * sizes - by_size * both) / determinant, 0.0, 2.0);
  law.reference_pj = std::exp(mean[2] - law.size_exponent * mean[0] - law.width_exponent * mean[1]);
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
  std::vector<Macro> macros;
  for (const double rows : {16, 128, 1024}) {
    for (const double bits : {16, 64, 256}) {
      const double area_um2 = rows * bits * (asic.flip_flop_um2 + asic.cell_um2.select);
      const double read_pj = std::log2(rows) * technology.cell_pj.select + technology.flip_flop_pj;
      const double write_pj = technology.flip_flop_pj + (rows - 1) * technology.flip_flop_input_pj;
      macros.push_back({rows, bits, bits * read_pj * 1e-12, bits * write_pj * 1e-12,
                        area_um2 * 1e-12, area_um2 * 1e-6 * asic.logic_leakage_w_per_mm2});
    }
  }
  return macros;
}

void fit_sram(const std::vector<Macro>& macros, energy::Asic& asic) {
  fit(macros, &Macro::read_j, asic.sram_read);
  fit(macros, &Macro::write_j, asic.sram_write);
  double log_um2 = 0;
  double area_mm2 = 0;
  double leakage_w = 0;
  for (const Macro& macro : macros) {
    log_um2 += std::log(macro.area_m2 * 1e12 / (macro.rows * macro.row_bits));
    area_mm2 += macro.area_m2 * 1e6;
    leakage_w += macro.leakage_w;
  }
  asic.sram_um2_per_bit = std::exp(log_um2 / static_cast<double>(macros.size()));
  asic.sram_leakage_w_per_mm2 = leakage_w / area_mm2;
}

}  // namespace hdsim::gates

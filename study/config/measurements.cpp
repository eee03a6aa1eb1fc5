#include "study/config/measurements.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "core/input_error.hpp"
#include "formats/checksum.hpp"
#include "formats/numeric_table.hpp"
#include "study/keys/point.hpp"

namespace hdsim::study {
namespace {

constexpr std::uint32_t max_map_banks = 1'000'000;

WantedColumn voltage_column() {
  return {.names = {"voltage", "volts", "v", "vdd", "vcc", "vccbram", "supply"},
          .units = {{"V", 1}, {"volt", 1}, {"volts", 1}, {"mV", 1e3}, {"millivolts", 1e3}}};
}

WantedColumn rate_column() {
  return {.names = {"ber", "bit_error_rate", "error_rate", "rate"},
          .units = {{"-", 1},
                    {"1", 1},
                    {"fraction", 1},
                    {"ratio", 1},
                    {"1/bit", 1},
                    {"errors/bit", 1},
                    {"per bit", 1},
                    {"%", 100},
                    {"percent", 100},
                    {"ppm", 1e6},
                    {"ppb", 1e9}}};
}

/// Its lists are in the order of `faultsim::MapEffect`.
WantedColumn effect_column() {
  return {.names = {"effect", "fault_type"},
          .required = false,
          .words = {{"flip", "flipped", "bit flip", "invert", "inverted"},
                    {"stuck-at-0", "stuck-0", "sa0", "stuck at zero"},
                    {"stuck-at-1", "stuck-1", "sa1", "stuck at one"}}};
}

WantedColumn stuck_at_column() {
  return {
      .names = {"stuck_at", "stuck_value"}, .required = false, .words = {{"flip"}, {"0"}, {"1"}}};
}

double checked_voltage(double voltage_v, const Location& where) {
  if (voltage_v <= 0 || voltage_v > max_supply_v) {
    throw InputError(where,
                     fmt::format("the voltage must be in volts, above 0 and up to {}, not {}",
                                 max_supply_v, voltage_v));
  }
  return std::round(voltage_v * 1e6) / 1e6;  // 0.57 is 0.569999993 in single precision.
}

std::uint32_t checked_index(double value, std::uint32_t count, std::string_view column,
                            const Location& where) {
  if (value < 0 || value >= count || value != std::floor(value)) {
    throw InputError(where, fmt::format("{} must be a whole number from 0 to {}, not {}; the keys "
                                        "under platform.memory.fault_bank give a bank's shape",
                                        column, count - 1, value));
  }
  return static_cast<std::uint32_t>(value);
}

/// Cells that all miss half of a bank, by more than chance, were measured on a smaller one. A
/// list that names every row in turn was not measured.
void check_shape(const std::vector<faultsim::MappedFault>& faults, const faultsim::BankConfig& bank,
                 const Location& where) {
  constexpr std::size_t convincing_places = 16;
  std::set<std::pair<std::uint32_t, std::uint32_t>> places;
  faultsim::MappedFault last;
  for (const faultsim::MappedFault& fault : faults) {
    places.emplace(fault.bank, fault.row);
    last = {.bank = fault.bank,
            .row = std::max(last.row, fault.row),
            .bit = std::max(last.bit, fault.bit)};
  }
  // Within the first bank, its number of rows moves no cell.
  if (places.size() >= convincing_places && places.size() < (last.bank + 1UL) * (last.row + 1) &&
      (last.bit < bank.row_bits / 2 || (last.bank > 0 && last.row < bank.rows / 2))) {
    throw InputError(where,
                     fmt::format("the map fills only {} rows of {} bits, in banks of {} by "
                                 "{}; give the shape of its own in platform.memory.fault_bank",
                                 last.row + 1, last.bit + 1, bank.rows, bank.row_bits));
  }
}

}  // namespace

std::vector<faultsim::CurvePoint> read_curve_table(const std::filesystem::path& file) {
  const NumericTable table = read_numeric_table(file, {voltage_column(), rate_column()});
  std::map<double, double> rates;
  for (std::size_t row = 0; row < table.lines.size(); ++row) {
    const Location where{file.string(), table.lines[row]};
    const double voltage_v = checked_voltage(table.columns[0][row], where);
    const double ber = table.columns[1][row];
    if (ber < 0 || ber > 1) {
      throw InputError(where, fmt::format("ber must be a fraction from 0 to 1, not {}", ber));
    }
    if (rates.emplace(voltage_v, ber).first->second != ber) {
      throw InputError(where, fmt::format("{} V already has another rate", voltage_v));
    }
  }
  if (rates.size() < 2) {
    throw InputError({file.string()}, "an error-rate curve needs at least two voltages");
  }
  std::vector<faultsim::CurvePoint> points;
  points.reserve(rates.size());
  for (const auto& [voltage_v, ber] : rates) {
    points.push_back({voltage_v, ber});
  }
  return points;
}

FaultMap read_fault_map(const std::filesystem::path& file, const faultsim::BankConfig& bank,
                        bool is_own_bank) {
  const NumericTable table = read_numeric_table(file, {voltage_column(),
                                                       {{"bank", "bram", "block"}},
                                                       {{"row", "address", "word"}},
                                                       {{"bit", "bit_from_lsb"}, false},
                                                       {{"bit_from_msb"}, false},
                                                       effect_column(),
                                                       stuck_at_column()});
  const bool counts_from_msb = table.columns[3].empty();
  if (counts_from_msb == table.columns[4].empty()) {
    throw InputError({file.string()},
                     "a fault map needs a header with the columns voltage, bank, "
                     "row and one of bit and bit_from_msb");
  }
  const std::vector<double>& effects = table.columns[table.columns[5].empty() ? 6 : 5];

  std::multimap<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, double>,
                faultsim::MappedFault>
      sorted;
  for (std::size_t row = 0; row < table.lines.size(); ++row) {
    const Location where{file.string(), table.lines[row]};
    const std::uint32_t bit =
        checked_index(table.columns[counts_from_msb ? 4 : 3][row], bank.row_bits, "bit", where);
    faultsim::MappedFault fault{
        .voltage_v = checked_voltage(table.columns[0][row], where),
        .bank = checked_index(table.columns[1][row], max_map_banks, "bank", where),
        .row = checked_index(table.columns[2][row], bank.rows, "row", where),
        .bit = counts_from_msb ? bank.row_bits - 1 - bit : bit};
    if (!effects.empty() && effects[row] >= 0) {
      fault.effect = static_cast<faultsim::MapEffect>(effects[row]);
    }
    const std::tuple place(fault.bank, fault.row, fault.bit, fault.voltage_v);
    if (const auto twin = sorted.find(place);
        twin != sorted.end() && twin->second.effect != fault.effect) {
      throw InputError(where, "this cell already has another effect at this voltage");
    }
    sorted.emplace(place, fault);
  }

  std::vector<faultsim::MappedFault> faults;
  std::string cells;
  double lowest_v = max_supply_v;
  for (const auto& [place, fault] : sorted) {
    faults.push_back(fault);
    cells += fmt::format("{} {} {} {}{}\n", fault.voltage_v, fault.bank, fault.row, fault.bit,
                         fault.effect ? name_of(*fault.effect) : "");
    lowest_v = std::min(fault.voltage_v, lowest_v);
  }
  if (!is_own_bank) {
    check_shape(faults, bank, {file.string()});
  }
  return {std::make_shared<const std::vector<faultsim::MappedFault>>(std::move(faults)),
          sha256(cells), lowest_v};
}

}  // namespace hdsim::study

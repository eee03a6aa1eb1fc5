#include "study/config/measurements.hpp"

#include <cmath>
#include <map>

#include <fmt/format.h>

#include "study/keys/point.hpp"

namespace hdsim::study {
namespace {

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

}  // namespace

WantedColumn voltage_column() {
  return {.names = {"voltage", "volts", "v", "vdd", "vcc", "vccbram", "supply"},
          .units = {{"V", 1}, {"volt", 1}, {"volts", 1}, {"mV", 1e3}, {"millivolts", 1e3}}};
}

double checked_voltage(double voltage_v, const Location& where) {
  if (voltage_v <= 0 || voltage_v > max_supply_v) {
    throw InputError(where,
                     fmt::format("the voltage must be in volts, above 0 and up to {}, not {}",
                                 max_supply_v, voltage_v));
  }
  return std::round(voltage_v * 1e6) / 1e6;  // 0.57 is 0.569999993 in single precision.
}

std::vector<faultsim::CurvePoint> read_curve_table(const std::filesystem::path& file) {
  const NumericTable table = read_numeric_table(read_file(file), {voltage_column(), rate_column()});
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

}  // namespace hdsim::study

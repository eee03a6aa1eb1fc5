#pragma once

#include <filesystem>
#include <vector>

#include "core/input_error.hpp"
#include "faultsim/error_curve.hpp"
#include "formats/numeric_table.hpp"

namespace hdsim::study {

/// The supply at which a row of a table was measured.
[[nodiscard]] WantedColumn voltage_column();
/// A value of that column, to the microvolt. Throws InputError if it is no supply.
[[nodiscard]] double checked_voltage(double voltage_v, const Location& where);

/// Reads the columns `voltage` and `ber` of a delimited file. Throws InputError.
[[nodiscard]] std::vector<faultsim::CurvePoint> read_curve_table(const std::filesystem::path& file);

}  // namespace hdsim::study

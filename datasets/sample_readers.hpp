#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "datasets/raw_samples.hpp"
#include "formats/binary/array.hpp"
#include "formats/input_file.hpp"

namespace hdsim::datasets {

/// Gives the columns of a table their roles, once they are known.
using RoleChooser = std::function<ColumnRoles(const Columns&)>;

/// The samples of a table, with no labels unless a column has that role. `label` is the user's name
/// for the column of labels, if any.
[[nodiscard]] RawSamples samples_from_text(const InputFile& file, const std::string& label,
                                           const RoleChooser& choose);
[[nodiscard]] RawSamples samples_from_array(const Array& array, const RoleChooser& choose);

/// The labels in a file of their own. `expected` is their number, which tells whether a list of
/// words begins with a header.
[[nodiscard]] LabelList labels_from_text(const InputFile& file, const std::string& label,
                                         std::size_t expected);
/// Takes a vector, a single row or column, or one-hot rows.
[[nodiscard]] LabelList labels_from_array(const Array& array);

}  // namespace hdsim::datasets

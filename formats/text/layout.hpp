#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "formats/columns.hpp"
#include "formats/text/numbers.hpp"
#include "formats/text/records.hpp"
#include "formats/text/separator.hpp"

namespace hdsim {

/// How a table is laid out in delimited text.
struct Layout {
  char separator = ',';
  DecimalMark decimal_mark = DecimalMark::Unknown;
  Record header;     ///< Its line is 0 if there is none.
  Record subheader;  ///< A row of text right below the header, which may give units.
  std::size_t first_data_line = 0;
  std::vector<std::size_t> title_lines;  ///< Above the data, and neither header nor comment.
  Columns columns;
};

/// Tells titles, header and data apart. `label` is the user's name for a column, if any: it marks
/// a header whose other names are numbers. Throws InputError if there are no records.
[[nodiscard]] Layout find_layout(const Preview& preview, const std::string& file,
                                 const std::string& label);

}  // namespace hdsim

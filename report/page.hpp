#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "formats/table.hpp"

namespace hdsim::report {

struct Axis {
  std::string title;
  /// `%` and `points` show fractions times 100, `s`, `J` and `Hz` take an SI prefix, and any other
  /// unit is shown as it is.
  std::string unit{};
  bool logarithmic = false;
  bool reversed = false;
};

struct ChartPoint {
  double x = 0;  ///< In a chart with categories, an index into them.
  double y = 0;
  /// With both, a line gets a band, and a bar or a marker a whisker.
  std::optional<double> low{};
  std::optional<double> high{};
};

struct Series {
  enum class Mark { Line, Bar, Marker };

  std::string name;
  Mark mark = Mark::Line;
  std::vector<ChartPoint> points{};
  /// The name of an earlier series that this one is compared with, and whose colour it takes.
  std::string overlays{};
};

struct Chart {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series{};
  std::vector<std::string> categories{};  ///< The places along `x`, which bars need.
};

/// A heading, a paragraph, charts side by side and a table. All but the heading may be empty.
struct Section {
  std::string title;
  std::string text{};
  std::vector<Chart> charts{};
  Table table{};
};

/// A document of charts and tables. All its strings are plain text.
struct Page {
  std::string title;
  std::string lead{};  ///< The answer, in a sentence.
  std::string detail{};
  std::vector<Section> sections{};
  std::vector<std::string> remarks{};  ///< Paragraphs after the detail.
};

/// Writes one HTML file that needs no other, and whose bytes depend only on `page`.
void write_page(std::ostream& stream, const Page& page);

}  // namespace hdsim::report

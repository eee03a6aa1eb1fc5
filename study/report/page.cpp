#include "study/report/page.hpp"

#include <ostream>
#include <utility>

#include <nlohmann/json.hpp>

#include "study/report/page_data.hpp"
#include "study/report/page_template.hpp"
#include "study/results/markup.hpp"

namespace hdsim::study::report {
namespace {

constexpr int page_format = 1;

nlohmann::json cell_data(const Cell& cell) {
  return std::visit(
      []<typename T>(const T& value) -> nlohmann::json {
        if constexpr (std::is_same_v<T, std::monostate>) {
          return nullptr;
        } else {
          return value;
        }
      },
      cell);
}

template <typename Item, typename Convert>
nlohmann::json list_data(const std::vector<Item>& items, Convert convert) {
  nlohmann::json list = nlohmann::json::array();
  for (const Item& item : items) {
    list.push_back(convert(item));
  }
  return list;
}

nlohmann::json axis_data(const Axis& axis) {
  return {{"title", axis.title},
          {"unit", axis.unit},
          {"logarithmic", axis.logarithmic},
          {"reversed", axis.reversed}};
}

nlohmann::json chart_point_data(const ChartPoint& point) {
  return {{"x", point.x},
          {"y", point.y},
          {"low", cell_data(to_cell(point.low))},
          {"high", cell_data(to_cell(point.high))}};
}

std::string_view mark_name(Series::Mark mark) {
  switch (mark) {
    case Series::Mark::Line:
      return "line";
    case Series::Mark::Bar:
      return "bar";
    case Series::Mark::Marker:
      break;
  }
  return "marker";
}

nlohmann::json series_data(const Series& series) {
  return {{"name", series.name},
          {"mark", mark_name(series.mark)},
          {"points", list_data(series.points, chart_point_data)},
          {"overlays", series.overlays}};
}

nlohmann::json chart_data(const Chart& chart) {
  return {{"title", chart.title},
          {"x", axis_data(chart.x)},
          {"y", axis_data(chart.y)},
          {"series", list_data(chart.series, series_data)},
          {"categories", chart.categories}};
}

nlohmann::json section_data(const Section& section) {
  return {{"title", section.title},
          {"text", section.text},
          {"charts", list_data(section.charts, chart_data)},
          {"table", table_data(section.table)}};
}

/// JSON that can stand inside a script element, which only a `<` could end.
std::string script_text(const nlohmann::json& data) {
  std::string text;
  for (const char letter : data.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
    if (letter == '<') {
      text += "\\u003c";
    } else {
      text += letter;
    }
  }
  return text;
}

}  // namespace

nlohmann::json table_data(const Table& table) {
  const auto row_data = [](const Row& row) { return list_data(row, cell_data); };
  return {{"columns", table.columns}, {"rows", list_data(table.rows, row_data)}};
}

void write_page(std::ostream& stream, const Page& page, nlohmann::json study) {
  nlohmann::json data{{"format", page_format},
                      {"sections", list_data(page.sections, section_data)}};
  data["study"] = std::move(study);

  // In the template's order. One pass, so that no text is ever taken for a slot.
  const std::pair<std::string_view, std::string> slots[] = {
      {"<!--title-->", escape_markup(page.title)},
      {"<!--title-->", escape_markup(page.title)},
      {"<!--lead-->", escape_markup(page.lead)},
      {"<!--detail-->", escape_markup(page.detail)},
      {"<!--data-->", script_text(data)}};
  std::string_view rest = page_template();
  for (const auto& [slot, text] : slots) {
    const std::size_t start = rest.find(slot);
    stream << rest.substr(0, start) << text;
    rest = rest.substr(start).substr(slot.size());
  }
  stream << rest;
}

void write_page(std::ostream& stream, const Page& page) { write_page(stream, page, nullptr); }

}  // namespace hdsim::study::report

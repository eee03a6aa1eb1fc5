#include "report/page.hpp"

#include <ostream>
#include <utility>

#include <nlohmann/json.hpp>

#include "formats/display.hpp"
#include "report/page_data.hpp"

namespace hdsim::report {

NLOHMANN_JSON_SERIALIZE_ENUM(Series::Mark, {{Series::Mark::Line, "line"},
                                            {Series::Mark::Bar, "bar"},
                                            {Series::Mark::Marker, "marker"}})
HDSIM_JSON(Axis, title, unit, logarithmic, reversed)
HDSIM_JSON(ChartPoint, x, y, low, high)
HDSIM_JSON(Series, name, mark, points, overlays)
HDSIM_JSON(Chart, title, x, y, series, categories)

void to_json(nlohmann::json& data, const Section& section) {
  data = {{"title", section.title},
          {"text", section.text},
          {"charts", section.charts},
          {"table", section.table}};
}

namespace {

constexpr int page_format = 1;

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

void write_page(std::ostream& stream, const Page& page, nlohmann::json study) {
  nlohmann::json data{{"format", page_format}, {"sections", page.sections}};
  data["study"] = std::move(study);

  std::string remarks;
  for (const std::string& remark : page.remarks) {
    remarks += "<li>" + escape_markup(remark) + "</li>";
  }
  // In the template's order. One pass, so that no text is ever taken for a slot.
  const std::pair<std::string_view, std::string> slots[] = {
      {"<!--title-->", escape_markup(page.title)},
      {"<!--title-->", escape_markup(page.title)},
      {"<!--lead-->", escape_markup(page.lead)},
      {"<!--detail-->", escape_markup(page.detail)},
      {"<!--remarks-->", remarks},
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

}  // namespace hdsim::report

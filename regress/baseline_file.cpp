#include "regress/baseline_file.hpp"

#include <algorithm>
#include <set>
#include <sstream>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/text/strings.hpp"
#include "os/files.hpp"

namespace hdsim::regress {
namespace {

constexpr const char* format_key = "hdsim_baseline";

/// Refuses what an edit or a merge of branches leaves behind, with its line.
nlohmann::json parse_json(const std::string& text, const std::filesystem::path& file) {
  using Event = nlohmann::json::parse_event_t;
  std::istringstream stream(text);
  const auto refuse = [&](const std::string& cause) {
    // The parser is a character past a number.
    const std::streamoff read = std::max<std::streamoff>(
        std::streamoff(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)) - 1, 0);
    const auto line = 1 + std::count(text.begin(), text.begin() + read, '\n');
    return InputError({file, static_cast<std::size_t>(line)},
                      cause + "; correct it, or record the baseline again with --update");
  };
  std::vector<std::string> path;
  std::set<std::vector<std::string>> seen;
  const auto check = [&](int depth, Event event, const nlohmann::json& item) {
    if (event == Event::key) {
      path.resize(static_cast<std::size_t>(depth));
      path.back() = item;
      if (!seen.insert(path).second) {
        throw refuse(in_quotes(path.back()) + " is given twice");
      }
    } else if (depth > 1 && !path.empty() && path.front() == "points" &&
               (depth == 2 ? event != Event::object_start && event != Event::object_end
                           : !item.is_number() &&
                                 !(item.is_string() && path.back() == "predictions_hash"))) {
      throw refuse(in_quotes(path.back()) +
                   (depth == 2 ? " is not a map of figures" : " is not a number"));
    }
    return true;
  };
  try {
    return nlohmann::json::parse(stream, check);
  } catch (const nlohmann::json::exception&) {
    throw refuse(
        "the JSON is broken here or just above, as by a comma, a quote or a conflict's marks");
  }
}

TimingBaseline from_json(const nlohmann::json& document, const std::filesystem::path& file) try {
  TimingBaseline baseline{document.at(format_key)};
  if (baseline.format < 1 || baseline.format > baseline_format) {
    throw InputError({file},
                     fmt::format("this baseline has format {}; this hdsim reads up to format {}",
                                 baseline.format, baseline_format));
  }
  baseline.study = document.value("study", "");
  baseline.settings = document.value("settings", Settings());
  for (const auto& [point, figures] :
       document.at("points").get_ref<const nlohmann::json::object_t&>()) {
    TimingFigures& own = baseline.points[point];
    for (const auto& [name, value] : figures.items()) {
      own[name] = value.is_string() ? Cell(value.get<std::string>()) : Cell(value.get<double>());
    }
  }
  return baseline;
} catch (const nlohmann::json::exception&) {
  throw InputError({file}, fmt::format("this is not an hdsim baseline, which has a number {}, a "
                                       "map of points, and its settings as text",
                                       format_key));
}

}  // namespace

TimingBaseline read_baseline(const std::filesystem::path& file) {
  const std::string text = read_text(file);
  if (text.empty()) {
    throw InputError({file}, "cannot read this baseline; --update records one");
  }
  return from_json(parse_json(text, file), file);
}

std::optional<TimingBaseline> read_baseline_to_replace(const std::filesystem::path& file) {
  require_replaceable(file, format_key, "an hdsim baseline");
  nlohmann::json document;
  try {
    document = parse_json(read_text(file), file);
  } catch (const InputError&) {
    return std::nullopt;
  }
  return from_json(document, file);
}

void write_baseline(const std::filesystem::path& file, const TimingBaseline& baseline) {
  nlohmann::json document{
      {format_key, baseline_format}, {"study", baseline.study}, {"settings", baseline.settings}};
  for (const auto& [point, figures] : baseline.points) {
    for (const auto& [name, cell] : figures) {
      const std::optional<double> number = to_number(cell);
      document["points"][point][name] =
          number ? nlohmann::json(*number) : nlohmann::json(cell_text(cell));
    }
  }
  write_file(file, document.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

}  // namespace hdsim::regress

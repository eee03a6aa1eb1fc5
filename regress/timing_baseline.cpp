#include "regress/timing_baseline.hpp"

#include <algorithm>
#include <charconv>
#include <set>
#include <sstream>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/text/strings.hpp"
#include "os/files.hpp"
#include "study/results/phase_tables.hpp"

namespace hdsim::regress {
namespace {

constexpr int baseline_format = 1;
constexpr const char* format_key = "hdsim_baseline";

/// Prices pass through the maths library, whose last bits differ between machines.
double to_ten_digits(double value) {
  const std::string text = fmt::format("{:.9e}", value);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

void add_phase(TimingFigures& figures, const platforms::PhaseResult& phase,
               const platforms::PhaseEnergy& energy) {
  const std::string prefix = fmt::format("{}.", name_of(phase.phase));
  figures[prefix + "time_s"] = phase.time_s;
  figures[prefix + "cycles"] = static_cast<double>(phase.cycles);
  figures[prefix + "energy_j"] = to_ten_digits(energy.total_j());
  if (phase.latency) {
    figures[prefix + "latency_s"] = phase.latency->unloaded_s;
    figures[prefix + "latency_p99_s"] = phase.latency->p99_s;
  }
  for (const ModuleActivity& module : phase.modules) {
    figures[prefix + module.module + ".busy_s"] = study::to_seconds(module.busy_ps);
  }
  TimingFigures module_j;
  for (const energy::Item& item : energy.items) {
    module_j[item.module] += item.energy_j();
  }
  for (const auto& [module, joules] : module_j) {
    figures[prefix + module + ".energy_j"] = to_ten_digits(joules);
  }
}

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
                           : !item.is_number())) {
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

}  // namespace

TimingBaseline timing_baseline(const study::Results& results) {
  TimingBaseline baseline;
  const auto figures_of = [&](const study::PointResult& point) -> TimingFigures& {
    return baseline[describe_point(results.study, point.position)];
  };
  for (const study::PointResult& point : results.points) {
    figures_of(point)["feasible"] = point.feasible() ? 1 : 0;
  }
  for_each_phase(results, [&](const study::PointResult& point, const auto& phase,
                              const auto& energy) { add_phase(figures_of(point), phase, energy); });
  return baseline;
}

TimingBaseline read_baseline(const std::filesystem::path& file) {
  const std::string text = read_text(file);
  if (text.empty()) {
    throw InputError({file}, "cannot read this baseline; --update records one");
  }
  const nlohmann::json document = parse_json(text, file);
  if (document.contains(format_key) && document[format_key] != baseline_format) {
    throw InputError({file}, fmt::format("this baseline has format {}; this hdsim reads format {}",
                                         document[format_key].dump(), baseline_format));
  }
  if (!document.contains(format_key) || !document.contains("points") ||
      !document["points"].is_object()) {
    throw InputError(
        {file},
        fmt::format("this is not an hdsim baseline, which has {} and a map of points", format_key));
  }
  return document["points"].get<TimingBaseline>();
}

void require_room_for_baseline(const std::filesystem::path& file) {
  require_replaceable(file, format_key, "an hdsim baseline");
}

void write_baseline(const std::filesystem::path& file, const TimingBaseline& baseline) {
  const nlohmann::json document{{format_key, baseline_format}, {"points", baseline}};
  write_file(file, document.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

}  // namespace hdsim::regress

#include "regress/timing_baseline.hpp"

#include <charconv>
#include <fstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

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
  for (const platforms::EnergyItem& item : energy.items) {
    module_j[item.module] += item.energy_j();
  }
  for (const auto& [module, joules] : module_j) {
    figures[prefix + module + ".energy_j"] = to_ten_digits(joules);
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
  std::ifstream stream(file);
  if (!stream || std::filesystem::is_directory(file)) {
    throw InputError({file}, "cannot read this baseline; --update records one");
  }
  try {
    const auto document = nlohmann::json::parse(stream);
    const int format = document.at(format_key).get<int>();
    if (format != baseline_format) {
      throw InputError(
          {file}, fmt::format("this baseline has format {}; this hdsim reads format {}", format,
                              baseline_format));
    }
    return document.at("points").get<TimingBaseline>();
  } catch (const nlohmann::json::exception& error) {
    throw InputError({file}, fmt::format("this is not an hdsim baseline: {}", error.what()));
  }
}

void require_room_for_baseline(const std::filesystem::path& file) {
  require_replaceable(file, format_key, "an hdsim baseline");
}

void write_baseline(const std::filesystem::path& file, const TimingBaseline& baseline) {
  const nlohmann::json document{{format_key, baseline_format}, {"points", baseline}};
  write_file(file, document.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

}  // namespace hdsim::regress

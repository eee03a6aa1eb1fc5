
#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/text_layout.hpp"
#include "keys/quantity.hpp"
#include "os/files.hpp"
#include "os/temporary_folder.hpp"
#include "regress/drift.hpp"

namespace hdsim::cli {
namespace {

double parse_tolerance(const std::string& text) {
  const std::optional<double> share = parse_quantity(text, "");
  if (!share || *share < 0 || *share >= 1) {
    throw InputError({}, "--tolerance takes a share below 1, such as 0.01 or 1%, not " + text);
  }
  return *share;
}

/// Returns how many points drifted. The first few are shown in full, and the rest by their largest
/// change.
std::size_t print_drift(const std::vector<regress::PointDrift>& points) {
  constexpr std::size_t most_in_full = 3;
  std::size_t drifted = 0;
  for (const auto& [point, changes] : points) {
    if (changes.empty()) {
      continue;
    }
    const std::size_t shown = ++drifted <= most_in_full ? changes.size() : 1;
    print_paragraph(point + ":");
    for (std::size_t index = 0; index < shown; ++index) {
      fmt::print("  {}\n", changes[index]);
    }
    if (shown < changes.size()) {
      fmt::print("  and {} smaller\n", changes.size() - shown);
    }
  }
  return drifted;
}

}  // namespace

ExitStatus regress(const Arguments& arguments) {
  const double tolerance = parse_tolerance(arguments.tolerance);
  Console console;
  Arguments undecided = arguments;  // A baseline holds no winner, so none is confirmed.
  undecided.overrides.emplace_back("goal.fresh_seeds=0");
  const study::Study study = console.load_study(undecided);
  regress::TimingBaseline baseline;
  if (arguments.update) {
    regress::require_room_for_baseline(arguments.baseline);
  } else {
    baseline = regress::read_baseline(arguments.baseline);
  }

  // A fresh store, since a record from before a change to the simulator would hide that change.
  const TemporaryFolder scratch;
  const study::RunOutcome outcome = run_study(study, {scratch.path(), arguments.jobs, {}}, console);
  if (console.report_failures(outcome) != ExitStatus::Done) {
    return ExitStatus::Failed;
  }
  const regress::TimingBaseline now = regress::timing_baseline(outcome.results);
  if (arguments.update) {
    regress::write_baseline(arguments.baseline, now);
    baseline = now;
  }

  const std::vector<regress::PointDrift> points = regress::find_drift(baseline, now, tolerance);
  if (!arguments.junit.empty()) {
    require_replaceable(arguments.junit, "<testsuite", "a JUnit report");
    write_file(arguments.junit, junit_report(study.name(), points));
  }
  const std::size_t drifted = print_drift(points);
  if (arguments.update) {
    fmt::print("Recorded {} in {}\n", counted(points.size(), "point"), arguments.baseline);
  } else {
    fmt::print("{} of {} drifted from {}\n", drifted, counted(points.size(), "point"),
               arguments.baseline);
  }
  return drifted == 0 ? ExitStatus::Done : ExitStatus::Failed;
}

}  // namespace hdsim::cli

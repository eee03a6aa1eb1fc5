#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/text_layout.hpp"
#include "os/files.hpp"
#include "os/temporary_folder.hpp"
#include "regress/baseline_file.hpp"
#include "regress/explanation.hpp"

namespace hdsim::cli {
namespace {

void print_settings(const std::vector<regress::Change>& settings) {
  constexpr std::size_t most = 8;
  for (std::size_t index = 0; index < std::min(most, settings.size()); ++index) {
    fmt::print("Setting {}\n", describe(settings[index]));
  }
  if (settings.size() > most) {
    fmt::print("and {} more settings\n", settings.size() - most);
  }
}

/// Returns how many points drifted. The first is explained, and each other has only its first
/// lines.
std::size_t print_drift(const std::vector<regress::PointDrift>& points) {
  constexpr std::size_t brief_lines = 3;
  std::size_t drifted = 0;
  bool is_explained = false;
  for (const regress::PointDrift& drift : points) {
    if (drift.holds()) {
      continue;
    }
    ++drifted;
    const auto [main, others] = explain(drift);
    const std::size_t shown = is_explained ? std::min(brief_lines, main.size()) : main.size();
    is_explained = is_explained || !drift.changes.empty();
    print_paragraph(drift.point + ":");
    for (std::size_t index = 0; index < shown; ++index) {
      fmt::print("  {}\n", main[index]);
    }
    if (const std::size_t more = main.size() + others.size() - shown; more > 0) {
      fmt::print("  and {} more\n", more);
    }
  }
  return drifted;
}

}  // namespace

ExitStatus regress(const Arguments& arguments) {
  const regress::Comparison comparison(arguments.only, arguments.tolerances);
  Console console;
  Arguments undecided = arguments;  // A baseline holds no winner, so none is confirmed.
  undecided.overrides.emplace_back("goal.fresh_seeds=0");
  const study::Study study = console.load_study(undecided);
  const std::optional<regress::TimingBaseline> recorded =
      arguments.update ? regress::read_baseline_to_replace(arguments.baseline)
                       : regress::read_baseline(arguments.baseline);
  if (!arguments.update) {
    comparison.require_figures_in(*recorded);
  }
  if (!arguments.junit.empty()) {
    require_replaceable(arguments.junit, "<testsuite", "a JUnit report");
  }

  // A fresh store, since a record from before a change to the simulator would hide that change.
  const TemporaryFolder scratch;
  const study::RunOutcome outcome = run_study(study, {scratch.path(), arguments.jobs, {}}, console);
  if (console.report_failures(outcome) != ExitStatus::Done) {
    return ExitStatus::Failed;
  }
  const regress::TimingBaseline now = regress::timing_baseline(outcome.results);
  const regress::TimingBaseline& before = recorded ? *recorded : now;
  if (arguments.update) {
    if (is_of_another_study(before, now)) {
      throw InputError({arguments.baseline},
                       "this is the baseline of another study, so hdsim will not overwrite it; "
                       "delete it, or choose another name");
    }
    regress::write_baseline(arguments.baseline, now);
  }

  const std::vector<regress::PointDrift> points = find_drift(before, now, comparison);
  if (!arguments.junit.empty()) {
    write_file(
        arguments.junit,
        junit_report(study.name(), arguments.update ? find_drift(now, now, comparison) : points));
  }
  print_settings(changed_settings(before, now));
  const std::size_t drifted = print_drift(points);
  if (arguments.update) {
    fmt::print("Recorded {} in {}{}\n", counted(now.points.size(), "point"), arguments.baseline,
               recorded ? fmt::format("; {} changed", drifted) : "");
    return ExitStatus::Done;
  }
  fmt::print("{} of {} drifted from {}\n", drifted, counted(points.size(), "point"),
             arguments.baseline);
  return drifted == 0 ? ExitStatus::Done : ExitStatus::Failed;
}

}  // namespace hdsim::cli

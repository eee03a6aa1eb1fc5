#include <algorithm>
#include <csignal>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/summary.hpp"
#include "cli/text_layout.hpp"
#include "formats/display.hpp"
#include "report/report.hpp"
#include "study/config/schema.hpp"
#include "study/run/export.hpp"
#include "study/run/runner.hpp"
#include "study/run/survey.hpp"

namespace hdsim::cli {

namespace {

extern "C" void explain_interrupt(int signal) {
  constexpr std::string_view message = "\nInterrupted. Run the same command to resume.\n";
  std::ignore = write(STDERR_FILENO, message.data(), message.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

ExitStatus run(const Arguments& arguments) {
  Console console(arguments.progress);
  const study::Shard shard = study::parse_shard(arguments.shard);
  const study::Study study = console.load_study(arguments);
  const auto folder = arguments.output.empty() ? "results" / study.file().stem()
                                               : std::filesystem::path(arguments.output);
  const study::RunRequest request{report::with_report(folder), arguments.jobs, shard,
                                  arguments.trace, Cache::of_user()};
  std::signal(SIGINT, explain_interrupt);
  const study::RunOutcome outcome = run_study(study, request, console);
  console.clear();
  if (outcome.reused > 0) {
    console.note(
        fmt::format("Reused {} of {} points from the store", outcome.reused, study.size()));
  }
  print_summary(outcome.results, folder);
  return console.report_failures(outcome);
}

ExitStatus check(const Arguments& arguments) {
  Console console;
  const study::Study study = console.load_study(arguments);
  study::Inputs inputs(study.catalogue(), console, Cache::of_user());
  const study::Survey survey = survey_study(study, inputs, arguments.jobs);
  fmt::print("{}\n", study.resolved_yaml());

  // The rest is comments, so that the whole output is still a study.
  constexpr std::size_t most_listed = 20;
  const std::size_t listed = study.swept_keys().empty() ? 0 : std::min(study.size(), most_listed);
  for (std::size_t position = 0; position < listed; ++position) {
    std::string settings = describe_point(study, position);
    std::ranges::replace(settings, '\n', ' ');
    fmt::print("# {}\n", settings);
  }
  if (study.size() > most_listed) {
    fmt::print("# ... and {} more\n", study.size() - listed);
  }
  fmt::print("# {}; needs about {} of memory with {}\n", counted(study.size(), "point"),
             with_si_prefix(survey.memory_bytes, "B"), counted(survey.jobs, "job"));
  return ExitStatus::Done;
}

ExitStatus report(const Arguments& arguments) {
  Console console;
  print_summary(report::with_report(arguments.file).rebuild(arguments.study_number, console),
                arguments.file);
  return ExitStatus::Done;
}

ExitStatus export_model(const Arguments& arguments) {
  std::vector written{arguments.output, arguments.hex_folder, arguments.rtl_folder};
  std::erase(written, "");
  if (written.empty() && arguments.fault_map.empty()) {
    throw InputError({}, "export needs one of --output, --hex, --rtl and --faults");
  }
  Console console;
  const study::Study study = console.load_study(arguments);
  const auto [model, faulty_cells] =
      study::export_model(study,
                          {arguments.output, arguments.hex_folder, arguments.fault_map,
                           arguments.rtl_folder, Cache::of_user()},
                          console);
  if (!written.empty()) {
    fmt::print("Wrote {}: {} classes of {} dimensions, {:.2f}% accurate on its {} queries\n",
               fmt::join(written, ", "), model.shape.classes, model.dimensions(),
               100 * model.accuracy, model.shape.test_samples);
  }
  if (!arguments.fault_map.empty()) {
    const study::Point point = study.point(0);
    fmt::print(
        "Wrote {}: {} of trial {}\nTo replay it, run the study with it as memory.map.file, and "
        "with "
        "--set memory.faults={} --set trials=1 --set first_trial={}{}\n",
        arguments.fault_map, counted(faulty_cells, "faulty cell"), point.trials.first,
        point.memory.faults.has(faultsim::FaultKind::Transient) ? "'[map, transient]'" : "map",
        point.trials.first, point.replicates > 1 ? " --set replicates=1" : "");
  }
  return ExitStatus::Done;
}

ExitStatus schema(const Arguments& arguments) {
  fmt::print("{}", arguments.markdown ? study::key_reference() : study::json_schema());
  return ExitStatus::Done;
}

}  // namespace hdsim::cli

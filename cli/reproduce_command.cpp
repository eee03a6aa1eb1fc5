#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/text_layout.hpp"
#include "reproduce/reproduction.hpp"

namespace hdsim::cli {
namespace {

using reproduce::Finding;

std::string error_text(const Finding& finding) {
  if (!finding.error) {
    return "";
  }
  return finding.claim.margin.relative ? fmt::format("{:+.1f}%", 100 * *finding.error)
                                       : fmt::format("{:+.4f}", *finding.error);
}

void print_findings(const std::vector<Finding>& findings) {
  Table table{{"claim", "paper", "simulated", "error", "role", "verdict"}, {}};
  for (const Finding& finding : findings) {
    table.rows.push_back({finding.claim.name, finding.claim.paper, to_cell(finding.reading.value),
                          error_text(finding), std::string(name_of(finding.claim.role)),
                          std::string(name_of(finding.verdict))});
  }
  print_table(table);
}

}  // namespace

ExitStatus reproduce(const Arguments& arguments) {
  Console console;
  reproduce::Request request;
  request.folder = arguments.output.empty() ? "results/reproduce" : arguments.output;
  request.conditions.options.overrides = arguments.overrides;
  request.conditions.quick = arguments.quick;
  request.conditions.jobs = arguments.jobs;
  request.calibrate = arguments.calibrate;
  request.vary_timing = arguments.sensitivity;
  const reproduce::Reproduction reproduction = reproduce_papers(
      reproduce::read_papers(study::default_configs_folder() / "claims", arguments.names), request,
      console);
  console.clear();

  print_findings(reproduction.findings);
  if (!reproduction.sensitivities.empty()) {
    fmt::print(
        "\nWith one constant at a time across its range, and with more of the board counted:\n");
    print_table(ranges_table(reproduction.sensitivities), "most_moved_by");
  }
  if (!reproduction.fitted.empty()) {
    fmt::print("\nFitted, and used above:\n  {}\n", fmt::join(reproduction.fitted, "\n  "));
  }
  fmt::print("\n");
  for (const auto& [name, remedy] : reproduction.absent_data) {
    fmt::print("Absent: {}\n", remedy);  // Unbroken, so that its command can be copied.
  }
  for (const Finding& finding : reproduction.findings) {
    if (finding.lost()) {
      print_paragraph(fmt::format("Lost: {} is recorded as {}, and is now {}. {}",
                                  finding.claim.name, name_of(finding.expected),
                                  name_of(finding.verdict), finding.reading.obstacle));
    }
  }
  print_paragraph(tally(reproduction.findings));
  fmt::print("Notes:  {}\nReport: {}\n", (request.folder / "claims.csv").string(),
             (request.folder / "report.html").string());
  if (!reproduction.absent_data.empty()) {
    console.note("Not every claim could be judged without the absent data sets");
    return ExitStatus::Failed;
  }
  return std::ranges::any_of(reproduction.findings, &Finding::lost) ? ExitStatus::Failed
                                                                    : ExitStatus::Done;
}

}  // namespace hdsim::cli

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/text_layout.hpp"
#include "study/reproduce/reproduction.hpp"

namespace hdsim::cli {
namespace {

using study::reproduce::Finding;

std::string to_four_digits(const study::Cell& cell) {
  const std::optional<double> number = study::to_number(cell);
  return number ? fmt::format("{:.4g}", *number) : study::cell_text(cell);
}

std::string error_text(const Finding& finding) {
  if (!finding.error) {
    return "";
  }
  return finding.claim.margin.relative ? fmt::format("{:+.1f}%", 100 * *finding.error)
                                       : fmt::format("{:+.4f}", *finding.error);
}

void print_findings(const std::vector<Finding>& findings) {
  std::vector<TextColumn> columns{{"claim", {}}, {"paper", {}}, {"simulated", {}},
                                  {"error", {}}, {"role", {}},  {"verdict", {}}};
  for (const Finding& finding : findings) {
    const std::array cells{finding.claim.name,
                           to_four_digits(finding.claim.paper),
                           to_four_digits(study::to_cell(finding.reading.value)),
                           error_text(finding),
                           std::string(name_of(finding.claim.role)),
                           std::string(name_of(finding.verdict))};
    for (std::size_t index = 0; index < cells.size(); ++index) {
      columns[index].cells.push_back(cells.at(index));
    }
  }
  print_columns(columns);
}

void print_ranges(const study::Table& ranges) {
  fmt::print(
      "\nWith one constant at a time across its range, and with more of the board counted:\n");
  std::vector<TextColumn> columns;
  for (std::size_t index = 0; index < ranges.columns.size(); ++index) {
    TextColumn& column = columns.emplace_back();
    column.title = ranges.columns[index];
    column.dispensability = column.title == "most_moved_by" ? 1 : 0;
    for (const study::Row& row : ranges.rows) {
      column.cells.push_back(to_four_digits(row[index]));
    }
  }
  print_columns(columns);
}

}  // namespace

ExitStatus reproduce(const Arguments& arguments) {
  Console console;
  study::reproduce::Request request;
  request.folder = arguments.output.empty() ? "results/reproduce" : arguments.output;
  request.conditions.options.overrides = arguments.overrides;
  request.conditions.quick = arguments.quick;
  request.conditions.jobs = arguments.jobs;
  request.calibrate = arguments.calibrate;
  request.vary_timing = arguments.sensitivity;
  const study::reproduce::Reproduction reproduction = reproduce_papers(
      study::reproduce::read_papers(study::default_configs_folder() / "claims", arguments.names),
      request, console);
  console.clear();

  print_findings(reproduction.findings);
  if (!reproduction.sensitivities.empty()) {
    print_ranges(ranges_table(reproduction.sensitivities));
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

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/text_layout.hpp"
#include "formats/display.hpp"
#include "formats/text/strings.hpp"
#include "study/sign_off/characterize.hpp"
#include "study/sign_off/gate_check.hpp"

namespace hdsim::cli {
namespace {

std::string figure_text(const std::string& column, const Cell& cell) {
  const double* measure = std::get_if<double>(&cell);
  if (measure == nullptr) {
    return cell_text(cell);
  }
  return column.ends_with("_m2") ? fmt::format("{:.0f} um2", *measure * 1e12)
                                 : with_si_prefix(*measure, column.ends_with("_j") ? "J" : "s");
}

/// A line for each figure of each block that the platform has too.
void print_comparison(const Table& table) {
  constexpr std::string_view twin = "model_";
  Table lines{{"figure", "block", "gates", "platform", "difference"}, {}};
  for (const std::string& column : table.columns) {
    if (!column.starts_with(twin)) {
      continue;
    }
    const std::string figure = column.substr(twin.size());
    for (const Row& row : table.rows) {
      const Cell& found = row[table.column(figure)];
      const Cell& planned = row[table.column(column)];
      const double base = to_number(found).value();
      lines.rows.push_back({figure, row.front(), figure_text(figure, found),
                            figure_text(figure, planned),
                            base > 0 && to_number(planned)
                                ? fmt::format("{:+.0f}%", 100 * (*to_number(planned) / base - 1))
                                : ""});
    }
  }
  print_table(lines);
}

}  // namespace

ExitStatus gates(const Arguments& arguments) {
  Console console;
  const study::Study study = console.load_study(arguments);
  study::GateRequest request{arguments.liberty_files.front(), arguments.output, arguments.queries};
  if (name_key(arguments.liberty_files.front()) == "xilinx7") {
    request.liberty.reset();
    if (request.queries > 0) {
      throw InputError({"--queries"}, "xilinx7 counts resources, and simulates nothing");
    }
  }
  const auto [table, queries] = check_against_gates(study, request, console);
  console.clear();
  print_comparison(table);
  if (queries > 0) {
    fmt::print("\nThe netlist gave the right scores and predictions for {} of the queries.",
               queries);
  }
  fmt::print("\nWrote gates.csv and netlist.v in {}\n", arguments.output);
  return ExitStatus::Done;
}

ExitStatus characterize(const Arguments& arguments) {
  Console console;
  study::characterize({{arguments.liberty_files.begin(), arguments.liberty_files.end()},
                       {arguments.sram_files.begin(), arguments.sram_files.end()},
                       arguments.output},
                      console);
  console.clear();
  fmt::print("Wrote {}. Give it to a study as platform.technology, with platform.clock_mhz: max\n",
             arguments.output);
  return ExitStatus::Done;
}

}  // namespace hdsim::cli

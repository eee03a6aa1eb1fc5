#include "reproduce/reproduction.hpp"

#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "os/files.hpp"
#include "os/folder_lock.hpp"
#include "reproduce/calibration.hpp"
#include "reproduce/figures.hpp"

namespace hdsim::reproduce {
namespace {

template <typename Item>
void extend(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

/// The later columns are too wide for a page.
Table up_to_note(Table claims) {
  claims.columns.resize(claims.column("note") + 1);
  for (Row& row : claims.rows) {
    row.resize(claims.columns.size());
  }
  return claims;
}

/// Adds a paper to the reproduction, and returns its sections of the report.
std::vector<report::Section> add_paper(const Paper& paper, const Request& request,
                                       Reproduction& reproduction, Observer& observer) {
  Conditions conditions = request.conditions;
  const std::filesystem::path folder = request.folder / paper.name;
  Evidence evidence = gather_evidence(paper, conditions, folder, observer);
  if (request.calibrate && !paper.fitted_keys.empty()) {
    const std::vector<std::string> fitted = calibrate(paper, evidence, conditions.jobs, observer);
    extend(reproduction.fitted, fitted);
    extend(conditions.options.overrides, fitted);
    evidence = gather_evidence(paper, conditions, folder, observer);
  }
  reproduction.absent_data.insert(evidence.absent_data.begin(), evidence.absent_data.end());

  const Observations observations = evidence.observations(paper.boundary);
  const std::vector<Finding> findings = judge(paper.claims, observations, conditions.quick);
  extend(reproduction.findings, findings);
  const std::vector<Sensitivity> sensitivities =
      find_sensitivities(paper, evidence, request.vary_timing, conditions.jobs, observer);
  extend(reproduction.sensitivities, sensitivities);

  std::vector<report::Section> sections{{paper.citation, tally(findings)}};
  for (const Figure& figure : paper.figures) {
    if (report::Section drawn = draw_figure(figure, findings, observations);
        !drawn.charts.empty()) {
      sections.push_back(std::move(drawn));
    }
  }
  sections.push_back({"Claim by claim", {}, {}, up_to_note(claims_table(findings))});
  if (!sensitivities.empty()) {
    sections.push_back(
        {"How far the ratios move",
         fmt::format("The extremes as one constant at a time crosses its plausible range, and the "
                     "value with more or less of the board counted. The claims count {}.",
                     name_of(paper.boundary)),
         {},
         ranges_table(sensitivities)});
  }
  return sections;
}

std::string caveats(const Request& request, const Reproduction& reproduction) {
  std::vector<std::string> sentences;
  if (request.conditions.quick) {
    sentences.emplace_back("This is a quick run, on fewer samples.");
  }
  std::vector<std::string> overrides = request.conditions.options.overrides;
  extend(overrides, reproduction.fitted);
  if (!overrides.empty()) {
    sentences.push_back(fmt::format("It ran with {}.", fmt::join(overrides, ", ")));
  }
  for (const auto& [name, remedy] : reproduction.absent_data) {
    sentences.push_back("Note that " + remedy);
  }
  return fmt::to_string(fmt::join(sentences, " "));
}

}  // namespace

Reproduction reproduce_papers(const std::vector<Paper>& papers, const Request& request,
                              Observer& observer) {
  // An earlier reproduction wrote claims.csv first.
  const FolderLock lock(request.folder,
                        holds_mark(request.folder / "claims.csv", "claim,paper,simulated,"),
                        {"claims.csv", "ranges.csv", "sensitivity.csv", "report.html"}, observer);
  Reproduction reproduction;
  report::Page page{"Published results, simulated"};
  for (const Paper& paper : papers) {
    extend(page.sections, add_paper(paper, request, reproduction, observer));
  }
  page.lead = tally(reproduction.findings);
  page.detail = caveats(request, reproduction);

  write_csv(request.folder / "claims.csv", claims_table(reproduction.findings));
  write_csv(request.folder / "ranges.csv", ranges_table(reproduction.sensitivities));
  write_csv(request.folder / "sensitivity.csv", swings_table(reproduction.sensitivities));
  write_file(request.folder / "report.html",
             [&](std::ostream& stream) { write_page(stream, page); });
  return reproduction;
}

}  // namespace hdsim::reproduce

#include "study/output/folder.hpp"

#include <algorithm>
#include <array>
#include <ostream>

#include <fmt/format.h>

#include "study/analysis/decision.hpp"
#include "study/analysis/point_table.hpp"
#include "study/analysis/voltage_sweeps.hpp"
#include "study/output/claim.hpp"
#include "study/report/report.hpp"
#include "study/results/phase_tables.hpp"

namespace hdsim::study {
namespace {

constexpr auto derived_files = std::to_array<std::string_view>(
    {"results.csv", "study.yaml", "phases.csv", "energy.csv", "modules.csv", "vmin.csv",
     "chips.csv", "pareto.csv", "best.yaml", "report.html"});

void write_table_if_any(const std::filesystem::path& file, const Table& table) {
  if (table.rows.empty()) {
    std::filesystem::remove(file);
  } else {
    write_csv(file, table);
  }
}

void write_best(const std::filesystem::path& file, const Results& results) {
  const Decision decision = decide(results);
  if (!results.complete() || !decision.qualifies) {
    std::filesystem::remove(file);
    return;
  }
  const PointResult& best = results.points[decision.chosen.value()];
  std::vector<std::string> overrides;
  if (best.trials->search) {
    overrides.push_back(fmt::format("memory.voltage={}", best.voltage_v));
  }
  write_file(file,
             results.study.only(best.position, overrides).resolved_yaml({best.model->data_sha256}));
}

}  // namespace

FolderLock claim_results_folder(const std::filesystem::path& folder, Observer& observer) {
  return claim_folder(folder, Store::exists(folder), derived_files, observer);
}

void write_folder(const std::filesystem::path& folder, const Results& results) {
  const Table points = point_table(results);
  write_csv(folder / "results.csv", points);
  write_file(folder / "study.yaml", results.resolved_yaml);
  write_file(folder / "phases.csv",
             [&](std::ostream& stream) { write_phases_csv(stream, results); });
  write_file(folder / "energy.csv",
             [&](std::ostream& stream) { write_energy_csv(stream, results); });
  write_file(folder / "modules.csv",
             [&](std::ostream& stream) { write_modules_csv(stream, results); });

  const std::vector<VoltageSweep> sweeps = voltage_sweeps(results);
  write_table_if_any(folder / "vmin.csv", vmin_table(results, sweeps));
  write_table_if_any(folder / "chips.csv", chips_table(results, sweeps));

  Table front{points.columns, {}};
  for (const std::size_t index : pareto_front(results)) {
    front.rows.push_back(points.rows[index]);
  }
  write_csv(folder / "pareto.csv", front);
  write_best(folder / "best.yaml", results);
  write_file(folder / "report.html",
             [&](std::ostream& stream) { report::write_report(stream, results); });
}

Results rebuild_folder(const std::filesystem::path& folder, std::size_t study_number,
                       Observer& observer) {
  const Store store = Store::open(folder);
  const FolderLock lock = claim_results_folder(folder, observer);
  const std::vector<StoredStudy> studies = store.studies();
  const auto chosen = std::find_if(studies.rbegin(), studies.rend(), [&](const StoredStudy& study) {
    return study_number == 0 || study.number == study_number;
  });
  if (chosen == studies.rend()) {
    throw InputError(
        {store.file()},
        fmt::format("there is no such study; the store holds {}, numbered from 1", studies.size()));
  }
  Results results = load_results(store, *chosen);
  write_folder(folder, results);
  return results;
}

}  // namespace hdsim::study

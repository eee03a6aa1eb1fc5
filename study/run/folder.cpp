#include "study/run/folder.hpp"

#include <algorithm>
#include <ostream>

#include <fmt/format.h>

#include "study/analysis/answer_tables.hpp"
#include "study/analysis/decision.hpp"
#include "study/analysis/figures.hpp"
#include "study/analysis/voltage_sweeps.hpp"
#include "study/results/loading.hpp"
#include "study/results/phase_tables.hpp"

namespace hdsim::study {
namespace {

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
  if (const auto volts = results.found_voltage_v(results.designs[decision.design.value()])) {
    overrides.push_back(fmt::format("memory.voltage={}", *volts));
  }
  std::vector<std::string> data;
  for (const Replicate& replicate : best.replicates) {
    if (std::ranges::find(data, replicate.model->data_sha256) == data.end()) {
      data.push_back(replicate.model->data_sha256);
    }
  }
  write_file(file, results.study.only(best.position, overrides).resolved_yaml(data));
}

}  // namespace

ResultsFolder::ResultsFolder(std::filesystem::path where, std::vector<Output> more)
    : path(std::move(where)), outputs(std::move(more)) {
  outputs.insert(outputs.begin(), {{"phases.csv", write_phases_csv},
                                   {"energy.csv", write_energy_csv},
                                   {"modules.csv", write_modules_csv},
                                   {"replicates.csv", write_replicates_csv},
                                   {"classes.csv", write_classes_csv},
                                   {"confusion.csv", write_confusion_csv}});
}

FolderLock ResultsFolder::claim(Observer& observer) const {
  std::vector<std::string_view> files{"results.csv", "study.yaml", "vmin.csv",
                                      "chips.csv",   "pareto.csv", "best.yaml"};
  std::ranges::transform(outputs, std::back_inserter(files), &Output::file);
  return {path, Store::exists(path), files, observer};
}

void ResultsFolder::write(const Results& results) const {
  const Table points = point_table(results);
  write_csv(path / "results.csv", points);
  write_file(path / "study.yaml", results.resolved_yaml);
  const std::vector<VoltageSweep> sweeps = voltage_sweeps(results);
  write_table_if_any(path / "vmin.csv", vmin_table(results, sweeps));
  write_table_if_any(path / "chips.csv", chips_table(results, sweeps));

  Table front{points.columns, {}};
  for (const std::size_t index : pareto_front(results)) {
    front.rows.push_back(points.rows[index]);
  }
  write_csv(path / "pareto.csv", front);
  write_best(path / "best.yaml", results);
  for (const Output& output : outputs) {
    write_file(path / output.file, [&](std::ostream& stream) { output.write(stream, results); });
  }
}

Results ResultsFolder::rebuild(std::size_t study_number, Observer& observer) const {
  const Store store = Store::open(path);
  const FolderLock lock = claim(observer);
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
  write(results);
  return results;
}

}  // namespace hdsim::study

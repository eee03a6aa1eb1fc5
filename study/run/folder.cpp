#include "study/run/folder.hpp"

#include <algorithm>
#include <ostream>

#include <fmt/format.h>

#include "formats/checksum.hpp"
#include "os/files.hpp"
#include "study/analysis/answer_tables.hpp"
#include "study/analysis/decision.hpp"
#include "study/analysis/figures.hpp"
#include "study/analysis/voltage_sweeps.hpp"
#include "study/results/loading.hpp"
#include "study/results/phase_tables.hpp"

namespace hdsim::study {
namespace {

constexpr std::string_view seal = "# hdsim replaces this file unless it is edited: ";

std::string with_seal(const std::string& study) {
  return fmt::format("{}{}{:.12}\n", study, seal, sha256(study));
}

/// Users write studies of the names that hdsim gives its own, and edit hdsim's.
void require_own_study(const std::filesystem::path& file, const std::filesystem::path& input) {
  const std::string text = read_text(file);
  const std::size_t end = text.rfind(seal);
  std::error_code absent;
  // Release 0.1 sealed none. The edits of a study that is run pass into its next copy.
  const bool is_ours =
      end == std::string::npos
          ? text.empty() || text.find("\nrecorded:\n  format: 1\n") != std::string::npos
          : text == with_seal(text.substr(0, end)) || equivalent(file, input, absent);
  if (!is_ours) {
    throw InputError(
        {file},
        "the results would overwrite this study; rename it, or choose another folder with -o");
  }
}

/// Those that are made for a study, other than its own copy.
std::vector<std::string> files_of(const ResultsFolder& folder, bool with_traces) {
  std::vector<std::string> files{"results.csv",       "vmin.csv",   "chips.csv",
                                 "vulnerability.csv", "pareto.csv", "best.yaml"};
  for (const Output& output : folder.outputs) {
    files.emplace_back(output.file);
  }
  if (with_traces) {
    for (const auto& [phase, name] : names(platforms::Phase{})) {
      const std::string stem = fmt::format("{}-{}", folder.trace_stem().filename().string(), name);
      files.insert(files.end(), {stem + ".vcd", stem + ".json"});
    }
  }
  return files;
}

void write_table_if_any(const std::filesystem::path& file, const Table& table) {
  if (!table.rows.empty()) {
    write_csv(file, table);
  }
}

void write_best(const std::filesystem::path& file, const Results& results) {
  const Decision decision = decide(results);
  if (!results.complete() || !decision.qualifies) {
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
  write_file(file, with_seal(results.study.only(best.position, overrides).resolved_yaml(data)));
}

}  // namespace

ResultsFolder::ResultsFolder(std::filesystem::path where, std::vector<Output> more)
    : path(std::move(where)), outputs(std::move(more)) {
  outputs.insert(outputs.begin(), {{"phases.csv", write_phases_csv},
                                   {"energy.csv", write_energy_csv},
                                   {"modules.csv", write_modules_csv},
                                   {"blocks.csv", write_blocks_csv},
                                   {"replicates.csv", write_replicates_csv},
                                   {"classes.csv", write_classes_csv},
                                   {"confusion.csv", write_confusion_csv}});
}

FolderLock ResultsFolder::claim(Observer& observer, const std::filesystem::path& input) const {
  std::vector<std::string> files = files_of(*this, true);
  files.emplace_back("study.yaml");
  FolderLock lock(path, Store::exists(path), files, observer);
  require_own_study(path / "study.yaml", input);
  require_own_study(path / "best.yaml", {});
  return lock;
}

void ResultsFolder::write(const Results& results) const {
  // The old files go first, so that a write that fails leaves none of them beside the new.
  const std::string study = with_seal(results.resolved_yaml);
  for (const std::string& file : files_of(*this, read_text(path / "study.yaml") != study)) {
    std::filesystem::remove(path / file);
  }
  write_file(path / "study.yaml", study);
  const Table points = point_table(results);
  write_csv(path / "results.csv", points);
  const std::vector<VoltageSweep> sweeps = voltage_sweeps(results);
  write_table_if_any(path / "vmin.csv", vmin_table(results, sweeps));
  write_table_if_any(path / "chips.csv", chips_table(results, sweeps));

  if (!results.points.empty() && results.points.front().model->vulnerability) {
    write_file(path / "vulnerability.csv",
               [&](std::ostream& stream) { write_vulnerability_csv(stream, results); });
  }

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

#include "study/analysis/answer_tables.hpp"

#include <algorithm>
#include <functional>

#include "formats/table.hpp"
#include "study/analysis/decision.hpp"

namespace hdsim::study {

std::map<std::pair<Label, Label>, AnswerCounts> confusion_of(const PointResult& point) {
  std::map<std::pair<Label, Label>, AnswerCounts> counts;
  point.clean().for_each_answer([&](Label label, Label predicted, double count) {
    counts[{label, predicted}].clean += count;
  });
  point.tested().for_each_answer([&](Label label, Label predicted, double count) {
    counts[{label, predicted}].faulty += count;
  });
  return counts;
}

std::optional<faultsim::Vulnerability> vulnerability_of(const PointResult& point) {
  std::optional<faultsim::Vulnerability> sum = point.model->vulnerability;
  for (std::size_t seed = 1; sum && seed < point.replicates.size(); ++seed) {
    const faultsim::Vulnerability& more = point.replicates[seed].model->vulnerability.value();
    sum->flips += more.flips;
    for (std::size_t label = 0; label < sum->changed.size(); ++label) {
      std::vector<std::uint64_t>& bits = sum->changed[label];
      std::ranges::transform(bits, more.changed.at(label), bits.begin(), std::plus());
    }
  }
  return sum;
}

void write_vulnerability_csv(std::ostream& stream, const Results& results) {
  write_csv_row(stream,
                keyed_row(results.study.swept_keys(),
                          {"class", "class_index", "bit", "flips", "changed", "vulnerability"}));
  for (const PointResult& point : results.points) {
    const faultsim::Vulnerability table =
        vulnerability_of(point).value_or(faultsim::Vulnerability());
    const std::vector<std::string> values = results.study.swept_values(point.position);
    for (std::uint64_t label = 0; label < table.changed.size(); ++label) {
      for (std::uint64_t bit = 0; const std::uint64_t changed : table.changed[label]) {
        write_csv_row(
            stream,
            keyed_row(values, {point.model->class_name(label), label, bit++, table.flips, changed,
                               static_cast<double>(changed) / static_cast<double>(table.flips)}));
      }
    }
  }
}

void write_replicates_csv(std::ostream& stream, const Results& results) {
  const std::vector<std::string>& keys = results.study.swept_keys();
  const auto swept_seed = std::ranges::find(keys, "seed") - keys.begin();
  const auto unseeded = [&](std::vector<std::string> cells) {
    if (swept_seed < std::ssize(cells)) {
      cells.erase(cells.begin() + swept_seed);
    }
    return cells;
  };
  const auto accuracy = [](const Tally& tally) { return Cell(Pool(tally).accuracies().front()); };
  write_csv_row(stream, keyed_row(unseeded(keys), {"seed", "accuracy", "accuracy_validation"}));
  for (const PointResult& point : results.points) {
    const std::vector<std::string> values = unseeded(results.study.swept_values(point.position));
    for (const Replicate& run : point.replicates) {
      write_csv_row(stream,
                    keyed_row(values, {run.seed, run.trials ? accuracy(*run.trials) : Cell(),
                                       run.trials && run.trials->validation ? accuracy(run.judged())
                                                                            : Cell()}));
    }
  }
}

void write_classes_csv(std::ostream& stream, const Results& results) {
  write_csv_row(stream,
                keyed_row(results.study.swept_keys(), {"class", "samples", "recall_clean", "recall",
                                                       "recall_low", "recall_high"}));
  for (const PointResult& point : results.points) {
    if (!point.feasible()) {
      continue;
    }
    const std::vector<std::string> values = results.study.swept_values(point.position);
    const std::vector<Recall> clean = point.clean().recalls();
    const std::vector<Recall> faulty = point.tested().recalls();
    for (std::size_t label = 0; label < clean.size(); ++label) {
      if (const double samples = clean[label].samples; samples > 0) {
        const faultsim::Estimate recall =
            faultsim::share_of_samples(faulty[label].share(), samples);
        write_csv_row(stream, keyed_row(values, {point.model->class_name(label), samples,
                                                 clean[label].share(), recall.value, recall.low,
                                                 recall.high}));
      }
    }
  }
}

void write_confusion_csv(std::ostream& stream, const Results& results) {
  write_csv_row(stream, {"class", "predicted", "count_clean", "count"});
  if (const std::optional<std::size_t> chosen = decide(results).chosen) {
    const PointResult& point = results.points[*chosen];
    for (const auto& [pair, counts] : confusion_of(point)) {
      write_csv_row(stream, {point.model->class_name(pair.first),
                             point.model->class_name(pair.second), counts.clean, counts.faulty});
    }
  }
}

}  // namespace hdsim::study

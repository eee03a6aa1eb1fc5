#include "study/results/ranking.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "study/config/fingerprint.hpp"

namespace hdsim::study {
namespace {

/// Imported models hold their queries encoded, so only the labels tell that these are the same.
std::string outline_of_rows(const ModelRecord& model) {
  std::string outline = fmt::format("{} rows:", model.shape.test_samples);
  for (const Recall& recall : Pool(model.clean).recalls()) {
    outline += fmt::format(" {}", recall.samples);
  }
  return outline;
}

std::size_t number_in(std::map<std::string, std::size_t>& known, const std::string& name) {
  return known.try_emplace(name, known.size()).first->second;
}

}  // namespace

Entrant::Entrant(Point run, std::shared_ptr<const ModelRecord> record)
    : model(std::move(record)), is_imported(!run.import.empty()) {
  run.seed = 0;
  data = is_imported ? outline_of_rows(*model) : fingerprint(run, Stage::Data);
  recipe = fingerprint(run, Stage::Model) + (is_imported ? model->data_sha256 : data);
}

std::map<std::string, Rank> rank_models(const std::map<std::string, Entrant>& entrants) {
  std::map<std::string, std::string> data_with_rows;
  for (const auto& [key, entrant] : entrants) {
    if (!entrant.is_imported) {
      data_with_rows.try_emplace(outline_of_rows(*entrant.model), entrant.data);
    }
  }

  std::map<std::string, Rank> ranks;
  std::map<std::string, std::size_t> tasks;
  std::map<std::string, std::size_t> models;
  std::map<std::size_t, std::vector<const Tally*>> seeds_of;
  for (const auto& [key, entrant] : entrants) {
    const auto same_rows = data_with_rows.find(entrant.data);
    Rank& rank = ranks[key];
    rank.task =
        number_in(tasks, same_rows != data_with_rows.end() ? same_rows->second : entrant.data);
    rank.model = number_in(models, entrant.recipe);
    seeds_of[rank.model].push_back(&entrant.model->clean.judged());
  }

  std::vector<Marks> marks_of;
  marks_of.reserve(seeds_of.size());
  for (const auto& [model, seeds] : seeds_of) {
    marks_of.push_back(
        {.own = Pool(seeds).clean_accuracy(), .commonest = Pool(seeds).commonest_share()});
  }
  std::vector<double> best_of(tasks.size());
  for (const auto& [key, rank] : ranks) {
    best_of[rank.task] = std::max(best_of[rank.task], marks_of[rank.model].own);
  }
  for (auto& [key, rank] : ranks) {
    rank.marks = marks_of[rank.model];
    rank.marks.best = best_of[rank.task];
  }
  return ranks;
}

}  // namespace hdsim::study

#include "study/run/plan.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "study/run/survey.hpp"

namespace hdsim::study {

const PlannedModel& Plan::model_of(std::size_t number) const {
  return *std::ranges::find_if(models, [&](const PlannedModel& model) {
    return std::ranges::binary_search(model.runs, number);
  });
}

Plan make_plan(std::size_t runs, std::function<Point(std::size_t)> run, Inputs& inputs,
               std::size_t jobs) {
  Plan plan{std::move(run), jobs};
  std::map<std::string, std::size_t> known_models;
  std::set<std::string> known_data;
  for (std::size_t number = 0; number < runs; ++number) {
    const Point point = plan.run(number);
    const std::string& data = inputs.sha256(point);
    if (known_data.insert(data).second) {
      plan.data_sha256.push_back(data);
    }
    const auto [model, is_new] =
        known_models.try_emplace(record_key(point, Stage::Model, data), plan.models.size());
    if (is_new) {
      const InputShape shape = inputs.shape(point);
      plan.models.push_back({point,
                             model->first,
                             record_key(point, Stage::Encoding, data),
                             record_key(point, Stage::Pruning, data),
                             data,
                             shape,
                             memory_need(point, shape),
                             {}});
    }
    plan.models[model->second].runs.push_back(number);
  }
  std::ranges::stable_sort(plan.models, {}, [](const PlannedModel& model) {
    return std::tie(model.data_sha256, model.encoding_key);
  });
  return plan;
}

Plan make_plan(const Study& study, Inputs& inputs, std::size_t jobs, double limit_bytes) {
  const Survey survey = survey_study(study, inputs, jobs, limit_bytes);
  Plan plan = make_plan(
      study.runs(), [study](std::size_t number) { return study.run(number); }, inputs, survey.jobs);
  plan.memory_bytes = survey.memory_bytes;
  return plan;
}

}  // namespace hdsim::study

#include "study/run/plan.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "study/run/survey.hpp"

namespace hdsim::study {

Plan make_plan(const Study& study, Inputs& inputs, std::size_t jobs) {
  Plan plan;
  plan.jobs = survey_study(study, inputs, jobs).jobs;
  std::map<std::string, std::size_t> known_models;
  std::set<std::string> known_data;
  for (std::size_t position = 0; position < study.size(); ++position) {
    const Point point = study.point(position);
    const std::string& data = inputs.sha256(point);
    if (known_data.insert(data).second) {
      plan.data_sha256.push_back(data);
    }
    const auto [model, is_new] =
        known_models.try_emplace(record_key(point, Stage::Model, data), plan.models.size());
    if (is_new) {
      const InputShape shape = inputs.shape(point);
      plan.models.push_back({model->first,
                             record_key(point, Stage::Encoding, data),
                             record_key(point, Stage::Pruning, data),
                             data,
                             shape,
                             memory_need(point, shape),
                             {}});
    }
    plan.models[model->second].points.push_back(position);
  }
  std::ranges::stable_sort(plan.models, {}, [](const PlannedModel& model) {
    return std::tie(model.data_sha256, model.encoding_key);
  });
  return plan;
}

}  // namespace hdsim::study

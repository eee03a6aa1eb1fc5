#include "study/run/one_design.hpp"

#include <fmt/format.h>

#include "rtl/handover.hpp"
#include "study/run/survey.hpp"
#include "study/run/workbench.hpp"

namespace hdsim::study {

void require_one_design(const Study& study, Inputs& inputs) {
  const Point point = study.point(0);
  const std::vector<std::string> first = study.swept_values(0);
  for (std::size_t position = 1; position < study.size(); ++position) {
    const std::vector<std::string> values = study.swept_values(position);
    for (std::size_t key = 0; key < values.size(); ++key) {
      const std::string& name = study.swept_keys()[key];
      if (values[key] != first[key] && study.swept_key(key).kind == SweptKey::Kind::Choice &&
          name != "memory.voltage") {
        throw InputError({study.file()},
                         fmt::format("the RTL is of one design, and {} is swept; choose a value "
                                     "with --set, or take a run's best.yaml",
                                     name));
      }
    }
  }
  require_rtl(study, point, inputs.shape(point));
}

void write_rtl(const std::filesystem::path& folder, const Point& point,
               const PreparedModel& model) {
  const platforms::Design design = model.design(point);
  rtl::write_handover(folder, {{design.platform.accelerator, design.classifier},
                               model.trained->quantized,
                               *model.queries,
                               model.input->test_features(),
                               point.fault_config(),
                               point.trials.first});
}

PreparedModel prepare_one_model(const Study& study, Inputs& inputs) {
  const Plan plan = make_plan(
      study.size(), [&](std::size_t position) { return study.point(position); }, inputs,
      survey_study(study, inputs, 0).jobs);
  if (plan.models.size() > 1) {
    throw InputError({study.file()},
                     fmt::format("the sweep has {} models, and an export holds one; choose it with "
                                 "--set, as in --set model.bits=8, or export a run's best.yaml",
                                 plan.models.size()));
  }
  return Workbench(inputs, plan.jobs).prepare({&plan.models.front()}).front();
}

}  // namespace hdsim::study

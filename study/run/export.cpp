#include "study/run/export.hpp"

#include <fmt/format.h>

#include "model_file/model_export.hpp"
#include "study/run/survey.hpp"
#include "study/run/workbench.hpp"

namespace hdsim::study {

ModelRecord export_model(const Study& study, const std::filesystem::path& file,
                         const std::filesystem::path& hex_folder, Observer& observer) {
  model_file::require_room_for_model(file);
  Inputs inputs(study.catalogue(), observer);
  // Of replicates, the first is exported.
  const Plan plan = make_plan(
      study.size(), [&](std::size_t position) { return study.point(position); }, inputs,
      survey_study(study, inputs, 0).jobs);
  if (plan.models.size() > 1) {
    throw InputError({study.file()},
                     fmt::format("the sweep has {} models, and an export holds one; choose it with "
                                 "--set, as in --set model.bits=8, or export a run's best.yaml",
                                 plan.models.size()));
  }
  std::filesystem::create_directories(std::filesystem::absolute(file).parent_path());

  const PreparedModel model = Workbench(inputs, plan.jobs).prepare({&plan.models.front()}).front();
  const auto encoder = model.design(study.point(0)).classifier.encoder;
  const auto& data = model.input->data;
  const model_file::ModelExport exported{
      model.trained->quantized,     *model.queries,
      model.input->test_labels(),   encoder ? &*encoder : nullptr,
      model.input->test_features(), data ? &*data : nullptr};
  model_file::write_model(file, exported);
  if (!hex_folder.empty()) {
    model_file::write_hex_images(hex_folder, exported);
  }
  return model.record;
}

}  // namespace hdsim::study

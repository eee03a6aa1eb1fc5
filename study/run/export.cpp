#include "study/run/export.hpp"

#include <fmt/format.h>

#include "faultsim/trial_runner.hpp"
#include "model_file/model_export.hpp"
#include "rtl/handover.hpp"
#include "study/config/map_file.hpp"
#include "study/run/survey.hpp"
#include "study/run/workbench.hpp"
#include "study/simulate/campaign.hpp"

namespace hdsim::study {
namespace {

void require_one_trial(const Study& study) {
  const Point point = study.point(0);
  const auto refuse = [&](std::string_view cause) {
    throw InputError({study.file()},
                     fmt::format("a map holds the lasting faults of one trial, and {}", cause));
  };
  if (study.size() > 1) {
    refuse(
        fmt::format("the sweep has {} points; choose one with --set, or export a run's best.yaml",
                    study.size()));
  }
  if (point.memory.supply.mode == Supply::Mode::LowestSafe) {
    refuse("memory.voltage is still to be found; set it, or export a run's best.yaml");
  }
  if (point.memory.faults.kinds == std::vector{faultsim::FaultKind::Transient}) {
    refuse("transient ones do not last; add permanent, defect or upset to memory.faults");
  }
}

std::vector<faultsim::NamedFault> lasting_faults(const Point& point, const PreparedModel& model) {
  const Subject subject(model, *model.queries, model.input->test_labels(),
                        model.input->test_features());
  return faultsim::TrialRunner(subject.baseline, point.fault_config(),
                               {&point.memory.protection, 1}, point.seed, subject.sites(point))
      .lasting_faults(point.trials.first);
}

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
                                     "with --set, or export a run's best.yaml",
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

void make_folder_for(const std::filesystem::path& file) {
  std::filesystem::create_directories(std::filesystem::absolute(file).parent_path());
}

}  // namespace

Exported export_model(const Study& study, const ExportRequest& request, Observer& observer) {
  if (!request.model_file.empty()) {
    model_file::require_room_for_model(request.model_file);
    make_folder_for(request.model_file);
  }
  if (!request.fault_map.empty()) {
    require_one_trial(study);
    require_room_for_map(request.fault_map);
    make_folder_for(request.fault_map);
  }
  Inputs inputs(study.catalogue(), observer);
  if (!request.rtl_folder.empty()) {
    require_one_design(study, inputs);
    rtl::require_room_for_handover(request.rtl_folder);
  }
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

  const PreparedModel model = Workbench(inputs, plan.jobs).prepare({&plan.models.front()}).front();
  const auto encoder = model.design(study.point(0)).classifier.encoder;
  const auto& data = model.input->data;
  const model_file::ModelExport exported{
      model.trained->quantized,     *model.queries,
      model.input->test_labels(),   encoder ? &*encoder : nullptr,
      model.input->test_features(), data ? &*data : nullptr};
  if (!request.model_file.empty()) {
    model_file::write_model(request.model_file, exported);
  }
  if (!request.hex_folder.empty()) {
    model_file::write_hex_images(request.hex_folder, exported);
  }
  if (!request.rtl_folder.empty()) {
    write_rtl(request.rtl_folder, study.point(0), model);
  }
  std::vector<faultsim::NamedFault> faults;
  if (!request.fault_map.empty()) {
    faults = lasting_faults(study.point(0), model);
    write_fault_map(request.fault_map, faults);
  }
  return {model.record, faults.size()};
}

}  // namespace hdsim::study

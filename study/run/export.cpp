#include "study/run/export.hpp"

#include <fmt/format.h>

#include "faultsim/trial_runner.hpp"
#include "model_file/model_export.hpp"
#include "rtl/handover.hpp"
#include "study/config/map_file.hpp"
#include "study/run/one_design.hpp"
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
  Inputs inputs(study.catalogue(), observer, request.cache);
  if (!request.rtl_folder.empty()) {
    require_one_design(study, inputs);
    rtl::require_room_for_handover(request.rtl_folder);
  }
  const PreparedModel model = prepare_one_model(study, inputs);
  const auto& encoder = model.encoder;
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

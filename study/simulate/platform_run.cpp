#include "study/simulate/platform_run.hpp"

#include <stdexcept>

#include "hdc/searcher.hpp"
#include "hdc/training.hpp"
#include "study/simulate/design.hpp"

namespace hdsim::study {
namespace {

void run_training(const Point& point, const PreparedModel& model, const platforms::Design& design,
                  const platforms::RunOptions& options, PlatformRecord& record) {
  const datasets::Dataset& data = *model.input->data;
  platforms::TrainingJob job;
  job.samples = &data.train;
  job.epochs = model.trained->epochs;

  hdc::OnlineResult online;
  if (point.online_refresh) {
    hdc::TrainingConfig training = point.model.training;
    training.batch = *point.online_refresh;
    online = hdc::learn_online(*model.trained, *model.queries, data.test.labels,
                               point.model.quantizer, training);
    record.online_accuracy = hdc::accuracy(online.predictions, data.test.labels);
    job.online = {&data.test, training.batch, &online.model.epochs.back()};
  }
  if (const auto shortfall = training_shortfall(design, data.train.labels.size())) {
    record.training_shortfall = *shortfall;
    return;
  }

  platforms::Simulation simulation = simulate_training(design, job, options);
  if ((simulation.model && *simulation.model != model.trained->quantized) ||
      (!simulation.trials.empty() && simulation.trials.front().predictions != online.predictions)) {
    throw std::logic_error("learning through the sockets and learning directly disagree");
  }
  std::vector<platforms::PhaseResult>& phases = record.simulation.phases;
  phases.insert(phases.begin(), simulation.phases.begin(), simulation.phases.end());
}

double peak_throughput_hz(platforms::Design design, const PreparedModel& model) {
  design.workload = {};
  const platforms::PhaseResult phase =
      simulate_inference(design, inference_job(model)).phases.at(0);
  return static_cast<double>(phase.samples) / phase.time_s;
}

}  // namespace

platforms::Design PreparedModel::design(const Point& point) const {
  platforms::Design design = design_without_encoder(point, record.shape, record.dimensions());
  design.classifier.encoder = encoder;
  design.classifier.bias = trained->quantized.bias;
  return design;
}

platforms::InferenceJob inference_job(const PreparedModel& model) {
  platforms::InferenceJob job;
  job.model = &model.trained->quantized;
  job.features = model.input->test_features();
  if (job.features == nullptr) {
    job.encoded = model.queries.get();
  }
  return job;
}

PlatformRecord run_inference(const Point& point, const PreparedModel& model,
                             const platforms::RunOptions& options) {
  const platforms::Design design = model.design(point);
  PlatformRecord record;
  record.inventory = inventory(design);
  record.simulation.phases = simulate_inference(design, inference_job(model), options).phases;
  if (design.workload.rate_hz) {
    record.peak_throughput_hz = peak_throughput_hz(design, model);
  }
  return record;
}

PlatformRecord run_platform(const Point& point, const PreparedModel& model,
                            const platforms::RunOptions& options) {
  PlatformRecord record = run_inference(point, model, options);
  if (model.input->data && point.platform.trains) {
    // The RTL does not train, so those phases are the fast engine's.
    run_training(point, model, model.design(point),
                 options.rtl ? platforms::RunOptions{.trace = options.trace} : options, record);
  }
  return record;
}

}  // namespace hdsim::study

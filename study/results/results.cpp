#include "study/results/results.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "study/simulate/design.hpp"

namespace hdsim::study {
namespace {

/// Parses each record once, however many points share it.
template <typename Record>
class RecordReader {
 public:
  explicit RecordReader(const Store& store) : store_(store) {}

  std::shared_ptr<const Record> operator()(const std::string& key) {
    std::shared_ptr<const Record>& record = read_[key];
    if (!record && !key.empty()) {
      record = std::make_shared<Record>(parse_record<Record>(store_.record(key).value()));
    }
    return record;
  }

 private:
  const Store& store_;
  std::map<std::string, std::shared_ptr<const Record>> read_;
};

}  // namespace

Cost cost_of(const platforms::Design& design, const PlatformRecord& platform) {
  const platforms::PhaseResult& inference = *platform.phase(platforms::Phase::Infer);
  const platforms::PhaseEnergy energy = price(design, inference);
  const platforms::Latency& latency = inference.latency.value();
  const auto queries = static_cast<double>(inference.samples);

  Cost cost;
  cost.latency_s = design.workload.rate_hz ? latency.mean_s : latency.unloaded_s;
  cost.judged_latency_s = design.workload.rate_hz ? latency.p99_s : latency.unloaded_s;
  cost.throughput_hz = queries / inference.time_s;
  if (platform.peak_throughput_hz) {
    cost.load = design.workload.rate_hz.value() / *platform.peak_throughput_hz;
  }
  cost.dynamic_j = energy.dynamic_j / queries;
  cost.static_j = energy.static_j / queries;
  cost.on_chip_j = energy.on_chip_j / queries;
  cost.memory_j = energy.memory_j / queries;
  cost.memory_saving = memory_saving(design);
  for (const auto which : {platforms::Phase::Train, platforms::Phase::Retrain}) {
    if (const platforms::PhaseResult* phase = platform.phase(which)) {
      cost.training_s = cost.training_s.value_or(0) + phase->time_s;
      cost.training_j = cost.training_j.value_or(0) + price(design, *phase).total_j();
    }
  }
  return cost;
}

Point Results::point(const PointResult& result) const {
  const Point point = study.point(result.position);
  return result.feasible() ? at_found_voltage(point, *result.trials) : point;
}

Results load_results(const Study& study, const Store& store, const StoredStudy& stored) {
  Results results{study, stored.text, {}};
  RecordReader<ModelRecord> models(store);
  RecordReader<TrialsRecord> trials(store);
  RecordReader<PlatformRecord> platforms(store);
  Designer designer;
  std::map<std::string, double> best_accuracy;

  for (const auto& [position, keys] : store.points(stored)) {
    PointResult& result = results.points.emplace_back();
    result.position = position;
    result.model = models(keys.model);
    result.trials = trials(keys.trials);
    result.platform = platforms(keys.platform);

    const Point point = results.point(result);
    const platforms::Design design = designer.design(point, *result.model);
    result.goal = point.goal;
    result.voltage_v = point.voltage_v();
    result.ber = point.ber();
    result.clock_mhz = clock_mhz(design, platforms::Phase::Infer);
    result.max_clock_mhz = max_clock_mhz(design);
    result.footprint = footprint(design);
    const std::optional<std::string> obstacle = infeasibility(point, design, result.footprint);
    if (result.feasible()) {
      for (const faultsim::TrialOutcome& outcome : result.trials->outcomes) {
        result.total += outcome;
      }
      result.loss = result.trials->loss();
      result.cost = cost_of(design, *result.platform);
      // An earlier hdsim may have run what this one would not.
      result.doubt = obstacle.value_or(
          is_beyond_curve(point) ? "the voltage is below the range of the error-rate curve" : "");
    } else {
      result.infeasibility = obstacle.value_or("");
    }
    double& best = best_accuracy[result.model->data_sha256];
    best = std::max(best, result.model->accuracy);
  }
  for (PointResult& result : results.points) {
    result.best_accuracy = best_accuracy.at(result.model->data_sha256);
  }
  load_confirmations(results, store, stored);
  return results;
}

Results load_results(const Store& store, const StoredStudy& stored) {
  LoadOptions options;
  options.read_files = false;
  return load_results(parse_study(stored.text, store.file(), options), store, stored);
}

void load_confirmations(Results& results, const Store& store, const StoredStudy& stored) {
  for (const auto& [position, key] : store.confirmations(stored)) {
    const auto result = std::ranges::find(results.points, position, &PointResult::position);
    if (result != results.points.end()) {
      result->confirmation = parse_record<TrialsRecord>(store.record(key).value());
    }
  }
}

std::string describe_point(const Study& study, std::size_t position) {
  const std::vector<std::string> values = study.swept_values(position);
  std::vector<std::string> settings;
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (!values[index].empty()) {
      settings.push_back(study.swept_keys()[index] + "=" + values[index]);
    }
  }
  return settings.empty() ? "the only point" : fmt::to_string(fmt::join(settings, ", "));
}

}  // namespace hdsim::study

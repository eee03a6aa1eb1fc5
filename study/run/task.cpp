#include "study/run/task.hpp"

#include <algorithm>

#include "study/analysis/figures.hpp"
#include "study/keys/provisos.hpp"
#include "study/simulate/design.hpp"
#include "study/simulate/engine.hpp"
#include "study/simulate/kept_work.hpp"
#include "study/simulate/voltage_search.hpp"

namespace hdsim::study {
namespace {

/// Where a lower supply slows the clock, it may miss a deadline, or leak more than it saves.
Demerit demerit_of_voltages(const Point& point, const PreparedModel& model) {
  if (!only::memory_sets_clock(point)) {
    return {};
  }
  return [&point, &model](double volts) {
    const Point fixed = point.at_voltage(volts);
    const platforms::Design design = model.design(fixed);
    PointResult probe;
    probe.goal = point.goal;
    probe.footprint = footprint(design);
    probe.cost = cost_of(design, run_inference(fixed, model));
    return std::array{std::max(0.0, probe.cost.excess(point.goal)), objective_at(probe),
                      probe.cost.on_chip_j};
  };
}

}  // namespace

std::vector<TrialsRecord> TaskPerformer::complete(const Subject& subject,
                                                  std::span<const Point> points) const {
  const auto campaign = engine_of(points.front()).campaign(subject, points, threads_);
  campaign->complete();
  return campaign->records();
}

/// The trials on the rows that the goal is judged on, where a voltage may be searched for.
std::vector<TrialsRecord> TaskPerformer::judge(const Subject& subject, const Task& task,
                                               std::span<const Point> points) const {
  if (!task.search) {
    return complete(subject, points);
  }
  return {search_voltage(subject, points.front(), *task.search,
                         demerit_of_voltages(points.front(), subject.model), threads_)};
}

std::string TaskPerformer::time(const Point& point, const PreparedModel& model,
                                const std::string& key) const {
  // The slow engines are there to check, so they always run.
  const Engine& engine = engine_of(point);
  const Cache cache = engine.simulates_trials ? Cache() : cache_;
  const std::string name = cache_key(key, model.record.shape);
  std::optional<std::string> record = cache.find(name);
  if (!record) {
    record = serialise_record(run_platform(point, model, engine.options));
    cache.keep(name, *record);
  }
  return *record;
}

std::string TaskPerformer::perform(const Task& task) {
  const PreparedModel& model = *task.model;
  std::vector<Point> points;
  for (const Task::Product& product : task.products) {
    points.push_back(plan_.run(product.run));
  }
  if (task.kind == Task::Kind::Platform) {
    const Point point = points.front().at_voltage(task.voltage_v);
    return time(point, model, task.products.front().key);
  }

  if (!tested_ || &tested_->model != &model) {
    tested_.emplace(model, *model.queries, model.input->test_labels(),
                    model.input->test_features());
    if (model.validation) {
      validated_.emplace(model, *model.validation, model.input->data->validation.labels,
                         &model.input->data->validation.features);
    }
  }
  std::vector<TrialsRecord> records;
  if (model.validation) {
    std::vector<Point> direct = points;  // The platform is fed the test rows alone.
    for (Point& point : direct) {
      point.engine = EngineKind::Fast;
    }
    const std::vector<TrialsRecord> judged = judge(*validated_, task, direct);
    points.front() = at_found_voltage(points.front(), judged.front());
    records = complete(*tested_, points);
    for (std::size_t index = 0; index < records.size(); ++index) {
      records[index].validation = judged[index].judged();
      records[index].search = judged[index].search;
    }
  } else {
    records = judge(*tested_, task, points);
  }

  std::string lines;
  for (const TrialsRecord& record : records) {
    lines += serialise_record(record) + '\n';
  }
  return lines;
}

}  // namespace hdsim::study

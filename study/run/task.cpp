#include "study/run/task.hpp"

#include "study/simulate/engine.hpp"
#include "study/simulate/voltage_search.hpp"

namespace hdsim::study {

std::string TaskPerformer::perform(const Task& task) {
  std::vector<Point> points;
  for (const Task::Product& product : task.products) {
    points.push_back(study_.point(product.position));
  }
  if (task.kind == Task::Kind::Platform) {
    const Point point = points.front().at_voltage(task.voltage_v);
    return serialise_record(run_platform(point, *task.model, engine_of(point).options));
  }

  if (!subject_ || &subject_->model != task.model) {
    subject_.emplace(*task.model);
  }
  if (task.search) {
    return serialise_record(search_voltage(*subject_, points.front(), *task.search, threads_));
  }
  const auto campaign = engine_of(points.front()).campaign(*subject_, points, threads_);
  campaign->complete();
  std::string lines;
  for (const TrialsRecord& record : campaign->records()) {
    lines += serialise_record(record) + '\n';
  }
  return lines;
}

}  // namespace hdsim::study

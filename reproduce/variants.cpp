#include "reproduce/variants.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "os/machine.hpp"
#include "os/workers.hpp"
#include "study/simulate/design.hpp"
#include "study/simulate/engine.hpp"

namespace hdsim::reproduce {
namespace {

std::string timing_key(const study::Study& study, const study::PointResult& point) {
  return record_key(study.point(point.position), study::Stage::Timing, point.model->data_sha256);
}

}  // namespace

study::Study Variants::Excerpt::study(const std::vector<std::string>& overrides) const {
  study::LoadOptions options = experiment.options;
  options.overrides.insert(options.overrides.end(), overrides.begin(), overrides.end());
  return study::load_study(experiment.results.study.file(), options);
}

void Variants::Excerpt::train(std::size_t jobs) {
  const study::Results& results = experiment.results;
  Observer quiet;  // The run itself has said all that there is to say of this data.
  study::Inputs inputs(results.study.catalogue(), quiet);
  const study::Plan plan = make_plan(results.study, inputs, jobs);
  study::Workbench workbench(inputs, plan.jobs);
  for (const study::PointResult& point : results.points) {
    const study::PlannedModel& model = plan.model_of(point.position * results.study.replicates());
    models.emplace(point.position, workbench.prepare({&model}).front());
  }
}

Variants::Variants(const Evidence& evidence, std::vector<Claim> claims, Boundary boundary,
                   std::size_t jobs)
    : claims_(std::move(claims)),
      boundary_(boundary),
      jobs_(jobs == 0 ? usable_cores() : jobs),
      not_run_(evidence.not_run) {
  for (FinishedExperiment experiment : evidence.experiments) {
    study::Results& results = experiment.results;
    std::erase_if(results.points, [&](const study::PointResult& point) {
      const Settings settings = settings_of(experiment.name, results.study, point.position);
      return std::ranges::none_of(
          claims_, [&](const Claim& claim) { return claim.measure.reads(settings); });
    });
    for (const study::PointResult& point : results.points) {
      if (point.feasible()) {
        timings_[timing_key(results.study, point)] = point.platform;
      }
    }
    if (!results.points.empty()) {
      excerpts_.push_back({std::move(experiment), {}});
    }
  }
}

std::vector<study::Constant> Variants::ranged_constants() const {
  std::vector<study::Constant> constants;
  std::set<std::string> listed;
  for (const Excerpt& excerpt : excerpts_) {
    for (const study::Constant& constant : excerpt.experiment.results.study.constants()) {
      if (constant.provenance.range && listed.insert(constant.key).second) {
        constants.push_back(constant);
      }
    }
  }
  return constants;
}

bool Variants::retimes(const std::vector<std::string>& overrides) const {
  return std::ranges::any_of(excerpts_, [&](const Excerpt& excerpt) {
    const study::Results& results = excerpt.experiment.results;
    const study::Study varied = excerpt.study(overrides);
    return std::ranges::any_of(results.points, [&](const study::PointResult& point) {
      return timing_key(varied, point) != timing_key(results.study, point);
    });
  });
}

study::Results Variants::vary(Excerpt& excerpt, const std::vector<std::string>& overrides) {
  study::Results results{excerpt.study(overrides), {}, excerpt.experiment.results.points};
  const study::Study& study = results.study;
  study::Designer designer;
  std::vector<const study::PointResult*> untimed;
  for (study::PointResult& point : results.points) {
    const study::Point settings = study.point(point.position);
    const platforms::Design design = designer.design(settings, *point.model);
    point.footprint = footprint(design);
    if (const auto cause = infeasibility(settings, design, point.footprint)) {
      point.infeasibility = *cause;
      point.trials.reset();
    }
    if (point.feasible() && !timings_.contains(timing_key(study, point))) {
      untimed.push_back(&point);
    }
  }

  if (!untimed.empty() && excerpt.models.empty()) {
    excerpt.train(jobs_);
  }
  const auto simulate = [&](std::size_t task) {
    const std::size_t position = untimed[task]->position;
    const study::Point point = study.point(position);
    return serialise_record(
        run_platform(point, excerpt.models.at(position), engine_of(point).options));
  };
  const auto keep = [&](std::size_t task, const std::string& json) {
    timings_[timing_key(study, *untimed[task])] =
        std::make_shared<study::PlatformRecord>(study::parse_record<study::PlatformRecord>(json));
  };
  run_in_workers({untimed.size(), simulate, keep}, jobs_);

  for (study::PointResult& point : results.points) {
    if (point.feasible()) {
      point.platform = timings_.at(timing_key(study, point));
      point.cost = cost_of(designer.design(results.point(point), *point.model), *point.platform);
    }
  }
  return results;
}

std::vector<Reading> Variants::read(const std::vector<std::string>& overrides) {
  Observations observations = not_run_;
  for (Excerpt& excerpt : excerpts_) {
    std::ranges::move(observe(excerpt.experiment.name, vary(excerpt, overrides), boundary_),
                      std::back_inserter(observations));
  }
  std::vector<Reading> readings;
  readings.reserve(claims_.size());
  for (const Claim& claim : claims_) {
    readings.push_back(take_reading(claim.measure, observations));
  }
  return readings;
}

}  // namespace hdsim::reproduce

#include "study/reproduce/variants.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <stdexcept>

#include "study/design.hpp"
#include "study/run/platform_run.hpp"
#include "study/run/record_key.hpp"
#include "study/system/machine.hpp"
#include "study/system/worker_pool.hpp"

namespace hdsim::study::reproduce {
namespace {

std::string timing_key(const Study& study, const PointResult& point) {
  return record_key(study.point(point.position), Stage::Timing, point.model->data_sha256);
}

}  // namespace

Study Variants::Excerpt::study(const std::vector<std::string>& overrides) const {
  LoadOptions options = experiment.options;
  options.overrides.insert(options.overrides.end(), overrides.begin(), overrides.end());
  return load_study(experiment.results.study.file(), options);
}

void Variants::Excerpt::train(std::size_t jobs) {
  const Results& results = experiment.results;
  Observer quiet;  // The run itself has said all that there is to say of this data.
  Inputs inputs(results.study.catalogue(), quiet);
  const Plan plan = make_plan(results.study, inputs, jobs);
  Workbench workbench(results.study, inputs, plan.jobs);
  for (const PlannedModel& model : plan.models) {
    for (const PointResult& point : results.points) {
      if (std::ranges::binary_search(model.points, point.position)) {
        models.emplace(point.position, workbench.prepare({&model}).front());
      }
    }
  }
}

Variants::Variants(const Evidence& evidence, std::vector<Claim> claims, Boundary boundary,
                   std::size_t jobs)
    : claims_(std::move(claims)),
      boundary_(boundary),
      jobs_(jobs == 0 ? usable_cores() : jobs),
      not_run_(evidence.not_run) {
  for (FinishedExperiment experiment : evidence.experiments) {
    Results& results = experiment.results;
    std::erase_if(results.points, [&](const PointResult& point) {
      const Settings settings = settings_of(experiment.name, results.study, point.position);
      return std::ranges::none_of(
          claims_, [&](const Claim& claim) { return claim.measure.reads(settings); });
    });
    for (const PointResult& point : results.points) {
      if (point.feasible()) {
        timings_[timing_key(results.study, point)] = point.platform;
      }
    }
    if (!results.points.empty()) {
      excerpts_.push_back({std::move(experiment), {}});
    }
  }
}

std::vector<Constant> Variants::ranged_constants() const {
  std::vector<Constant> constants;
  std::set<std::string> listed;
  for (const Excerpt& excerpt : excerpts_) {
    for (const Constant& constant : excerpt.experiment.results.study.constants()) {
      if (constant.provenance.range && listed.insert(constant.key).second) {
        constants.push_back(constant);
      }
    }
  }
  return constants;
}

bool Variants::retimes(const std::vector<std::string>& overrides) const {
  return std::ranges::any_of(excerpts_, [&](const Excerpt& excerpt) {
    const Results& results = excerpt.experiment.results;
    const Study varied = excerpt.study(overrides);
    return std::ranges::any_of(results.points, [&](const PointResult& point) {
      return timing_key(varied, point) != timing_key(results.study, point);
    });
  });
}

Results Variants::vary(Excerpt& excerpt, const std::vector<std::string>& overrides) {
  Results results{excerpt.study(overrides), {}, excerpt.experiment.results.points};
  const Study& study = results.study;
  Designer designer;
  std::vector<const PointResult*> untimed;
  for (PointResult& point : results.points) {
    const Point settings = study.point(point.position);
    const platforms::Design design = designer.design(settings, *point.model);
    if (const auto cause = infeasibility(settings, design, footprint(design))) {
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
    const Point point = study.point(position);
    return serialise_record(
        run_platform(point, excerpt.models.at(position), run_options(point.engine)));
  };
  const auto keep = [&](std::size_t task, const std::string& json) {
    timings_[timing_key(study, *untimed[task])] =
        std::make_shared<PlatformRecord>(parse_record<PlatformRecord>(json));
  };
  const auto give_up = [](std::size_t /*task*/, const std::string& cause) {
    throw std::runtime_error(cause);
  };
  run_in_workers({untimed.size(), simulate, keep, give_up}, jobs_);

  for (PointResult& point : results.points) {
    if (point.feasible()) {
      point.platform = timings_.at(timing_key(study, point));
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

}  // namespace hdsim::study::reproduce

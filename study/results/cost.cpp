#include "study/results/cost.hpp"

#include <algorithm>

#include "platforms/pricing.hpp"

namespace hdsim::study {
namespace {

/// A query that comes during a scrub waits for the rest of it.
void add_scrubs(Cost& cost, const platforms::Design& design,
                const platforms::PhaseResult& inference) {
  constexpr double late_share = 0.01;  // Of the queries, beyond the 99th percentile.
  const double duty = cost.scrub_duty = scrub_duty(design, inference);
  const double scrub_s = inference.scrub.value().time_s;
  cost.latency_s += std::min(duty, 1.0) * scrub_s / 2;
  cost.judged_latency_s += duty > late_share ? scrub_s * (1 - late_share / duty) : 0;
  cost.load += design.workload.rate_hz ? duty : 0;
  cost.scrub_j = price_scrubs(design, inference).total_j() / static_cast<double>(inference.samples);
}

}  // namespace

std::array<Limited, 4> Cost::limited(const Goal& goal) const {
  return {{{"latency", "s", judged_latency_s, goal.max_latency_s},
           {"power", "W", on_chip_w, goal.max_power_w},
           {"area", "m²", area_m2, goal.max_area_m2},
           {"energy-delay product", "Js", edp_j_s(), goal.max_edp_j_s}}};
}

double Cost::excess(const Goal& goal) const {
  double share = load;
  for (const Limited& one : limited(goal)) {
    share = std::max(share, one.limit ? one.figure / *one.limit : 0);
  }
  return share - 1;
}

void Cost::average_with(const Cost& other, std::size_t count) {
  const auto all = static_cast<double>(count + 1);
  for (double Cost::*figure :
       {&Cost::latency_s, &Cost::judged_latency_s, &Cost::throughput_hz, &Cost::load,
        &Cost::dynamic_j, &Cost::static_j, &Cost::on_chip_j, &Cost::memory_j, &Cost::on_chip_w,
        &Cost::area_m2, &Cost::memory_saving, &Cost::scrub_duty, &Cost::scrub_j}) {
    this->*figure += (other.*figure - this->*figure) / all;
  }
  for (std::optional<double> Cost::*figure : {&Cost::training_s, &Cost::training_j}) {
    if (std::optional<double>& mean = this->*figure; mean && other.*figure) {
      *mean += (*(other.*figure) - *mean) / all;
    }
  }
}

Cost judged_cost_of(const platforms::Design& design, const PlatformRecord& platform) {
  const platforms::PhaseResult& inference = *platform.phase(platforms::Phase::Infer);
  const platforms::PhaseEnergy energy = price(design, inference);
  const platforms::Latency& latency = inference.latency.value();
  const auto queries = static_cast<double>(inference.samples);

  Cost cost;
  cost.latency_s = design.workload.rate_hz ? latency.mean_s : latency.unloaded_s;
  cost.judged_latency_s = design.workload.rate_hz ? latency.p99_s : latency.unloaded_s;
  cost.throughput_hz = queries / elapsed_s(design, inference);
  if (platform.peak_throughput_hz) {
    cost.load = design.workload.rate_hz.value() / *platform.peak_throughput_hz;
  }
  if (inference.scrub) {
    add_scrubs(cost, design, inference);
  }
  cost.dynamic_j = energy.dynamic_j / queries;
  cost.static_j = energy.static_j / queries;
  cost.on_chip_j = energy.on_chip_j / queries;
  cost.memory_j = energy.memory_j / queries;
  const platforms::PhaseResult& service = platform.service();
  cost.on_chip_w = (&service == &inference ? energy.on_chip_j : price(design, service).on_chip_j) /
                   elapsed_s(design, service);
  cost.area_m2 = estimate_resources(design.platform.technology, parts_of(design)).area_mm2() * 1e-6;
  return cost;
}

Cost cost_of(const platforms::Design& design, const PlatformRecord& platform) {
  Cost cost = judged_cost_of(design, platform);
  cost.memory_saving = memory_saving(design);
  for (const auto which : {platforms::Phase::Train, platforms::Phase::Retrain}) {
    if (const platforms::PhaseResult* phase = platform.phase(which)) {
      cost.training_s = cost.training_s.value_or(0) + phase->time_s;
      cost.training_j = cost.training_j.value_or(0) + price(design, *phase).total_j();
    }
  }
  return cost;
}

}  // namespace hdsim::study

// hdsim's half of the benchmark. run.py starts it once a row.

#include <algorithm>
#include <cstdint>
#include <exception>
#include <limits>
#include <map>

#include <fmt/format.h>
#include <sys/resource.h>

#include "bench/job.hpp"
#include "hdc/simd.hpp"
#include "os/machine.hpp"
#include "study/config/study.hpp"

namespace hdsim::bench {
namespace {

double cpu_seconds() {
  double total = 0;
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
      total += static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
    }
  }
  return total;
}

/// Finds the core's clock, whatever its boost, from a chain of additions that each take a cycle.
void time_cycle(const Job& job) {
  constexpr std::size_t additions = 8'000'000;
  job.time("cycle_s", additions, [] {
    std::uint64_t sum = 0;
    std::uint64_t step = 1;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < additions; ++i) {
      sum += step;
      asm volatile("" : "+r"(sum), "+r"(step));
    }
  });
}

void run(const std::string& work, const std::filesystem::path& folder, double budget_s,
         const std::vector<std::string>& keys) {
  const std::map<std::string, void (*)(const Job&)> works{{"encode", time_encoding},
                                                          {"search", time_search},
                                                          {"faults", time_faults},
                                                          {"platform", time_platform},
                                                          {"classifier", time_classifier}};
  const study::Study study = study::parse_study("seed: 1", "bench.yaml",
                                                {.overrides = keys, .configs = HDSIM_CONFIGS_DIR});
  const study::Point point = study.point(0);
  Job job{point, datasets::load(point.dataset, point.seed, study.catalogue()), folder, budget_s};
  works.at(work)(job);
  job.budget_s /= 10;
  time_cycle(job);
}

}  // namespace

void Job::time(const std::string& name, std::size_t items,
               const std::function<void()>& work) const {
  const double deadline = cpu_seconds() + budget_s;
  double least = std::numeric_limits<double>::infinity();
  for (double now = 0; now < deadline;) {
    const double start = cpu_seconds();
    work();
    now = cpu_seconds();
    least = std::min(least, now - start);
  }
  save(name, std::vector{least / static_cast<double>(items)});
}

}  // namespace hdsim::bench

// The SystemC library refers to sc_main even in a program with a main of its own.
extern "C" [[gnu::weak]] int sc_main(int /*argc*/, char** /*argv*/) { return 1; }

int main(int argc, char** argv) {
  if (argc < 5) {
    fmt::print(stderr,
               "usage: hdsim_bench WORK FOLDER SECONDS KEY=VALUE...; bench/run.py runs it\n");
    return 2;
  }
  try {
    hdsim::hdc::limit_simd(hdsim::path_from_environment("HDSIM_SIMD").string());
    hdsim::bench::run(argv[1], argv[2], std::stod(argv[3]), {argv + 4, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}

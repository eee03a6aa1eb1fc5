#include <stdexcept>
#include <utility>

#include "platforms/driver.hpp"
#include "platforms/simulate.hpp"
#include "rtl/bridge.hpp"

namespace hdsim::platforms {
namespace {

/// Notes the queries in which a guard raises an alarm, for as long as it lives.
class AlarmLog : public tlm::tlm_analysis_if<models::FlipReport> {
 public:
  AlarmLog(models::Datapath& datapath, std::size_t queries)
      : datapath_(datapath), alarms_(queries) {
    datapath_.noticed.bind(*this);
  }
  AlarmLog(const AlarmLog&) = delete;
  AlarmLog& operator=(const AlarmLog&) = delete;
  ~AlarmLog() override { datapath_.noticed.unbind(*this); }

  void write(const models::FlipReport& report) override {
    if (report.flips.raise_alarm()) {
      alarms_.at(report.query) = true;
    }
  }
  std::vector<bool> take() { return std::exchange(alarms_, std::vector<bool>(alarms_.size())); }

 private:
  models::Datapath& datapath_;
  std::vector<bool> alarms_;
};

std::uint64_t count_queries(const InferenceJob& job) {
  return job.features != nullptr ? job.features->rows() : job.encoded->rows();
}

Answers infer(Board& board, const Design& design, const InferenceJob& job, std::uint64_t count) {
  std::vector<std::uint8_t> packed(board.map.encoded_bytes);
  const auto place = [&](std::uint64_t query, std::uint64_t address) {
    if (job.features != nullptr) {
      place_sample(board, design, job.features->row(query), address);
    } else {
      hdc::pack(job.encoded->row(query), packed);
      board.poke(address, std::as_bytes(std::span(packed)));
    }
  };
  const Request request{.command = models::Command::Infer,
                        .options = job.features != nullptr ? 0 : models::option::encoded,
                        .count = count};
  return predict(board, design, {request, board.map.sample_bytes, place});
}

Simulation run_inference(Board& board, const Design& design, const InferenceJob& job,
                         const RunOptions& options) {
  models::Datapath& datapath = board.accelerator.datapath();
  const std::uint64_t queries = count_queries(job);
  const bool full = !options.window;
  load_model(board, *job.model);
  if (full) {
    datapath.set_faults(job.faults);
    datapath.set_trial(job.first_trial);
  }

  AlarmLog alarms(datapath, queries);
  board.trace(Phase::Infer);
  Answers answers;
  std::optional<double> unloaded_s;
  const Scaled pass = measure_stream(
      board, queries, design.workload.rate_hz ? std::nullopt : window_for(design, options),
      [&](std::uint64_t count) {
        answers = infer(board, design, job, count);
        // Only a window's first run finds the DDR as a full run does.
        unloaded_s = unloaded_s.value_or(answers.latencies_s.front());
      });
  Simulation simulation;
  PhaseResult& phase =
      simulation.phases.emplace_back(pass.totals.result(Phase::Infer, queries, pass.window));
  phase.latency = summarise_latencies(answers.latencies_s, queries);
  phase.latency->unloaded_s = unloaded_s.value();
  phase.rest = answers.rest;

  // The first trial has been timed. The others need not wait for their queries to arrive.
  Design unpaced = design;
  unpaced.workload = {};
  for (std::uint64_t trial = 0; full && trial < job.trials; ++trial) {
    if (trial > 0) {
      datapath.set_trial(job.first_trial + trial);
      answers = infer(board, unpaced, job, queries);
    }
    simulation.trials.push_back({answers.predictions, datapath.take_flips(), alarms.take()});
  }
  return simulation;
}

Scrub simulate_scrub(const Design& design, const hdc::Model& model) {
  const auto program = [&](Board& board) {
    const Totals once = board.measure([&] { scrub(board, design.classifier, model); });
    return Simulation{{once.result(Phase::Infer, 1, 0)}, {}, {}};
  };
  const PhaseResult once = run_on_board(design, Phase::Infer, {}, program).phases.at(0);
  return {once.time_s, once.modules};
}

models::DatapathFactory rtl_datapath(const Design& design) {
  const rtl::Library library(rtl::parameters_of({design.platform.accelerator, design.classifier}));
  return [library](const models::Blocks& blocks) {
    return std::make_unique<rtl::Bridge>("rtl", blocks, library);
  };
}

void require_match(const models::ClassifierConfig& classifier, const InferenceJob& job) {
  const bool model_fits = job.model != nullptr && job.model->bits == classifier.quantizer.bits &&
                          job.model->classes() == classifier.classes &&
                          job.model->dimensions() == classifier.dimensions &&
                          job.model->similarity == classifier.quantizer.similarity &&
                          job.model->bias == classifier.bias;
  const bool queries_fit =
      classifier.encoder
          ? job.features != nullptr && job.features->columns() == classifier.encoder->features()
          : job.features == nullptr && job.encoded != nullptr &&
                job.encoded->dimensions() == classifier.dimensions &&
                job.encoded->bits() == classifier.query_bits;
  if (!model_fits || !queries_fit || count_queries(job) == 0) {
    throw std::invalid_argument("inference needs a model and queries of the design's shape");
  }
}

}  // namespace

Simulation simulate_inference(const Design& design, const InferenceJob& job,
                              const RunOptions& options) {
  require_match(design.classifier, job);
  require_countable_time(design.workload, count_queries(job));
  Simulation simulation = run_on_board(
      design, Phase::Infer, options,
      [&](Board& board) { return run_inference(board, design, job, options); },
      options.rtl ? rtl_datapath(design) : nullptr);
  if (design.scrub_s) {
    simulation.phases.at(0).scrub = simulate_scrub(design, *job.model);
  }
  return simulation;
}

}  // namespace hdsim::platforms

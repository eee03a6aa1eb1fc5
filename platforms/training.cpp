#include <stdexcept>

#include "platforms/driver.hpp"
#include "platforms/replay.hpp"
#include "platforms/simulate.hpp"

namespace hdsim::platforms {
namespace {

using models::Command;
using models::Trailer;

/// The host's program for the phases that learn.
class TrainingProgram {
 public:
  TrainingProgram(Board& board, const Design& design, const TrainingJob& job,
                  std::optional<std::size_t> window)
      : board_(board),
        design_(design),
        job_(job),
        window_(window),
        samples_(job.samples->labels.size()),
        stores_encodings_(design.platform.input == Input::Ddr) {}

  Simulation run() {
    Simulation simulation;
    simulation.phases.push_back(encode());
    simulation.phases.push_back(train());
    if (design_.classifier.training->epochs > 0) {
      board_.trace(Phase::Retrain);
      simulation.phases.push_back(window_ ? replay_epochs() : retrain());
    }
    if (!window_) {
      simulation.model = save_model(board_, design_.classifier);
    }
    if (job_.online) {
      learn_online(*job_.online, simulation);
    }
    return simulation;
  }

 private:
  void place(const Samples& samples, std::uint64_t index, const Trailer& trailer,
             std::uint64_t address) {
    place_sample(board_, design_, samples.features.row(index), address);
    board_.poke(address + board_.map.sample_bytes, std::as_bytes(std::span(&trailer, 1)));
  }

  static Trailer label_of(const Samples& samples, std::uint64_t index) {
    return {.label = static_cast<std::uint16_t>(samples.labels[index])};
  }

  /// Runs `command` on the first `count` training samples.
  void stream_samples(Command command, std::uint32_t options, std::uint64_t count) {
    const Region source = board_.map.training_samples();
    for (; placed_ < count; ++placed_) {
      place(*job_.samples, placed_, label_of(*job_.samples, placed_), source.at(placed_));
    }
    board_.host.execute({.command = command,
                         .options = options,
                         .source = source,
                         .destination = board_.map.training_encodings(samples_),
                         .count = count});
  }

  PhaseResult encode() {
    board_.trace(Phase::Encode);
    const Scaled pass = measure_stream(board_, samples_, window_, [this](std::uint64_t count) {
      stream_samples(Command::Encode, 0, count);
    });
    return pass.totals.result(Phase::Encode, samples_, pass.window);
  }

  PhaseResult train() {
    board_.trace(Phase::Train);
    Scaled pass = measure_stream(board_, samples_, window_, [this](std::uint64_t count) {
      stream_samples(Command::Bundle, stores_encodings_ ? models::option::store : 0, count);
    });
    pass.totals.add(measure({.command = Command::Quantize}));
    return pass.totals.result(Phase::Train, samples_, pass.window);
  }

  [[nodiscard]] Request epoch_request() const {
    return {.command = Command::Retrain,
            .options = stores_encodings_ ? models::option::encoded : 0,
            .source = stores_encodings_ ? board_.map.training_encodings(samples_)
                                        : board_.map.training_samples(),
            .count = samples_,
            .batch = design_.classifier.training->batch};
  }

  PhaseResult retrain() {
    std::uint64_t epochs = 1;
    Totals totals = board_.measure([&] {
      while ((board_.host.execute(epoch_request()) & models::status::settled) == 0) {
        ++epochs;
      }
    });
    totals.add(measure({.command = Command::Restore}));
    return totals.result(Phase::Retrain, epochs * samples_, 0);
  }

  PhaseResult replay_epochs() {
    const std::vector<Replay> replays = plan_replays(job_.epochs, epoch_request().batch, *window_);
    Totals totals = board_.measure([] {});
    std::uint64_t replayed = 0;
    for (std::size_t index = 0; index < replays.size(); ++index) {
      totals.add(measure(place_replay(replays[index].verdicts, index)), replays[index].weight);
      replayed += replays[index].verdicts.size();
    }
    totals.add(measure({.command = Command::Restore}));
    const std::uint64_t visited = job_.epochs.size() * samples_;
    return totals.result(Phase::Retrain, visited, replayed == visited ? 0 : replayed);
  }

  /// Puts the verdicts on the last records of `epoch`, which lie scattered over DDR as all do.
  Request place_replay(const std::vector<Trailer>& verdicts, std::size_t epoch) {
    Request request = epoch_request();
    request.options |= models::option::dictated;
    request.count = verdicts.size();
    request.first = samples_ - request.count;
    const std::uint64_t trailer_offset =
        stores_encodings_ ? board_.map.encoded_bytes : board_.map.sample_bytes;
    const auto order = hdc::epoch_order(samples_, design_.classifier.seed, epoch);
    for (std::size_t turn = 0; turn < verdicts.size(); ++turn) {
      board_.poke(request.source.at(order[request.first + turn]) + trailer_offset,
                  std::as_bytes(std::span(&verdicts[turn], 1)));
    }
    return request;
  }

  void learn_online(const OnlineJob& online, Simulation& simulation) {
    const Samples& samples = *online.queries;
    const std::vector<Trailer> verdicts =
        window_ ? verdicts_of(*online.log) : std::vector<Trailer>{};
    const Queries queries{{.command = Command::Learn,
                           .options = window_ ? models::option::dictated : 0,
                           .count = samples.labels.size(),
                           .batch = online.refresh},
                          board_.map.sample_bytes + sizeof(Trailer),
                          [&](std::uint64_t query, std::uint64_t address) {
                            place(samples, query,
                                  window_ ? verdicts.at(query) : label_of(samples, query), address);
                          }};
    board_.trace(Phase::Online);
    Answers answers;
    const Totals totals = board_.measure([&] { answers = predict(board_, design_, queries); });
    PhaseResult& phase =
        simulation.phases.emplace_back(totals.result(Phase::Online, samples.labels.size(), 0));
    phase.latency = summarise_latencies(answers.latencies_s, phase.samples);
    if (!window_) {
      simulation.trials.push_back({answers.predictions, {}});
    }
  }

  Totals measure(const Request& request) {
    return board_.measure([&] { board_.host.execute(request); });
  }

  Board& board_;
  const Design& design_;
  const TrainingJob& job_;
  std::optional<std::size_t> window_;
  std::uint64_t samples_;
  bool stores_encodings_;
  std::uint64_t placed_ = 0;  ///< The training samples that are in memory.
};

void require_trainable(const Design& design, const TrainingJob& job, bool windowed) {
  const models::ClassifierConfig& classifier = design.classifier;
  const auto fits = [&](const Samples* samples) {
    return samples != nullptr && !samples->labels.empty() &&
           samples->features.columns() == classifier.encoder->features();
  };
  if (!classifier.encoder || !classifier.training || !fits(job.samples) ||
      (job.online && !fits(job.online->queries))) {
    throw std::invalid_argument("training needs an encoder, a trainer and samples that fit them");
  }
  if (windowed && ((classifier.training->epochs > 0 && job.epochs.empty()) ||
                   (job.online && job.online->log == nullptr))) {
    throw std::invalid_argument("a window of training needs the log of direct training");
  }
  if (const auto shortfall = training_shortfall(design, job.samples->labels.size())) {
    throw std::invalid_argument("training " + *shortfall);
  }
  if (job.online) {
    require_countable_time(design.workload, job.online->queries->labels.size());
  }
}

}  // namespace

Simulation simulate_training(const Design& design, const TrainingJob& job,
                             const RunOptions& options) {
  require_trainable(design, job, options.window.has_value());
  return run_on_board(design, Phase::Train, options, [&](Board& board) {
    return TrainingProgram(board, design, job, window_for(design, options)).run();
  });
}

}  // namespace hdsim::platforms

#include "platforms/driver.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/input_error.hpp"
#include "core/random.hpp"
#include "platforms/duration.hpp"
#include "platforms/power_switch.hpp"

namespace hdsim::platforms {
namespace {

using models::Command;
using sc_core::sc_time;

/// A command that moves the classes from `first`, as many as the memory holds.
Request model_request(const MemoryMap& map, Command command, std::uint64_t first,
                      std::uint64_t classes) {
  const Region region = map.region(0, map.class_bytes);
  return {.command = command,
          .source = region,
          .destination = region,
          .first = first,
          .count = std::min(classes - first, map.capacity_bytes / region.stride)};
}

/// When each query arrives and, last, when the period that they share ends.
std::vector<sc_time> arrival_times(const Design& design, std::uint64_t queries) {
  std::vector<double> periods(queries + 1);
  RandomStream random(design.classifier.seed, "arrivals");
  for (std::uint64_t index = 1; index <= queries; ++index) {
    // Given their number, the arrivals of a Poisson process are independent and uniform.
    const bool scattered = design.workload.arrivals == Arrivals::Poisson && index < queries;
    periods[index] =
        scattered ? random.unit() * static_cast<double>(queries) : static_cast<double>(index);
  }
  std::sort(periods.begin(), periods.end());
  std::vector<sc_time> times;
  times.reserve(periods.size());
  for (const double period : periods) {
    times.push_back(sc_core::sc_time_stamp() +
                    sc_time(period / design.workload.rate_hz.value(), sc_core::SC_SEC));
  }
  return times;
}

/// Tells the accelerator of each query as it arrives.
void announce(Host& host, PowerSwitch& power, std::span<const sc_time> arrivals) {
  for (std::size_t announced = 0; announced < arrivals.size();) {
    power.wake_at(arrivals[announced], announced);
    announced = static_cast<std::size_t>(
        std::upper_bound(arrivals.begin(), arrivals.end(), sc_core::sc_time_stamp()) -
        arrivals.begin());
    host.write(models::Register::Ready, announced);
  }
}

void load_items(Board& board, const hdc::Encoder& encoder) {
  const std::unique_ptr<const hdc::ItemMemory> items = encoder.item_memory();
  const std::size_t piece_bytes = encoder.sample_bytes();
  const Region region{0, piece_bytes};
  for (std::span<const std::uint8_t> left = items->bytes(); !left.empty();) {
    const auto part = left.first(
        std::min<std::size_t>(left.size(), board.map.capacity_bytes / piece_bytes * piece_bytes));
    board.poke(region.address, std::as_bytes(part));
    board.host.execute({.command = Command::LoadItems,
                        .source = region,
                        .first = (items->bytes().size() - left.size()) / piece_bytes,
                        .count = ceil_div(part.size(), piece_bytes)});
    left = left.subspan(part.size());
  }
}

}  // namespace

void place_sample(Board& board, const Design& design, std::span<const Feature> sample,
                  std::uint64_t address) {
  const std::vector<std::uint8_t> packed =
      hdc::pack_sample(sample, design.classifier.encoder->config().feature_bits);
  board.poke(address, std::as_bytes(std::span(packed)));
}

void load_model(Board& board, const hdc::Model& model) {
  std::vector<std::uint8_t> packed(board.map.class_bytes);
  for (std::uint64_t next = 0; next < model.classes();) {
    const Request request = model_request(board.map, Command::LoadModel, next, model.classes());
    for (std::uint64_t record = 0; record < request.count; ++record) {
      hdc::pack_words(model.words.row(next++), model.bits, packed);
      board.poke(request.source.at(record), std::as_bytes(std::span(packed)));
    }
    board.host.execute(request);
  }
}

hdc::Model save_model(Board& board, const models::ClassifierConfig& classifier) {
  hdc::Model model{classifier.quantizer.bits,
                   {classifier.classes, classifier.dimensions},
                   classifier.quantizer.similarity,
                   classifier.bias};
  std::vector<std::uint8_t> packed(board.map.class_bytes);
  for (std::uint64_t next = 0; next < model.classes();) {
    const Request request = model_request(board.map, Command::SaveModel, next, model.classes());
    board.host.execute(request);
    for (std::uint64_t record = 0; record < request.count; ++record) {
      board.peek(request.destination.at(record), std::as_writable_bytes(std::span(packed)));
      hdc::unpack_words(packed, model.bits, model.words.row(next++));
    }
  }
  return model;
}

void scrub(Board& board, const models::ClassifierConfig& classifier, const hdc::Model& model) {
  const faultsim::Layout layout(model.classes(), model.dimensions(), model.bits,
                                classifier.protection);
  if (classifier.lowers(faultsim::Site::Classes) && layout.corrects()) {
    board.host.execute({.command = Command::Scrub, .count = model.classes()});
  } else if (classifier.lowers(faultsim::Site::Classes)) {
    load_model(board, model);
  }
  if (classifier.lowers(faultsim::Site::Items) && classifier.encoder) {
    load_items(board, *classifier.encoder);
  }
}

Answers predict(Board& board, const Design& design, const Queries& queries) {
  const std::uint64_t total = queries.request.count;
  const bool paced = design.workload.rate_hz.has_value();
  const std::vector<sc_time> arrivals =
      paced ? arrival_times(design, total) : std::vector<sc_time>{};

  Request request = queries.request;
  request.options |= paced ? models::option::gated : 0;
  request.source = board.map.region(0, queries.record_bytes);
  std::uint64_t room =
      board.map.capacity_bytes / (request.source.stride + sizeof(models::Prediction));
  if (room < total && request.batch > 0) {
    room -= room % request.batch;  // A command's end also ends a batch.
  }
  if (room == 0) {
    throw std::runtime_error("the DDR cannot hold one batch of queries");
  }

  Answers answers{std::vector<Label>(total), {}};
  PowerSwitch power(board, design, request.command);
  for (request.first = 0; request.first < total; request.first += request.count) {
    request.count = std::min(room, total - request.first);
    request.destination.address = request.source.at(request.count);
    for (std::uint64_t record = 0; record < request.count; ++record) {
      queries.place(request.first + record, request.source.at(record));
    }
    board.host.begin(request);
    if (paced) {
      announce(board.host, power, std::span(arrivals).subspan(request.first, request.count));
    }
    board.host.finish();

    board.peek(request.destination.address,
               std::as_writable_bytes(
                   std::span(answers.predictions).subspan(request.first, request.count)));
    const auto& fetched = board.accelerator.fetch_times();
    const auto& predicted = board.accelerator.prediction_times();
    for (std::uint64_t record = 0; record < request.count; ++record) {
      const sc_time& arrival = paced ? arrivals[request.first + record] : fetched[record];
      answers.latencies_s.push_back((predicted[record] - arrival).to_seconds());
    }
  }
  if (paced) {
    power.wait_until(arrivals.back(), request.count);
  }
  answers.rest = power.rest();
  return answers;
}

void require_countable_time(const Workload& workload, std::uint64_t queries) {
  if (workload.rate_hz && static_cast<double>(queries) / *workload.rate_hz > longest_run_s) {
    throw InputError(
        {"workload.rate_hz"},
        fmt::format("{} queries at {} Hz take more than the {} s that can be simulated", queries,
                    *workload.rate_hz, longest_run_s));
  }
}

std::optional<std::size_t> window_for(const Design& design, const RunOptions& options) {
  if (!options.window) {
    return std::nullopt;
  }
  // A small model is quick to simulate, and the slow beat of DDR banks weighs more in its totals.
  constexpr std::uint64_t small_model_bytes = 1U << 17U;
  const bool small = design.classifier.classes * MemoryMap(design).class_bytes <= small_model_bytes;
  // Latency settles only once the queues have filled, which should be early in the window.
  constexpr std::size_t samples_a_slot = 32;
  const models::HardwareConfig& hardware = design.platform.accelerator;
  return std::max(*options.window * (small ? 2 : 1),
                  samples_a_slot * (hardware.stream.fifo_depth + hardware.dma.outstanding));
}

Scaled measure_stream(Board& board, std::uint64_t samples, std::optional<std::size_t> window,
                      const std::function<void(std::uint64_t samples)>& run) {
  const std::uint64_t half = window.value_or(0) / 2;
  if (half == 0 || samples <= 3 * half) {
    return {board.measure([&] { run(samples); })};
  }
  const Totals shorter = board.measure([&] { run(half); });
  Totals longer = board.measure([&] { run(2 * half); });
  const double more_halves = static_cast<double>(samples - 2 * half) / static_cast<double>(half);
  const Totals steady = Totals(longer).add(shorter, -1);
  return {longer.add(steady, more_halves), 2 * half};
}

}  // namespace hdsim::platforms

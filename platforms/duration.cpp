#include "platforms/duration.hpp"

#include <algorithm>
#include <cmath>

namespace hdsim::platforms {
namespace {

double real(std::uint64_t count) { return static_cast<double>(count); }

double encoding_cycles(const models::EncoderHardware& stage, const RunSize& size,
                       std::uint64_t kept) {
  if (size.features == 0) {
    return 0;
  }
  const hdc::EncoderKind kind = size.encoder.kind;
  const std::uint64_t terms_each = hdc::most_terms(size.encoder, size.features);
  const std::uint64_t places =
      has_window(kind) ? std::max(size.encoder.dimensions, size.features) + terms_each : kept;
  // Over half of the lanes that can be used are at work.
  const double terms = 2 * real(places * terms_each);
  const std::uint64_t lanes =
      stage.lanes.value_or(kind == hdc::EncoderKind::IdLevel ? stage.bit_lanes : stage.adder_lanes);
  const std::uint64_t usable = kind == hdc::EncoderKind::Sparse  ? stage.gather_ports
                               : kind == hdc::EncoderKind::Patch ? ceil_div(terms_each, 2)
                                                                 : lanes;
  return terms / real(std::min(lanes, usable)) + real(terms_each + stage.pipeline_cycles);
}

/// Moving a record between the board's memory and a stage, with a closed row for every burst.
double transfer_s(const PlatformConfig& platform, double bytes, double cycle_s) {
  const models::HardwareConfig& chip = platform.accelerator;
  // Aligning a record's two ends splits each by up to every power of two.
  const std::uint64_t longest =
      models::next_burst_bytes(chip.dma, chip.bus.width_bits, 0, UINT32_MAX);
  const double requests =
      std::ceil(bytes / real(longest)) + 1 +
      (chip.dma.power_of_two || chip.bus.width_bits > 8 * platform.ddr.burst_bytes()
           ? 2 * std::log2(real(longest))
           : 0);
  const double cycles = 8 * bytes / real(chip.bus.width_bits) +
                        16 * bytes / real(chip.stream.width_bits) + 4 +
                        requests * real(2 * chip.bus.latency_cycles + 2);
  if (platform.input != Input::Ddr) {
    return cycles * cycle_s;
  }
  const models::DdrConfig& ddr = platform.ddr;
  const models::DdrTiming& t = ddr.timing;
  const double burst_s = real(ddr.controller_cycles + t.cl + t.cwl + t.rcd + t.rp + t.ras + t.rtp +
                              t.wr + t.wtr + t.ccd + t.rrd + t.faw) /
                         (ddr.clock_mhz * 1e6 * (1 - ddr.refresh_duty()));
  return cycles * cycle_s + (requests + bytes / real(ddr.burst_bytes())) * burst_s;
}

}  // namespace

double duration_bound_s(const Design& design, const RunSize& size) {
  const models::HardwareConfig& chip = design.platform.accelerator;
  const models::ClassifierConfig& classifier = design.classifier;
  const double cycle_s = 1e-6 / clock_mhz(design, Phase::Infer);
  const double words = real(classifier.dimensions);

  const models::Blocks blocks(chip, classifier);
  const double class_cycles =
      real(models::SramPlan(blocks.memory).port_cycles + chip.memory.latency_cycles +
           models::GuardPlan(blocks.guard).latency_cycles);
  const double score_cycles = real(models::SearchPlan(blocks.search).pace);
  const double search_s =
      cycle_s * (real(classifier.classes) * (class_cycles + score_cycles) +
                 real(chip.search.pipeline_cycles + chip.controller.access_cycles));
  const double encode_s = cycle_s * encoding_cycles(chip.encoder, size, classifier.dimensions) +
                          transfer_s(design.platform, real(size.features), cycle_s);
  const double encoding_s = transfer_s(design.platform, words * classifier.query_bits / 8, cycle_s);

  const double arrivals_s =
      design.workload.rate_hz ? real(size.queries) / *design.workload.rate_hz : 0;
  const double queries_s = real(size.queries) * (encode_s + encoding_s + search_s);
  const double inference_s = std::max(arrivals_s, queries_s) + real(size.trials - 1) * queries_s;
  if (size.samples == 0) {
    return inference_s;
  }

  // A correction updates two classes, which are then stored.
  const double correct_s = cycle_s * (4 * (words / real(chip.trainer.lanes) + class_cycles) +
                                      real(chip.trainer.pipeline_cycles));
  const double fetch_s = encoding_s + (design.platform.input == Input::Ddr ? 0 : encode_s);
  const double epoch_s = 2 * (fetch_s + search_s) + correct_s;
  const double training_s =
      real(size.samples) * (2 * encode_s + encoding_s + correct_s + real(size.epochs) * epoch_s);
  return std::max(inference_s, training_s);
}

}  // namespace hdsim::platforms

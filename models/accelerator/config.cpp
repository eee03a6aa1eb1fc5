#include "models/accelerator/config.hpp"

#include "models/accelerator/registers.hpp"

namespace hdsim::models {
namespace {

void include(std::vector<Part>& parts, const std::vector<Part>& more) {
  parts.insert(parts.end(), more.begin(), more.end());
}

}  // namespace

Blocks::Blocks(const HardwareConfig& hardware, const ClassifierConfig& classifier) {
  require_within("stream.width_bits", hardware.stream.width_bits);
  require_within("dma.burst_bytes", hardware.dma.burst_bytes, sizeof(Prediction));
  require_within("dma.outstanding", hardware.dma.outstanding);
  require_within("bus.width_bits", hardware.bus.width_bits, 8);
  const ModelShape model{classifier.classes, classifier.dimensions, classifier.quantizer.bits,
                         classifier.query_bits, classifier.protection};
  using faultsim::Site;
  const double clock_mhz = hardware.clock_mhz;
  const std::uint64_t port_bits = hardware.memory.port_bits;
  memory = {model, hardware.memory, classifier.seed, clock_mhz, classifier.lowers(Site::Classes)};
  search = {model,           hardware.search, hardware.stream,
            hardware.memory, clock_mhz,       classifier.lowers(Site::Query),
            classifier.seed};
  // The loader and the search are its clients, and the stream sets the pace of its writes.
  const std::uint64_t lanes = SearchPlan(search).lanes;
  const std::uint64_t streamed = ceil_div(hardware.stream.width_bits, model.word_bits);
  guard = {model, hardware.guard, 2, lanes, streamed, classifier.seed, clock_mhz};
  if (const std::optional<hdc::Encoder>& function = classifier.encoder) {
    require_within("dimensions", model.dimensions, function->dimensions(), function->dimensions());
    require_within("query_bits", model.query_bits, function->bits(), function->bits());
    encoder = {*function,      hardware.encoder, hardware.stream,
               port_bits,      clock_mhz,        classifier.lowers(Site::Items),
               classifier.seed};
  }
  if (classifier.training) {
    trainer = {model,
               classifier.quantizer.kind,
               *classifier.training,
               hardware.trainer,
               hardware.stream,
               port_bits,
               clock_mhz};
    guard.write_lanes = hardware.trainer.lanes;
    ++guard.clients;
  }
}

std::vector<faultsim::Banks> Blocks::lowered_sites() const {
  std::vector<faultsim::Banks> sites;
  if (memory.lowered) {
    sites.push_back(SramPlan(memory).banks);
  }
  if (encoder && encoder->lowered) {
    sites.push_back(EncoderPlan(*encoder).item_banks);
  }
  if (search.lowered) {
    sites.push_back(SearchPlan(search).query_banks);
  }
  return sites;
}

std::vector<Part> parts_around_stages(const HardwareConfig& hardware, const Blocks& blocks) {
  // The registers from `Supply` on go with the regulator, which is not priced.
  std::vector<Part> parts{{actions::latch(std::uint64_t{8} * HDSIM_REG_SUPPLY)}};
  include(parts, parts_of(hardware.dma, hardware.bus.width_bits));  // The reader
  include(parts, parts_of(hardware.dma, hardware.bus.width_bits));  // and the writer.
  include(parts, parts_of(hardware.bus, 2));
  include(parts, SramPlan(blocks.memory).parts);
  include(parts, GuardPlan(blocks.guard).parts);
  if (blocks.trainer) {
    include(parts, TrainerPlan(*blocks.trainer).parts);
  }
  return parts;
}

std::vector<Part> parts_of(const HardwareConfig& hardware, const ClassifierConfig& classifier) {
  const Blocks blocks(hardware, classifier);
  std::vector<Part> parts = parts_around_stages(hardware, blocks);
  include(parts, SearchPlan(blocks.search).parts);
  if (blocks.encoder) {
    include(parts, EncoderPlan(*blocks.encoder).parts);
  }
  return parts;
}

}  // namespace hdsim::models

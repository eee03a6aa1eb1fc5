#include "models/accelerator/config.hpp"

#include "models/accelerator/registers.hpp"

namespace hdsim::models {
namespace {

/// Whether what a module stores is needed again for the next query.
enum class Contents { Passing, Lasting };

void include(std::vector<Part>& parts, const std::string& module, const std::vector<Part>& more,
             Contents contents = Contents::Passing) {
  for (const Part& part : more) {
    const bool stores = is_memory(part.action) || part.action.operation == Operation::Register;
    parts.push_back({part.action, part.copies, module, stores && contents == Contents::Lasting});
  }
}

}  // namespace

SramConfig memory_of(const HardwareConfig& hardware, const ClassifierConfig& classifier) {
  return {{classifier.classes, classifier.dimensions, classifier.quantizer.bits,
           classifier.query_bits, classifier.protection, classifier.quantizer.similarity},
          hardware.memory,
          classifier.seed,
          hardware.clock_mhz,
          classifier.lowers(faultsim::Site::Classes)};
}

Blocks::Blocks(const HardwareConfig& hardware, const ClassifierConfig& classifier)
    : memory(memory_of(hardware, classifier)) {
  require_within("stream.width_bits", hardware.stream.width_bits);
  require_within("dma.burst_bytes", hardware.dma.burst_bytes, sizeof(Prediction));
  require_within("dma.outstanding", hardware.dma.outstanding);
  require_within("bus.width_bits", hardware.bus.width_bits, 8);
  const ModelShape& model = memory.model;
  using faultsim::Site;
  const double clock_mhz = hardware.clock_mhz;
  const std::uint64_t port_bits = hardware.memory.port_bits;
  search = {model,           hardware.search, hardware.stream,
            hardware.memory, clock_mhz,       classifier.lowers(Site::Query),
            classifier.seed};
  search.bias = classifier.bias;
  // The loader and the search are its clients, and the stream sets the pace of its writes.
  const SearchPlan searching(search);
  const std::uint64_t streamed = ceil_div(hardware.stream.width_bits, model.word_bits);
  guard = {model,
           hardware.guard,
           2,
           searching.lanes,
           streamed,
           classifier.seed,
           clock_mhz,
           searching.period_cycles,
           searching.to_guard};
  if (const std::optional<hdc::Encoder>& function = classifier.encoder) {
    require_within("dimensions", model.dimensions, function->dimensions(), function->dimensions());
    require_within("query_bits", model.query_bits, function->bits(), function->bits());
    encoder = {*function,       hardware.encoder,
               hardware.stream, port_bits,
               clock_mhz,       classifier.lowers(Site::Items),
               classifier.seed, searching.period_cycles};
    search.period_cycles = guard.period_cycles = EncoderPlan(*encoder).period_cycles;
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

std::vector<Part> parts_around_datapath(const HardwareConfig& hardware, const Blocks& blocks) {
  std::vector<Part> parts;
  // The registers from `Supply` on go with the regulator, which is not priced.
  include(parts, "registers", {{actions::latch(std::uint64_t{8} * HDSIM_REG_SUPPLY)}},
          Contents::Lasting);
  if (const SearchConfig& search = blocks.search; !search.bias.empty()) {
    include(parts, "registers", {{actions::latch(search.dot_bits()), search.bias.size()}},
            Contents::Lasting);
  }
  include(parts, "reader", parts_of(hardware.dma, hardware.bus.width_bits));
  include(parts, "writer", parts_of(hardware.dma, hardware.bus.width_bits));
  include(parts, "interconnect", parts_of(hardware.bus, 2));
  include(parts, "memory", SramPlan(blocks.memory).parts, Contents::Lasting);
  include(parts, "guard", GuardPlan(blocks.guard).write_parts, Contents::Lasting);
  if (blocks.trainer) {
    include(parts, "trainer", TrainerPlan(*blocks.trainer).parts, Contents::Lasting);
  }
  return parts;
}

std::vector<DatapathBlock> datapath_of(const Blocks& blocks) {
  std::vector<DatapathBlock> datapath;
  if (blocks.encoder) {
    const EncoderPlan encoder(*blocks.encoder);
    datapath.push_back({"encoder", encoder.parts, encoder.paths, {encoder.item_memory}});
  }
  const GuardPlan guard(blocks.guard);
  const SearchPlan search(blocks.search);
  datapath.push_back({"guard", guard.read_parts, guard.paths});
  datapath.push_back({"search", search.parts, search.paths});
  return datapath;
}

std::vector<Part> parts_of(const HardwareConfig& hardware, const ClassifierConfig& classifier) {
  const Blocks blocks(hardware, classifier);
  std::vector<Part> parts = parts_around_datapath(hardware, blocks);
  for (const DatapathBlock& block : datapath_of(blocks)) {
    include(parts, block.module, block.parts);
    include(parts, block.module, block.tables, Contents::Lasting);
  }
  return parts;
}

}  // namespace hdsim::models

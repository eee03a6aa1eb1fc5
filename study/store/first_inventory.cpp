#include "study/store/first_inventory.hpp"

#include <algorithm>
#include <map>
#include <string>

namespace hdsim::study {
namespace {

using Copies = std::map<std::string, std::uint64_t>;

const std::vector<ActionCount>& actions_of(const platforms::PhaseResult& phase,
                                           std::string_view module) {
  static const std::vector<ActionCount> none;
  const auto found = std::ranges::find(phase.modules, module, &ModuleActivity::module);
  return found == phase.modules.end() ? none : found->actions;
}

/// Each action had a part for every lane, but for these and for the stream's.
void add_parts(const std::vector<ActionCount>& actions, std::uint64_t lanes, Copies copies,
               std::vector<Part>& parts) {
  copies.insert({{"stream_beat", 1}, {"fifo_read", 1}, {"fifo_write", 0}});
  for (const ActionCount& counted : actions) {
    parts.push_back({counted.action, copies.try_emplace(counted.name, lanes).first->second});
  }
}

/// The words that the ports gave in a cycle, rounded up.
std::uint64_t delivered_words(const models::SramPlan& memory) {
  const faultsim::Layout& layout = memory.layout;
  return std::min(memory.banks.packing == models::Packing::Dense
                      ? ceil_div(memory.beat_bits * layout.dimensions, layout.stored_bits())
                      : ceil_div(memory.beat_bits * layout.code_words, memory.codeword_bits),
                  layout.dimensions);
}

void add_encoder(const models::EncoderConfig& config, const platforms::PhaseResult& inference,
                 platforms::Inventory& inventory) {
  const std::vector<ActionCount>& actions = actions_of(inference, "encoder");
  Copies each;
  for (const ActionCount& counted : actions) {
    each[counted.name] = (counted.count + inference.samples / 2) / inference.samples;
  }
  const hdc::Encoder& encoder = config.encoder;
  const std::uint64_t terms = each["add"] + each["xor"];
  const std::uint64_t ports = config.hardware.gather_ports;
  const std::uint64_t cycles =
      std::max({ceil_div(terms, inventory.encoder_lanes), ceil_div(each["feature_gather"], ports),
                each["stream_beat"]});
  add_parts(actions, inventory.encoder_lanes,
            {{"feature_shift", ceil_div(each["feature_shift"], cycles)},
             {"feature_gather", ports},
             {"item_read", ceil_div(each["xor"] > 0 ? ceil_div(2 * terms, config.item_port_bits)
                                                    : each["item_read"],
                                    cycles)},
             {"level_read", 0},
             {"output_register", ceil_div(encoder.dimensions(), cycles)}},
            inventory.parts);
  if (has_window(encoder.config().kind)) {
    const std::uint64_t all = encoder.config().dimensions;
    inventory.item_memory_bits = each["feature_shift"] + (encoder.dimensions() < all ? all : 0);
  }
}

}  // namespace

platforms::Inventory first_inventory(const platforms::Design& design,
                                     const platforms::PhaseResult& inference) {
  const models::HardwareConfig& hardware = design.platform.accelerator;
  models::Blocks blocks(hardware, design.classifier);
  const std::uint64_t delivered = delivered_words(models::SramPlan(blocks.memory));
  blocks.guard.read_lanes = delivered;

  platforms::Inventory first = inventory(design);
  first.parts = parts_around_datapath(hardware, blocks);
  first.paths.clear();
  add_parts(actions_of(inference, "guard"), delivered,
            {{"check", ceil_div(delivered, blocks.guard.model.layout().code_words)},
             {"encode", 0},
             {"square", 0},
             {"norm_add", 0},
             {"keep_norm", 0}},
            first.parts);
  first.search_lanes = hardware.search.lanes.value_or(
      (blocks.search.is_binary() ? hardware.search.hamming_lanes : hardware.search.cosine_lanes)
          .value_or(delivered));
  add_parts(actions_of(inference, "search"), first.search_lanes,
            {{"accumulate", 1},
             {"norm_accumulate", 1},
             {"rank", 1},
             {"square_dot", 1},
             {"cross_multiply", 1}},
            first.parts);
  if (blocks.encoder) {
    add_encoder(*blocks.encoder, inference, first);
  }
  return first;
}

}  // namespace hdsim::study

#include "models/common/plan_builder.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "hdc/config.hpp"

namespace hdsim::models {

Ram Ram::sized(std::uint64_t bits, std::uint64_t bits_a_cycle, std::uint64_t port_bits) {
  const std::uint64_t banks = ceil_div(bits_a_cycle, require_within("memory.port_bits", port_bits));
  return {port_bits, banks, ceil_div(bits, banks * port_bits)};
}

Part Ram::part() const {
  return {actions::memory_read(port_bits, rows * port_bits, supply), banks};
}

ActionCount Ram::reads(std::string name, std::uint64_t bits) const {
  return {std::move(name), part().action, ceil_div(bits, port_bits)};
}

ActionCount Ram::writes(std::string name, std::uint64_t bits) const {
  return {std::move(name), actions::memory_write(port_bits, rows * port_bits, supply),
          ceil_div(bits, port_bits)};
}

void PlanBuilder::add(std::string name, const Action& action, std::uint64_t count,
                      std::uint64_t units) {
  if (count > 0) {
    actions.push_back({std::move(name), action, count});
    parts.push_back({action, units});
  }
}

void PlanBuilder::add_selector(std::string name, std::uint64_t bits, std::uint64_t part_bits,
                               std::uint64_t places, std::uint64_t grain) {
  const auto levels = static_cast<std::uint64_t>(std::bit_width(places - 1));
  if (levels > 0 && bits > 0) {
    actions.push_back({std::move(name), actions::select(1, 1 + levels), bits});
  }
  if (levels > 0) {
    // Parts that overlap share the selectors of a shifter.
    parts.push_back({actions::select(1, 2), std::min(part_bits * (places - 1),
                                                     part_bits * levels + grain * (places - 1))});
  }
}

Ram PlanBuilder::add_input(const StreamConfig& stream, std::uint64_t record_bits, Supply supply) {
  const std::uint64_t beats =
      ceil_div(record_bits, require_within("stream.width_bits", stream.width_bits));
  const Ram fifo{stream.width_bits, 1,
                 require_within("stream.fifo_depth", stream.fifo_depth) * beats, supply};
  add("stream_beat", actions::wire(stream.width_bits), beats, 1);
  actions.push_back(fifo.writes("fifo_write", record_bits));
  parts.push_back(fifo.part());
  return fifo;
}

faultsim::Layout ModelShape::layout() const {
  require_within("classes", classes);
  require_within("dimensions", dimensions);
  require_within("query_bits", query_bits, 1, hdc::max_encoded_bits);
  require_within("word_bits", word_bits, 1, hdc::max_word_bits);
  return {classes, dimensions, word_bits, protection};
}

std::uint64_t require_within(std::string_view field, std::uint64_t value, std::uint64_t low,
                             std::uint64_t high) {
  if (value < low || value > high) {
    throw std::invalid_argument(
        fmt::format("{} is {}, but must be from {} to {}", field, value, low, high));
  }
  return value;
}

std::uint64_t sum_bits(std::uint64_t bits, std::uint64_t terms) {
  return bits + std::bit_width(terms - 1);
}

}  // namespace hdsim::models

#include "models/common/plan_builder.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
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

void PlanBuilder::add(std::string_view name, const Action& action, std::uint64_t count,
                      std::uint64_t units) {
  const Action unit{action.operation, action.bits, action.extent, action.supply, action.razor};
  if (const auto same = std::ranges::find(parts, unit, &Part::action); same != parts.end()) {
    same->copies += units;
  } else if (units > 0) {
    parts.push_back({unit, units});
  }
  if (count == 0) {
    return;
  }
  const auto found = std::ranges::find(actions, name, &ActionCount::name);
  if (found == actions.end()) {
    actions.push_back({std::string(name), action, count});
  } else if (found->action == action) {
    found->count += count;
  } else {
    const double before = found->action.activity * static_cast<double>(found->count);
    const double more = action.activity * static_cast<double>(count * action.bits) /
                        static_cast<double>(found->action.bits);
    found->count += count;
    found->action.activity = (before + more) / static_cast<double>(found->count);
    found->action.depth = std::lerp(found->action.depth, action.depth, more / (before + more));
  }
}

void PlanBuilder::add_each(std::string_view name, const Action& action, std::uint64_t units,
                           std::uint64_t times) {
  add(name, action, units * times, units);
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

#include "models/accelerator/plan_builder.hpp"

#include <bit>
#include <utility>

#include "core/integers.hpp"

namespace hdsim::models {

Ram Ram::sized(std::uint64_t bits, std::uint64_t bits_a_cycle, std::uint64_t port_bits) {
  const std::uint64_t banks = ceil_div(bits_a_cycle, port_bits);
  return {port_bits, banks, ceil_div(bits, banks * port_bits)};
}

Ram Ram::fifo(const StreamConfig& stream, std::uint64_t record_bits) {
  return {stream.width_bits, 1, stream.fifo_depth * ceil_div(record_bits, stream.width_bits)};
}

Part Ram::part() const { return {actions::memory_read(port_bits, rows * port_bits), banks}; }

ActionCount Ram::reads(std::string name, std::uint64_t bits) const {
  return {std::move(name), part().action, ceil_div(bits, port_bits)};
}

ActionCount Ram::writes(std::string name, std::uint64_t bits) const {
  return {std::move(name), actions::memory_write(port_bits, rows * port_bits),
          ceil_div(bits, port_bits)};
}

void PlanBuilder::add(std::string name, const Action& action, std::uint64_t count,
                      std::uint64_t units) {
  if (count > 0) {
    actions.push_back({std::move(name), action, count});
    parts.push_back({action, units});
  }
}

Ram PlanBuilder::add_input(const StreamConfig& stream, std::uint64_t record_bits) {
  const Ram fifo = Ram::fifo(stream, record_bits);
  add("stream_beat", actions::wire(stream.width_bits), ceil_div(record_bits, stream.width_bits), 1);
  actions.push_back(fifo.writes("fifo_write", record_bits));
  parts.push_back(fifo.part());
  return fifo;
}

std::uint64_t sum_bits(std::uint64_t bits, std::uint64_t terms) {
  return bits + std::bit_width(terms - 1);
}

}  // namespace hdsim::models

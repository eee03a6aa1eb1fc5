#include "gates/toggle_meter.hpp"

#include <numeric>
#include <optional>
#include <utility>

namespace hdsim::gates {

ToggleMeter::ToggleMeter(const Netlist& netlist, const Slews& slews, double supply_v,
                         std::size_t blocks)
    : netlist_(netlist),
      wires_(netlist.nets),
      states_(netlist.instances.size()),
      energies_(blocks) {
  std::vector<double> loads_f(netlist.nets);
  for (const auto& [cell, block, nets] : netlist.instances) {
    for (std::size_t pin = 0; pin < cell->inputs; ++pin) {
      loads_f[nets[pin]] += cell->pins[pin].capacitance_f;
    }
  }
  const std::vector<bool> is_clock = netlist.clock_nets();
  for (std::size_t index = 0; index < netlist.instances.size(); ++index) {
    const auto& [cell, block, nets] = netlist.instances[index];
    for (std::size_t pin = 0; pin < nets.size(); ++pin) {
      const Net net = nets[pin];
      const bool is_input = pin < cell->inputs;
      Terminal terminal{index,
                        pin,
                        is_clock[net]                                ? &Energy::clock_j
                        : cell->kind == StandardCell::Kind::FlipFlop ? &Energy::storage_j
                                                                     : &Energy::logic_j,
                        is_input ? cell->pins[pin].capacitance_f * supply_v * supply_v / 2 : 0,
                        {}};
      for (const auto& [cause, when, edge_j] : cell->pins[pin].energies) {
        // An output's edge may follow either edge of its input.
        const auto [fall_s, rise_s] = slews[nets[cause.value_or(pin)]];
        const double either_s = std::midpoint(fall_s, rise_s);
        const double load_f = loads_f[is_input ? nets.back() : net];
        terminal.internal_j.push_back({edge_j[0].at(is_input ? fall_s : either_s, load_f),
                                       edge_j[1].at(is_input ? rise_s : either_s, load_f)});
      }
      wires_[net].terminals.push_back(std::move(terminal));
    }
  }
  set(1, true);
}

void ToggleMeter::set(Net net, bool value) {
  Wire& wire = wires_.at(net);
  const bool was_known = std::exchange(wire.is_known, true);
  if (std::exchange(wire.value, value) == value) {
    return;
  }
  for (const Terminal& terminal : wire.terminals) {
    states_[terminal.instance] ^= static_cast<std::uint8_t>(1U << terminal.pin);
  }
  if (was_known) {
    wire.changed_at = moment_;
    changed_.push_back(net);
  }
}

void ToggleMeter::settle() {
  for (const Net net : changed_) {
    const Wire& wire = wires_[net];
    cycles_ += net == netlist_.clock && wire.value ? 1 : 0;
    for (const Terminal& terminal : wire.terminals) {
      energies_[netlist_.instances[terminal.instance].block].*terminal.account +=
          terminal.charge_j + internal_j(terminal, wire.value);
    }
  }
  changed_.clear();
  ++moment_;
}

double ToggleMeter::internal_j(const Terminal& terminal, bool rising) const {
  const Netlist::Instance& instance = netlist_.instances[terminal.instance];
  const std::vector<InternalEnergy>& energies = instance.cell->pins[terminal.pin].energies;
  const auto changed_at = [&](std::size_t pin) { return wires_[instance.nets[pin]].changed_at; };

  std::optional<std::size_t> cause;  // The input that changed last.
  for (const InternalEnergy& energy : energies) {
    if (energy.cause && (!cause || changed_at(*energy.cause) > changed_at(*cause))) {
      cause = energy.cause;
    }
  }
  std::optional<double> of_state_j;
  double otherwise_j = 0;
  for (std::size_t index = 0; index < energies.size(); ++index) {
    const InternalEnergy& energy = energies[index];
    const double edge_j = terminal.internal_j[index][rising ? 1 : 0];
    if (energy.cause && energy.cause != cause) {
      continue;
    }
    if (!energy.when) {
      otherwise_j += edge_j;
    } else if ((*energy.when)[states_[terminal.instance]]) {
      of_state_j = of_state_j.value_or(0) + edge_j;
    }
  }
  return of_state_j.value_or(otherwise_j);
}

}  // namespace hdsim::gates

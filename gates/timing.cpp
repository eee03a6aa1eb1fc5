#include "gates/timing.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <map>
#include <string>
#include <utility>

#include <fmt/format.h>

namespace hdsim::gates {
namespace {

std::size_t pin_named(const StandardCell& cell, std::string_view name) {
  return static_cast<std::size_t>(std::ranges::find(cell.pins, name, &Pin::name) -
                                  cell.pins.begin());
}

/// Calls `take` for each line that starts with a pin of an instance, with the numbers after it.
template <typename Take>
void read_pins(const std::filesystem::path& file, const Netlist& netlist, const Take& take) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    std::size_t index = 0;
    std::array<char, 256> pin{};
    std::array<double, 2> numbers{};
    if (std::sscanf(line.c_str(), "c%zu/%255s %lf %lf", &index, pin.data(), numbers.data(),
                    &numbers[1]) >= 3) {
      const Netlist::Instance& instance = netlist.instances.at(index);
      // A cell's internal pins have no net.
      if (const std::size_t at = pin_named(*instance.cell, pin.data()); at < instance.nets.size()) {
        take(instance, instance.nets[at], numbers);
      }
    }
  }
}

/// By input and output, the rising and the falling delays of each state that has its own.
using Arcs = std::map<std::pair<std::size_t, std::size_t>, std::array<std::vector<double>, 2>>;

std::vector<long> mean_delays_ps(const StandardCell& cell, Arcs arcs, bool is_ideal) {
  std::vector<long> delays_ps;
  for (std::size_t output = cell.inputs; output < cell.pins.size(); ++output) {
    for (const std::size_t input : cell.pins[output].arcs) {
      for (const std::vector<double>& states : arcs[{input, output}]) {
        double mean_ps = 0;
        for (const double delay_ps : states) {
          mean_ps += delay_ps / static_cast<double>(states.size());
        }
        delays_ps.push_back(is_ideal ? 0 : std::max(std::lround(mean_ps), 1L));
      }
    }
  }
  return delays_ps;
}

/// Icarus 11 can read neither OpenSTA's SDF nor a conditional delay, so the delays go through here.
std::vector<std::vector<long>> read_delays_ps(const std::filesystem::path& file,
                                              const Netlist& netlist) {
  std::vector<Arcs> arcs(netlist.instances.size());
  std::size_t index = 0;
  double unit_ps = 1000;
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    std::array<char, 256> input{};
    std::array<char, 256> output{};
    int end = 0;
    if (std::sscanf(line.c_str(), " (TIMESCALE %lf %1s", &unit_ps, input.data()) == 2) {
      unit_ps *= input[0] == 'u' ? 1e6 : input[0] == 'n' ? 1e3 : 1;
    }
    std::sscanf(line.c_str(), " (INSTANCE c%zu", &index);
    if (std::sscanf(line.c_str(), " (IOPATH %255s %255s%n", input.data(), output.data(), &end) <
        2) {
      continue;
    }
    const StandardCell& cell = *netlist.instances.at(index).cell;
    auto& edges = arcs[index][{pin_named(cell, input.data()), pin_named(cell, output.data())}];
    // Each edge has `(least::most)` or `()`, and one alone stands for both.
    std::size_t open = line.find('(', static_cast<std::size_t>(end));
    for (std::vector<double>& states : edges) {
      if (double delay = 0; std::sscanf(&line.at(open), "(%*f::%lf", &delay) == 1) {
        states.push_back(delay * unit_ps);
      }
      open = line.rfind('(');
    }
  }
  const std::vector<bool> is_clock = netlist.clock_nets();
  std::vector<std::vector<long>> delays_ps;
  for (const auto& [cell, block, nets] : netlist.instances) {
    delays_ps.push_back(
        mean_delays_ps(*cell, std::move(arcs[delays_ps.size()]), is_clock[nets.back()]));
  }
  return delays_ps;
}

}  // namespace

Timing time_netlist(const Workshop& workshop, const Netlist& netlist, const Kit& kit,
                    std::size_t blocks) {
  workshop.observer().progress("timing", 0);
  workshop.write("cells.lib", kit.text);
  workshop.write("netlist.v", ram_modules(netlist, true) + to_verilog(netlist));
  workshop.write("design.tcl",
                 fmt::format("set top {}\nset buffer {}\n", netlist.top, kit.buffer->name));
  workshop.run({"sta", "-no_init", "-no_splash", "-exit", "timing.tcl"}, "Timed.");

  Timing timing{std::vector<double>(blocks), Slews(netlist.nets),
                read_delays_ps(workshop.folder() / "delays.sdf", netlist)};
  using Numbers = std::array<double, 2>;
  read_pins(workshop.folder() / "ends.txt", netlist,
            [&](const Netlist::Instance& instance, Net /*net*/, const Numbers& numbers) {
              // What ends at plain logic is the half cycle from a gate's latch to its AND.
              double& path_s = timing.critical_path_s[instance.block];
              if (instance.cell->kind != StandardCell::Kind::Logic) {
                path_s = std::max(path_s, numbers[0]);
              }
            });
  read_pins(workshop.folder() / "slews.txt", netlist,
            [&](const Netlist::Instance& /*instance*/, Net net, const Numbers& numbers) {
              timing.slews[net] = {std::max(timing.slews[net][0], numbers[0]),
                                   std::max(timing.slews[net][1], numbers[1])};
            });
  return timing;
}

}  // namespace hdsim::gates

#include "gates/netlist.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/integers.hpp"

namespace hdsim::gates {
namespace {

struct Sink {
  std::size_t instance;
  std::size_t pin;
};

/// By net and block.
std::map<std::pair<Net, std::size_t>, std::vector<Sink>> sinks_of(const Netlist& netlist) {
  std::map<std::pair<Net, std::size_t>, std::vector<Sink>> sinks;
  for (std::size_t index = 0; index < netlist.instances.size(); ++index) {
    const auto& [cell, block, nets] = netlist.instances[index];
    for (std::size_t pin = 0; pin < cell->inputs; ++pin) {
      sinks[{nets[pin], block}].push_back({index, pin});
    }
  }
  return sinks;
}

std::size_t read_binary(const nlohmann::json& digits) {
  return std::stoull(digits.get<std::string>(), nullptr, 2);
}

std::vector<Net> read_nets(const nlohmann::json& bits, Netlist& netlist) {
  std::vector<Net> nets;
  for (const nlohmann::json& bit : bits) {
    nets.push_back(bit.is_number() ? bit.get<Net>() : bit == "1" ? 1 : 0);
    netlist.nets = std::max(netlist.nets, nets.back() + 1);
  }
  return nets;
}

std::string net_name(Net net) { return fmt::format(fmt::runtime(net < 2 ? "1'b{}" : "n{}"), net); }

std::string module_head(const std::string& name, const std::vector<Netlist::Port>& ports) {
  std::vector<std::string_view> names;
  std::string declarations;
  for (const auto& [port, is_input, nets] : ports) {
    names.push_back(port);
    declarations +=
        fmt::format("  {} {}{};\n", is_input ? "input" : "output",
                    nets.size() > 1 ? fmt::format("[{}:0] ", nets.size() - 1) : "", port);
  }
  return fmt::format("module {} ({});\n{}", name, fmt::join(names, ", "), declarations);
}

}  // namespace

std::vector<bool> Netlist::clock_nets() const {
  std::vector<bool> is_clock(nets);
  is_clock[clock] = true;
  for (bool grew = true; std::exchange(grew, false);) {
    for (const auto& [cell, block, pins] : instances) {
      const bool stores =
          cell->kind == StandardCell::Kind::FlipFlop || cell->kind == StandardCell::Kind::Latch;
      if (!stores && !is_clock[pins.back()] &&
          std::ranges::any_of(pins, [&](Net net) { return is_clock[net]; })) {
        is_clock[pins.back()] = grew = true;
      }
    }
  }
  return is_clock;
}

Netlist read_netlist(const std::string& json, const std::string& top, const Kit& kit) {
  const nlohmann::json module = std::move(nlohmann::json::parse(json).at("modules").at(top));
  Netlist netlist{top};
  for (const auto& [name, port] : module.at("ports").items()) {
    netlist.ports.push_back(
        {name, port.at("direction") == "input", read_nets(port.at("bits"), netlist)});
  }
  netlist.clock = module.at("ports").at("clk").at("bits").at(0);
  for (const nlohmann::json& cell : module.at("cells")) {
    const std::string type = cell.at("type");
    if (type == "ram") {
      Netlist::Ram ram{{},
                       read_binary(cell.at("parameters").at("WIDTH")),
                       read_binary(cell.at("parameters").at("ROWS"))};
      for (const auto& [name, bits] : cell.at("connections").items()) {
        ram.ports.push_back({name, name != "read_data", read_nets(bits, netlist)});
      }
      netlist.rams.push_back(std::move(ram));
      continue;
    }
    if (!kit.cells.contains(type)) {
      throw std::runtime_error(fmt::format("the RTL has a {}, which no cell stands for", type));
    }
    Netlist::Instance instance{
        &kit.cells.at(type), read_binary(cell.at("attributes").at("block")), {}};
    for (const Pin& pin : instance.cell->pins) {
      instance.nets.push_back(read_nets(cell.at("connections").at(pin.name), netlist).at(0));
    }
    netlist.instances.push_back(std::move(instance));
  }
  return netlist;
}

void add_buffers(Netlist& netlist, const Kit& kit) {
  for (auto& [place, sinks] : sinks_of(netlist)) {
    const auto [net, block] = place;
    while (net > 1 && sinks.size() > Kit::max_fan_out) {
      std::vector<Sink> buffers;
      const std::size_t count = ceil_div(sinks.size(), 2 * Kit::max_fan_out);
      for (std::size_t index = 0; index < count; ++index) {
        buffers.push_back({netlist.instances.size(), 0});
        netlist.instances.push_back({kit.buffer, block, {net, netlist.nets + index}});
      }
      for (std::size_t index = 0; index < sinks.size(); ++index) {
        netlist.instances[sinks[index].instance].nets[sinks[index].pin] =
            netlist.nets + index * count / sinks.size();
      }
      netlist.nets += count;
      sinks = std::move(buffers);
    }
  }
}

std::string to_verilog(const Netlist& netlist, const std::vector<std::vector<long>>& parameters) {
  std::vector<bool> is_used(netlist.nets);
  const auto use = [&is_used](Net net) {
    is_used[net] = true;
    return net_name(net);
  };
  std::string body;
  for (const auto& [name, is_input, nets] : netlist.ports) {
    for (std::size_t bit = 0; bit < nets.size(); ++bit) {
      const std::string port = nets.size() > 1 ? fmt::format("{}[{}]", name, bit) : name;
      body +=
          fmt::format(fmt::runtime(is_input ? "  assign {1} = {0};\n" : "  assign {0} = {1};\n"),
                      port, use(nets[bit]));
    }
  }
  for (std::size_t index = 0; index < netlist.rams.size(); ++index) {
    std::vector<std::string> links;
    for (const Netlist::Port& port : netlist.rams[index].ports) {
      std::vector<std::string> bits(port.nets.size());
      std::ranges::transform(port.nets, bits.rbegin(), use);
      links.push_back(fmt::format(".{}({{{}}})", port.name, fmt::join(bits, ", ")));
    }
    body += fmt::format("  ram{0} u_ram{0} ({1});\n", index, fmt::join(links, ", "));
  }
  for (std::size_t index = 0; index < netlist.instances.size(); ++index) {
    const auto& [cell, block, nets] = netlist.instances[index];
    std::vector<std::string> links;
    for (std::size_t pin = 0; pin < nets.size(); ++pin) {
      links.push_back(fmt::format(".{}({})", cell->pins[pin].name, use(nets[pin])));
    }
    const std::string values =
        parameters.empty() ? "" : fmt::format(" #({})", fmt::join(parameters[index], ", "));
    body += fmt::format("  {}{} c{} ({});\n", cell->name, values, index, fmt::join(links, ", "));
  }
  std::string text = module_head(netlist.top, netlist.ports);
  for (Net net = 2; net < netlist.nets; ++net) {
    text += is_used[net] ? fmt::format("  wire n{};\n", net) : "";
  }
  return text + body + "endmodule\n";
}

std::string ram_modules(const Netlist& netlist, bool are_empty) {
  std::string text;
  for (std::size_t index = 0; const auto& [ports, width, rows] : netlist.rams) {
    text += fmt::format("// A RAM of {} rows of {} bits.\n", rows, width);
    text += module_head(fmt::format("ram{}", index++), ports);
    text += are_empty ? "" : fmt::format("  ram #({}, {}) u_ram (.*);\n", width, rows);
    text += "endmodule\n\n";
  }
  return text;
}

}  // namespace hdsim::gates

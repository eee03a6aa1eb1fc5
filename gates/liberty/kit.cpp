#include "gates/liberty/kit.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/format.h>

namespace hdsim::gates {
namespace {

using Kind = StandardCell::Kind;

bool computes(const StandardCell& cell, std::size_t inputs, const std::vector<Function>& outputs) {
  return cell.kind == Kind::Logic && cell.inputs == inputs && cell.outputs() == outputs.size() &&
         std::ranges::all_of(outputs, [&](const Function& wanted) {
           return std::ranges::count(cell.pins, wanted, &Pin::function) > 0;
         });
}

/// By area and then, since drives of one area are common, by the load on the inputs.
std::vector<StandardCell> smallest_first(const Liberty& liberty) {
  std::vector<StandardCell> cells;
  std::set<std::string_view> names;
  for (const Statement* source : liberty.root().all("cell")) {
    if (!names.insert(source->value()).second) {
      liberty.refuse(*source, fmt::format("there is a cell {} already", source->value()));
    }
    if (std::optional<StandardCell> cell = read_cell(liberty, *source)) {
      cells.push_back(std::move(*cell));
    }
  }
  std::ranges::stable_sort(cells, {}, [](const StandardCell& cell) {
    return std::pair(cell.area_m2, cell.pins.front().capacitance_f);
  });
  return cells;
}

/// Its area times its delay is least when it drives as many flip-flops as it may.
const StandardCell* best_buffer(const std::vector<StandardCell>& cells, double sink_f) {
  const auto cost = [&](const StandardCell& cell) {
    const double delay_s = cell.pins.back().rise_delay_s.at(0, 2 * Kit::max_fan_out * sink_f);
    return std::pair(!computes(cell, 1, {variable(0)}), cell.area_m2 * delay_s);
  };
  const StandardCell& best = *std::ranges::min_element(cells, {}, cost);
  return cost(best).first ? nullptr : &best;
}

std::string text_of(Statement library, const std::map<std::string, StandardCell>& cells) {
  std::erase_if(library.children, [&](const Statement& child) {
    return (child.name == "cell" && !cells.contains(std::string(child.value()))) ||
           child.name.find("wire_load") != std::string::npos;
  });
  return to_text(library);
}

}  // namespace

Kit::Kit(const Liberty& liberty)
    : name(liberty.root().value()),
      supply_v(liberty.supply_v()),
      temperature_c(liberty.temperature_c()) {
  const std::vector<StandardCell> all = smallest_first(liberty);
  const auto take = [&](const StandardCell* cell, std::string_view needed) -> const StandardCell* {
    if (cell == nullptr && !needed.empty()) {
      liberty.refuse(liberty.root(), fmt::format("the library has no usable {}", needed));
    }
    return cell == nullptr ? nullptr : &cells.emplace(cell->name, *cell).first->second;
  };
  const auto first = [&](const std::function<bool(const StandardCell&)>& fits) {
    const auto found = std::ranges::find_if(all, fits);
    return found == all.end() ? nullptr : &*found;
  };
  const auto of_kind = [&](Kind kind) {
    return first([&](const StandardCell& cell) { return cell.kind == kind; });
  };
  const auto computing = [&](std::size_t inputs, const std::vector<Function>& outputs) {
    return first([&](const StandardCell& cell) { return computes(cell, inputs, outputs); });
  };

  flip_flop = take(of_kind(Kind::FlipFlop), "flip-flop for the rising edge");
  inverter = take(computing(1, {~variable(0)}), "inverter");
  and_gate = take(computing(2, {variable(0) & variable(1)}), "AND gate of two inputs");
  buffer =
      take(best_buffer(all, flip_flop->pins[flip_flop->control.clock].capacitance_f), "buffer");
  const Function carry = (variable(0) & variable(1)) | (variable(2) & (variable(0) | variable(1)));
  full_adder = take(computing(3, {sum_function(), carry}), "");
  clock_gate = take(of_kind(Kind::ClockGate), "");
  latch = clock_gate != nullptr ? nullptr : take(of_kind(Kind::Latch), "clock gate or latch");
  latch_area_m2 = (of_kind(Kind::Latch) != nullptr ? of_kind(Kind::Latch) : flip_flop)->area_m2;
  std::set<std::string> functions;
  for (const StandardCell& cell : all) {
    if (cell.kind == Kind::Logic && cell.outputs() == 1 &&
        functions.insert(cell.pins.back().function.to_string()).second) {
      take(&cell, "");
    }
  }
  if (flip_flop->pins.back().energies.empty() || inverter->pins.back().energies.empty()) {
    liberty.refuse(liberty.root(), "the cells have no internal_power, so they cannot be priced");
  }
  text = text_of(liberty.root(), cells);
}

}  // namespace hdsim::gates

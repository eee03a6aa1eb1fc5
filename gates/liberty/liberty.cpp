#include "gates/liberty/liberty.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "formats/input_file.hpp"
#include "formats/text/numbers.hpp"
#include "formats/text/strings.hpp"

namespace hdsim::gates {

Liberty Liberty::read(const std::filesystem::path& file) {
  const InputFile input = read_file(file);
  return {input.bytes, input.name};
}

Liberty::Liberty(std::string_view text, std::string file)
    : file_(std::move(file)), root_(parse_liberty(text, file_)) {
  for (std::size_t place = 0; place < root_.children.size(); ++place) {
    if (const Statement& child = root_.children[place]; child.name.ends_with("_template")) {
      shapes_[child.name + std::string(child.value())] = place;
    }
  }
  second_ = unit("time_unit", "s", "1ns");
  volt_ = unit("voltage_unit", "v", "1V");
  farad_ = unit("capacitive_load_unit", "f", "");
  watt_ = unit("leakage_power_unit", "w", "");
  supply_v_ = number(root_, "nom_voltage", 0) * volt_;
  for (const Statement* conditions : root_.all("operating_conditions")) {
    if (supply_v_ == 0 || conditions->value() == root_["default_operating_conditions"]) {
      supply_v_ = number(*conditions, "voltage", supply_v_ / volt_) * volt_;
    }
  }
  if (supply_v_ <= 0) {
    refuse(root_, "the library has no nom_voltage above 0");
  }
}

void Liberty::refuse(const Statement& statement, const std::string& cause) const {
  throw InputError(where(statement), cause);
}

double Liberty::unit(std::string_view name, std::string_view symbol, std::string_view usual) const {
  const Statement* given = root_.find(name);
  if (given == nullptr && usual.empty()) {
    refuse(root_, fmt::format("the library has no {}", name));
  }
  const std::string text =
      lower_case(given == nullptr ? usual : fmt::format("{}{}", given->value(0), given->value(1)));
  double factor = 1;
  for (const std::string_view prefix : {"", "m", "u", "n", "p", "f"}) {
    const std::string suffix = fmt::format("{}{}", prefix, symbol);
    const auto count = parse_number(trim(text.substr(0, text.rfind(suffix))), DecimalMark::Point);
    if (text.ends_with(suffix) && count > 0) {
      return *count * factor;
    }
    factor /= 1000;
  }
  refuse(*given, fmt::format("{}: '{:.40}' is no such unit", name, text));
}

std::vector<double> Liberty::numbers(const Statement& statement, double unit) const {
  constexpr std::string_view separators = ", \t";
  std::vector<double> found;
  for (std::size_t index = 0; index < statement.values.size(); ++index) {
    const std::string_view text = statement.value(index);
    for (std::size_t first = text.find_first_not_of(separators); first != std::string_view::npos;) {
      const std::size_t end = text.find_first_of(separators, first);
      const std::string_view word = text.substr(first, end - first);
      const std::optional<double> value = parse_number(word, DecimalMark::Point);
      if (!value) {
        refuse(statement, fmt::format("{}: '{:.40}' is no number", statement.name, word));
      }
      found.push_back(*value * unit);
      first = text.find_first_not_of(separators, end);
    }
  }
  if (found.empty()) {
    refuse(statement, fmt::format("{} has no number", statement.name));
  }
  return found;
}

double Liberty::number(const Statement& group, std::string_view name, double otherwise) const {
  const Statement* given = group.find(name);
  return given == nullptr ? otherwise : numbers(*given, 1).front();
}

double Liberty::area_m2(const Statement& cell) const {
  const double area_um2 = number(cell, "area", -1);
  if (area_um2 < 0) {
    refuse(cell, fmt::format("the cell {} has no area, or one below 0", cell.value()));
  }
  return area_um2 * 1e-12;
}

double Liberty::leakage_w(const Statement& cell) const {
  if (const double whole = number(cell, "cell_leakage_power", 0); whole > 0) {
    return whole * watt_;
  }
  std::map<std::string_view, double> states;  // Each has a group for each supply pin.
  for (const Statement* group : cell.all("leakage_power")) {
    states[(*group)["when"]] += number(*group, "value", 0);
  }
  double mean = states.empty() ? number(root_, "default_cell_leakage_power", 0) : 0;
  for (const auto& [when, value] : states) {
    mean += value / static_cast<double>(states.size());
  }
  return mean * watt_;
}

double Liberty::capacitance_f(const Statement& pin) const {
  const double either = number(pin, "capacitance", number(root_, "default_input_pin_cap", 0));
  return std::midpoint(number(pin, "rise_capacitance", either),
                       number(pin, "fall_capacitance", either)) *
         farad_;
}

Lookup Liberty::delay_s(const Statement& timing, std::string_view name) const {
  return lookup(timing.find(name), "lu_table_template", second_);
}

Lookup Liberty::energy_j(const Statement& power, bool rising) const {
  const Statement* table = power.find(rising ? "rise_power" : "fall_power");
  return lookup(table != nullptr ? table : power.find("power"), "power_lut_template",
                farad_ * volt_ * volt_);
}

Lookup Liberty::lookup(const Statement* table, std::string_view shapes, double unit) const {
  Lookup result;
  if (table == nullptr) {
    return result;
  }
  const auto place = shapes_.find(fmt::format("{}{}", shapes, table->value()));
  if (place == shapes_.end() && table->value() != "scalar") {
    refuse(*table, fmt::format("there is no {} named '{:.40}'", shapes, table->value()));
  }
  std::size_t size = 1;
  for (int number = 1; number <= 3 && place != shapes_.end(); ++number) {
    const Statement& shape = root_.children[place->second];
    const std::string_view variable = shape[fmt::format("variable_{}", number)];
    if (variable.empty()) {
      break;
    }
    const std::string name = fmt::format("index_{}", number);
    const Statement* index = table->find(name) != nullptr ? table->find(name) : shape.find(name);
    if (index == nullptr) {
      refuse(*table, fmt::format("neither this table nor its template has an {}", name));
    }
    using Variable = Lookup::Variable;
    const bool is_slew = variable.starts_with("input_");
    const Lookup::Axis& axis = result.axes.emplace_back(
        Lookup::Axis{is_slew                                      ? Variable::Slew
                     : variable == "total_output_net_capacitance" ? Variable::Load
                                                                  : Variable::Other,
                     numbers(*index, is_slew ? second_ : farad_)});
    if (std::ranges::adjacent_find(axis.points, std::greater_equal()) != axis.points.end()) {
      refuse(*index, fmt::format("the points of {} do not rise", name));
    }
    size *= axis.points.size();
  }
  const Statement* values = table->find("values");
  result.values = values == nullptr ? std::vector<double>() : numbers(*values, unit);
  if (result.values.size() != size || size == 0) {
    refuse(values == nullptr ? *table : *values,
           fmt::format("this table has {} values, and its indices call for {}",
                       result.values.size(), size));
  }
  return result;
}

}  // namespace hdsim::gates

#include "gates/liberty/cell.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>
#include <utility>

#include <fmt/format.h>

namespace hdsim::gates {
namespace {

constexpr std::size_t max_inputs = 6;

/// Names go into the tools' scripts, so only plain ones are taken.
bool is_identifier(std::string_view name) {
  return !name.empty() && std::isdigit(static_cast<unsigned char>(name.front())) == 0 &&
         std::ranges::all_of(
             name, [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; });
}

bool is_special(const Statement& cell) {
  return std::ranges::any_of(cell.children, [](const Statement& child) {
    constexpr std::array flags{"is_isolation_cell", "is_level_shifter", "always_on", "pad_cell",
                               "is_macro_cell"};
    constexpr std::array groups{"bus",       "bundle",         "memory",          "ff_bank",
                                "test_cell", "retention_cell", "switch_cell_type"};
    return std::ranges::count(groups, child.name) > 0 ||
           (std::ranges::count(flags, child.name) > 0 && child.value() == "true");
  });
}

class CellReader {
 public:
  CellReader(const Liberty& liberty, const Statement& source)
      : liberty_(liberty), source_(source), cell_{std::string(source.value())} {}

  std::optional<StandardCell> read() {
    // Libraries mark clock gates dont_use so that they are not taken for logic.
    const bool is_gate = source_["clock_gating_integrated_cell"].starts_with("latch_posedge");
    if (!is_identifier(cell_.name) || is_special(source_) ||
        (source_["dont_use"] == "true" && !is_gate) || !list_pins() ||
        !(is_gate ? read_gate() : read_functions())) {
      return std::nullopt;
    }
    cell_.area_m2 = liberty_.area_m2(source_);
    cell_.leakage_w = liberty_.leakage_w(source_);
    for (std::size_t pin = 0; pin < cell_.pins.size(); ++pin) {
      read_arcs(pin);
      read_energies(pin);
    }
    return std::move(cell_);
  }

 private:
  bool list_pins() {
    for (const std::string_view direction : {"input", "output"}) {
      cell_.inputs = cell_.pins.size();
      for (const Statement* pin : source_.all("pin")) {
        for (std::size_t at = 0; (*pin)["direction"] == direction && at < pin->values.size();
             ++at) {
          names_.emplace_back(pin->value(at));
          groups_.push_back(pin);
          cell_.pins.push_back({names_.back(), liberty_.capacitance_f(*pin)});
        }
      }
    }
    return cell_.inputs > 0 && cell_.inputs <= max_inputs && cell_.outputs() > 0 &&
           names_.size() <= max_variables && std::ranges::all_of(names_, is_identifier) &&
           std::ranges::none_of(groups_,
                                [](const Statement* pin) { return pin->find("three_state"); });
  }

  [[nodiscard]] std::optional<Function> function(const Statement& group,
                                                 std::string_view name) const {
    const Statement* text = group.find(name);
    return text == nullptr ? std::nullopt
                           : parse_function(text->value(), names_, liberty_.where(*text));
  }

  /// The input that `wanted` is; `cell_.inputs` if it is none.
  [[nodiscard]] std::size_t input_of(const std::optional<Function>& wanted) const {
    std::size_t pin = 0;
    while (pin < cell_.inputs && variable(pin) != wanted) {
      ++pin;
    }
    return pin;
  }

  bool read_gate() {
    const auto marked = [this](std::string_view mark) {
      return static_cast<std::size_t>(
          std::ranges::find(groups_, "true", [&](const Statement* pin) { return (*pin)[mark]; }) -
          groups_.begin());
    };
    cell_.kind = StandardCell::Kind::ClockGate;
    cell_.control = {marked("clock_gate_clock_pin"), marked("clock_gate_enable_pin")};
    return std::max(cell_.control.clock, cell_.control.data) < cell_.inputs && cell_.outputs() == 1;
  }

  bool read_storage(const Statement& storage) {
    const bool is_latch = storage.name == "latch";
    cell_.kind = is_latch ? StandardCell::Kind::Latch : StandardCell::Kind::FlipFlop;
    names_.insert(names_.end(), {std::string(storage.value(0)), std::string(storage.value(1))});
    cell_.control = {input_of(function(storage, is_latch ? "enable" : "clocked_on")),
                     input_of(function(storage, is_latch ? "data_in" : "next_state"))};
    for (const std::string_view name : {"clear", "preset"}) {
      const Function acts = function(storage, name).value_or(Function());
      cell_.control.rest |= acts[0] ? std::size_t{1} << input_of(~acts) : 0;
    }
    return std::max(cell_.control.clock, cell_.control.data) < cell_.inputs &&
           names_.size() <= max_variables;
  }

  bool read_functions() {
    const Statement* storage = source_.find(source_.find("ff") != nullptr ? "ff" : "latch");
    if (storage != nullptr && !read_storage(*storage)) {
      return false;
    }
    for (std::size_t pin = cell_.inputs; pin < cell_.pins.size(); ++pin) {
      const std::optional<Function> given = function(*groups_[pin], "function");
      if (!given) {
        return false;
      }
      // The second state variable is the first one inverted.
      const bool is_inverse = storage != nullptr && given == variable(cell_.pins.size() + 1);
      cell_.pins[pin].function = is_inverse ? ~cell_.state() : *given;
    }
    return true;
  }

  [[nodiscard]] std::vector<std::size_t> related_inputs(const Statement& group) const {
    std::vector<std::size_t> inputs;
    std::istringstream related{std::string(group["related_pin"])};
    for (std::string name; related >> name;) {
      const auto pin = static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin());
      if (pin < cell_.inputs) {
        inputs.push_back(pin);
      }
    }
    return inputs;
  }

  void read_arcs(std::size_t index) {
    Pin& pin = cell_.pins[index];
    for (const Statement* timing : groups_[index]->all("timing")) {
      // OpenSTA reads these too, and could not name the user's line.
      for (const char* name : {"cell_fall", "rise_transition", "fall_transition", "rise_constraint",
                               "fall_constraint"}) {
        std::ignore = liberty_.delay_s(*timing, name);
      }
      if (Lookup rise = liberty_.delay_s(*timing, "cell_rise"); pin.rise_delay_s.values.empty()) {
        pin.rise_delay_s = std::move(rise);
      }
      for (const std::size_t input : related_inputs(*timing)) {
        if (std::ranges::count(pin.arcs, input) == 0) {
          pin.arcs.push_back(input);
        }
      }
    }
    if (index >= cell_.inputs && pin.rise_delay_s.values.empty()) {
      liberty_.refuse(*groups_[index], fmt::format("the output {} of {} has no cell_rise table",
                                                   pin.name, cell_.name));
    }
  }

  void read_energies(std::size_t index) {
    std::vector<InternalEnergy>& energies = cell_.pins[index].energies;
    for (const Statement* power : groups_[index]->all("internal_power")) {
      InternalEnergy energy{{},
                            function(*power, "when"),
                            {liberty_.energy_j(*power, false), liberty_.energy_j(*power, true)}};
      const std::vector<std::size_t> causes = related_inputs(*power);
      if (index < cell_.inputs || causes.empty()) {
        energies.push_back(energy);
        continue;
      }
      for (const std::size_t cause : causes) {
        energy.cause = cause;
        energies.push_back(energy);
      }
    }
  }

  const Liberty& liberty_;
  const Statement& source_;
  StandardCell cell_;
  std::vector<std::string> names_;        ///< Of the variables.
  std::vector<const Statement*> groups_;  ///< Of the pins.
};

}  // namespace

std::optional<StandardCell> read_cell(const Liberty& liberty, const Statement& cell) {
  return CellReader(liberty, cell).read();
}

}  // namespace hdsim::gates

#include "study/sign_off/characterize.hpp"

#include <cmath>
#include <deque>
#include <string>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/json.hpp"
#include "gates/memories.hpp"
#include "gates/units.hpp"
#include "keys/provenance.hpp"
#include "os/files.hpp"
#include "study/keys/key.hpp"
#include "study/presets/load_preset.hpp"

namespace hdsim::study {
namespace {

constexpr std::string_view technology_mark = "# A technology, by hdsim characterize.\n";
constexpr const char* amended = "fdx22";

std::deque<gates::Kit> read_corners(const std::vector<std::filesystem::path>& files) {
  std::deque<gates::Kit> kits;
  for (const std::filesystem::path& file : files) {
    const gates::Liberty liberty = gates::Liberty::read(file);
    for (const gates::Kit& earlier : kits) {
      if (std::abs(earlier.supply_v - liberty.supply_v()) < 1e-3 ||
          earlier.temperature_c != liberty.temperature_c()) {
        liberty.refuse(
            liberty.root(),
            fmt::format("corners must differ in voltage alone, and this one is at {:.4g} V "
                        "and {} C, an earlier one at {:.4g} V and {} C",
                        liberty.supply_v(), liberty.temperature_c(), earlier.supply_v,
                        earlier.temperature_c));
      }
    }
    kits.emplace_back(liberty);
    if (kits.back().flip_flop->name != kits.front().flip_flop->name) {
      liberty.refuse(liberty.root(),
                     fmt::format("corners must be of one library, and this has no {}",
                                 kits.front().flip_flop->name));
    }
  }
  return kits;
}

/// A JSON string is one in YAML too.
std::string quoted_text(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string technology_yaml(const energy::Technology& technology,
                            const std::deque<gates::Kit>& kits, const std::string& memories) {
  Point point;
  point.platform.technology = technology;
  point.platform.idle = platforms::Idle::Sleep;  // So that those keys apply.
  point.workload.rate_hz = 1;
  std::string yaml = fmt::format(
      "{0}# The DDR3, Razor's factors, sleep and the law of temperature are those of "
      "{1}.\ntechnology: {1}\n",
      technology_mark, amended);
  const auto add = [&](std::string_view name, const std::string& value, Basis basis,
                       const std::string& note) {
    yaml +=
        fmt::format("{}: {{value: {}, {}: {}}}\n", name, value, name_of(basis), quoted_text(note));
  };
  const auto add_keys = [&](std::initializer_list<std::string_view> prefixes, Basis basis,
                            const std::string& note) {
    yaml += '\n';
    for (const std::string_view prefix : prefixes) {
      for (const Key& key : key_table().keys) {
        const std::string_view name = std::string_view(key.name).substr(key.name.find('.') + 1);
        if (key.name.starts_with(fmt::format("platform.{}", prefix)) && key.applies(point)) {
          const Value value = key.read(point);
          const double* number = std::get_if<double>(&value);
          add(name, number != nullptr ? fmt::format("{:.4g}", *number) : "none", basis, note);
        }
      }
    }
  };

  const std::string& library = kits.front().name;
  add_keys({"nominal_v", "temperature_c", "prices.reference_c", "area.latch"}, Basis::Source,
           library);
  add_keys(
      {"prices.add",     "prices.compare", "prices.multiply", "prices.gate",      "prices.popcount",
       "prices.select",  "prices.mask",    "prices.negate",   "prices.flip_flop", "prices.clock",
       "prices.glitch",  "prices.logic",   "area.add",        "area.compare",     "area.multiply",
       "area.gate",      "area.popcount",  "area.select",     "area.mask",        "area.negate",
       "area.flip_flop", "paths."},
      Basis::Source, "units in " + library);
  add_keys({"prices.sram_read", "prices.sram_write", "prices.sram_leakage", "area.sram"},
           Basis::Source, memories);
  add_keys({"prices.wire"}, Basis::Assumed, fmt::format("the capacitance of {}'s", amended));
  add_keys({"prices.level_shift", "area.level_shift", "sleep.retention_v", "sleep.rail"},
           Basis::Assumed,
           fmt::format("that of {}, scaled as a flip-flop or the supply is", amended));

  std::vector<std::string> names;
  std::vector<std::string> clocks;
  names.reserve(kits.size());
  for (const gates::Kit& kit : kits) {
    const auto [voltage_v, clock_mhz] = technology.max_clock[names.size()];
    clocks.push_back(fmt::format("[{:.4g}, {:.4g}]", voltage_v, clock_mhz));
    names.push_back(kit.name);
  }
  const std::string corners = fmt::to_string(fmt::join(names, ", "));
  add_keys({"prices.energy_exponent", "prices.leakage_per_v"},
           kits.size() > 1 ? Basis::Source : Basis::Assumed,
           kits.size() > 1 ? "units in " + corners : "one corner gives no law");
  add("max_clock", fmt::format("[{}]", fmt::join(clocks, ", ")), Basis::Source,
      "a 16-bit comparator in " + corners);

  const std::string unknown = "Liberty says nothing of errors, so no lower voltage is vouched for";
  yaml += fmt::format("\n# These hold until a study names another curve.\ncurve: {}\n", amended);
  add("error_rate.scale", "0", Basis::Assumed, unknown);
  add("error_rate.valid_from_v", fmt::format("{:.4g}", technology.nominal_v), Basis::Assumed,
      unknown);
  add("error_rate.valid_to_v", "none", Basis::Assumed, unknown);
  return yaml;
}

/// What Liberty files do not give.
void borrow_from(const energy::Technology& base, energy::Technology& technology) {
  energy::Asic& asic = technology.asic;
  const double volts = technology.nominal_v / base.nominal_v;
  const double energy = technology.flip_flop_pj / base.flip_flop_pj;
  const double area = asic.flip_flop_um2 / base.asic.flip_flop_um2;
  technology.wire_pj_per_bit = base.wire_pj_per_bit * volts * volts;
  asic.level_shift_pj = base.asic.level_shift_pj * energy;
  asic.level_shift_um2 = base.asic.level_shift_um2 * area;
  asic.sleep.retention_v = base.asic.sleep.retention_v * volts;
  asic.sleep.rail_nf_per_mm2 = base.asic.sleep.rail_nf_per_mm2 * energy / (volts * volts * area);
  asic.sram_read = base.asic.sram_read;
  asic.sram_write = base.asic.sram_write;
  asic.sram_periphery_rows = base.asic.sram_periphery_rows;
}

}  // namespace

void characterize(const CharacterizeRequest& request, Observer& observer) {
  const std::filesystem::path& file = request.technology_file;
  require_replaceable(file, technology_mark, "technology of hdsim's");
  const std::deque<gates::Kit> kits = read_corners(request.corners);
  std::vector<gates::Macro> macros;
  std::vector<std::string> macro_files;
  for (const std::filesystem::path& memory : request.memories) {
    const std::vector<gates::Macro> more = gates::read_macros(memory, kits.front().supply_v);
    macros.insert(macros.end(), more.begin(), more.end());
    macro_files.push_back(memory.filename());
  }
  gates::require_tools({"yosys", "sta", "iverilog"});
  std::filesystem::create_directories(std::filesystem::absolute(file).parent_path());

  std::vector<gates::Corner> corners;
  for (const gates::Kit& kit : kits) {
    observer.note(fmt::format("Measuring the units at {:.4g} V", kit.supply_v));
    corners.push_back(measure_units(gates::Workshop(file.string() + ".", observer), kit));
  }
  energy::Technology technology = join_corners(corners);
  borrow_from(load_preset(amended).technology, technology);
  fit_sram(macros.empty() ? gates::flip_flop_macros(technology) : macros, technology.asic);
  write_file(
      file, technology_yaml(technology, kits,
                            macros.empty()
                                ? "flip-flops and selectors of " + kits.front().name
                                : fmt::format("a fit to {} macros of {}", macros.size(),
                                              macro_files.size() > 2
                                                  ? macro_files.front() + " and others"
                                                  : fmt::to_string(fmt::join(macro_files, ", ")))));
}

}  // namespace hdsim::study

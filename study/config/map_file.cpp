#include "study/config/map_file.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ostream>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "formats/checksum.hpp"
#include "formats/table.hpp"
#include "formats/text/strings.hpp"
#include "os/files.hpp"
#include "study/config/measurements.hpp"
#include "study/keys/point.hpp"

namespace hdsim::study {
namespace {

constexpr std::uint32_t max_map_banks = 1'000'000;
constexpr std::string_view bank_hint =
    "; the keys under platform.memory.fault_bank give a bank's shape";
constexpr const char* two_effects = "this cell already has another effect at this voltage";
constexpr std::string_view written_header = "site,class,dimension,bit,effect";
constexpr std::string_view check_site = "checks";

WantedColumn bank_column() { return {{"bank", "bram", "block"}}; }
WantedColumn dimension_column() { return {{"dimension", "dim"}}; }

/// Its lists are in the order of `faultsim::Site`, and then come the classes' check bits.
WantedColumn site_column() {
  return {
      .names = {"site"},
      .required = false,
      .words = {
          {"classes", "class"}, {"items", "item"}, {"query"}, {std::string(check_site), "check"}}};
}

/// Its lists are in the order of `faultsim::MapEffect`.
WantedColumn effect_column() {
  return {.names = {"effect", "fault_type"},
          .required = false,
          .words = {{"flip", "flipped", "bit flip", "invert", "inverted"},
                    {"stuck-at-0", "stuck-0", "sa0", "stuck at zero"},
                    {"stuck-at-1", "stuck-1", "sa1", "stuck at one"},
                    {"upset", "seu"}}};
}

WantedColumn stuck_at_column() {
  return {.names = {"stuck_at", "stuck_value"},
          .required = false,
          .words = {{"flip"}, {"0", "0.0"}, {"1", "1.0"}}};
}

std::optional<faultsim::MapEffect> effect_in(const std::vector<double>& column, std::size_t row) {
  return column.empty() || column[row] < 0
             ? std::nullopt
             : std::optional(static_cast<faultsim::MapEffect>(column[row]));
}

std::uint32_t checked_index(double value, std::uint32_t count, std::string_view column,
                            const Location& where, std::string_view hint = bank_hint) {
  if (value < 0 || value >= count || value != std::floor(value)) {
    throw InputError(where, fmt::format("{} must be a whole number from 0 to {}, not {}{}", column,
                                        count - 1, value, hint));
  }
  return static_cast<std::uint32_t>(value);
}

/// Cells that all miss half of a bank, by more than chance, were measured on a smaller one. A
/// list that names every row in turn was not measured.
void check_shape(const std::vector<faultsim::MappedFault>& faults, const faultsim::BankConfig& bank,
                 const Location& where) {
  constexpr std::size_t convincing_places = 16;
  std::set<std::pair<std::uint32_t, std::uint32_t>> places;
  faultsim::MappedFault last;
  for (const faultsim::MappedFault& fault : faults) {
    places.emplace(fault.bank, fault.row);
    last = {.bank = fault.bank,
            .row = std::max(last.row, fault.row),
            .bit = std::max(last.bit, fault.bit)};
  }
  // Within the first bank, its number of rows moves no cell.
  if (places.size() >= convincing_places && places.size() < (last.bank + 1UL) * (last.row + 1) &&
      (last.bit < bank.row_bits / 2 || (last.bank > 0 && last.row < bank.rows / 2))) {
    throw InputError(where,
                     fmt::format("the map fills only {} rows of {} bits, in banks of {} by "
                                 "{}; give the shape of its own in platform.memory.fault_bank",
                                 last.row + 1, last.bit + 1, bank.rows, bank.row_bits));
  }
}

FaultMap read_measured_map(const InputFile& file, const faultsim::BankConfig& bank,
                           bool is_own_bank) {
  const NumericTable table = read_numeric_table(file, {voltage_column(),
                                                       bank_column(),
                                                       {{"row", "address", "word"}},
                                                       {{"bit", "bit_from_lsb"}, false},
                                                       {{"bit_from_msb"}, false},
                                                       effect_column(),
                                                       stuck_at_column()});
  const bool counts_from_msb = table.columns[3].empty();
  if (counts_from_msb == table.columns[4].empty()) {
    throw InputError({file.name},
                     "a fault map needs a header with the columns voltage, bank, "
                     "row and one of bit and bit_from_msb; or class, dimension and bit");
  }
  const std::vector<double>& effects = table.columns[table.columns[5].empty() ? 6 : 5];

  std::multimap<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, double>,
                faultsim::MappedFault>
      sorted;
  for (std::size_t row = 0; row < table.lines.size(); ++row) {
    const Location where{file.name, table.lines[row]};
    const std::uint32_t bit =
        checked_index(table.columns[counts_from_msb ? 4 : 3][row], bank.row_bits, "bit", where);
    faultsim::MappedFault fault{
        .voltage_v = checked_voltage(table.columns[0][row], where),
        .bank = checked_index(table.columns[1][row], max_map_banks, "bank", where),
        .row = checked_index(table.columns[2][row], bank.rows, "row", where),
        .bit = counts_from_msb ? bank.row_bits - 1 - bit : bit};
    fault.effect = effect_in(effects, row);
    const std::tuple place(fault.bank, fault.row, fault.bit, fault.voltage_v);
    if (const auto twin = sorted.find(place);
        twin != sorted.end() && twin->second.effect != fault.effect) {
      throw InputError(where, two_effects);
    }
    sorted.emplace(place, fault);
  }

  std::vector<faultsim::MappedFault> faults;
  std::string cells;
  double lowest_v = max_supply_v;
  for (const auto& [place, fault] : sorted) {
    faults.push_back(fault);
    cells += fmt::format("{} {} {} {}{}\n", fault.voltage_v, fault.bank, fault.row, fault.bit,
                         fault.effect ? name_of(*fault.effect) : "");
    lowest_v = std::min(fault.voltage_v, lowest_v);
  }
  if (!is_own_bank) {
    check_shape(faults, bank, {file.name});
  }
  return {std::make_shared<const std::vector<faultsim::MappedFault>>(std::move(faults)),
          sha256(cells), lowest_v};
}

Row row_of(const faultsim::NamedFault& fault) {
  return {std::string(fault.is_check_bit ? check_site : name_of(fault.site)),
          std::uint64_t{fault.class_index}, std::uint64_t{fault.dimension},
          std::uint64_t{fault.bit}, std::string(fault.effect ? name_of(*fault.effect) : "")};
}

std::vector<faultsim::NamedFault> read_named_faults(const InputFile& file) {
  WantedColumn voltage = voltage_column();
  voltage.required = false;
  WantedColumn effect = effect_column();
  effect.names.emplace_back("type");
  const NumericTable table = read_numeric_table(file, {{{"class", "class_index"}},
                                                       dimension_column(),
                                                       {{"bit", "bit_from_lsb"}},
                                                       site_column(),
                                                       voltage,
                                                       effect,
                                                       stuck_at_column()});
  const auto& columns = table.columns;
  std::vector<faultsim::NamedFault> faults;
  for (std::size_t row = 0; row < table.lines.size(); ++row) {
    const Location where{file.name, table.lines[row]};
    const auto site =
        static_cast<std::size_t>(columns[3].empty() ? 0 : std::max(columns[3][row], 0.0));
    const bool is_check = site == names(faultsim::Site{}).size();
    faults.push_back(
        {.site = is_check ? faultsim::Site::Classes : static_cast<faultsim::Site>(site),
         .class_index = checked_index(columns[0][row], UINT32_MAX, "class", where, ""),
         .dimension = checked_index(columns[1][row], UINT32_MAX, "dimension", where, ""),
         .bit = checked_index(columns[2][row], hdc::max_word_bits, "bit", where, ""),
         .is_check_bit = is_check,
         .effect = effect_in(columns[columns[5].empty() ? 6 : 5], row),
         .voltage_v = columns[4].empty() ? std::nullopt
                                         : std::optional(checked_voltage(columns[4][row], where)),
         .line = where.line});
  }
  return faults;
}

/// A chip without faults leaves only a header, whose layout no row shows.
bool is_bare_header(std::string_view text) {
  const std::string_view rest = text.substr(text.rfind('\n', text.find("dimension")) + 1);
  return rest.find_first_of("0123456789") == std::string_view::npos &&
         std::ranges::all_of(std::array{"class", "dimension", "bit"}, [&](const char* name) {
           return rest.find(name) != std::string_view::npos;
         });
}

FaultMap named_map(std::vector<faultsim::NamedFault> faults, const std::string& file) {
  const auto cell = [](const faultsim::NamedFault& fault) {
    return std::tie(fault.site, fault.is_check_bit, fault.class_index, fault.dimension, fault.bit,
                    fault.voltage_v);
  };
  std::ranges::stable_sort(faults, {}, cell);
  std::string cells = "named\n";
  double lowest_v = max_supply_v;
  for (const faultsim::NamedFault* last = nullptr; const faultsim::NamedFault& fault : faults) {
    if (last != nullptr && cell(*last) == cell(fault) && last->effect != fault.effect) {
      throw InputError({file, fault.line}, two_effects);
    }
    for (const Cell& field : row_of(fault)) {
      cells += cell_text(field) + ' ';
    }
    cells += fmt::format("{}\n", fault.voltage_v.value_or(0));
    lowest_v = std::min(fault.voltage_v.value_or(max_supply_v), lowest_v);
    last = &fault;
  }
  return {nullptr, sha256(cells), lowest_v,
          std::make_shared<const std::vector<faultsim::NamedFault>>(std::move(faults))};
}

}  // namespace

FaultMap read_fault_map(const std::filesystem::path& file, const faultsim::BankConfig& bank,
                        bool is_own_bank) {
  const InputFile text = read_file(file);
  if (is_bare_header(lower_case(text.bytes))) {
    return named_map({}, text.name);
  }
  return has_column(text, dimension_column()) &&
                 !(has_column(text, bank_column()) && has_column(text, voltage_column()))
             ? named_map(read_named_faults(text), text.name)
             : read_measured_map(text, bank, is_own_bank);
}

void require_room_for_map(const std::filesystem::path& file) {
  require_replaceable(file, written_header, "exported map");
}

void write_fault_map(const std::filesystem::path& file,
                     std::span<const faultsim::NamedFault> faults) {
  write_file(file, [&](std::ostream& stream) {
    stream << written_header << '\n';
    for (const faultsim::NamedFault& fault : faults) {
      write_csv_row(stream, row_of(fault));
    }
  });
}

}  // namespace hdsim::study

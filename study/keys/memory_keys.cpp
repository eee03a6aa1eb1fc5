#include <fmt/format.h>

#include "study/keys/provisos.hpp"

template <>
struct hdsim::Codec<hdsim::study::Supply> {
  using Supply = study::Supply;

  static ValueType type() {
    ValueType type = Codec<double>::type();
    type.words = {"nominal", "vmin"};
    return type;
  }
  static Value to_value(const Supply& supply) {
    if (supply.mode == Supply::Mode::Fixed) {
      return supply.volts;
    }
    return std::string(supply.mode == Supply::Mode::Nominal ? "nominal" : "vmin");
  }
  static Supply from_value(const Value& value) {
    if (const auto* volts = std::get_if<double>(&value)) {
      return {Supply::Mode::Fixed, *volts};
    }
    return {to_text(value) == "nominal" ? Supply::Mode::Nominal : Supply::Mode::LowestSafe};
  }
};

namespace hdsim::study {
namespace {

using faultsim::DefectConfig;
using faultsim::FaultConfig;
using faultsim::MapConfig;
using faultsim::ProtectionConfig;
using faultsim::UpsetConfig;

constexpr Proviso with_transient{
    [](const Point& point) { return point.memory.faults.has(faultsim::FaultKind::Transient); },
    "with transient faults"};

constexpr Proviso with_defects{
    [](const Point& point) { return point.memory.faults.has(faultsim::FaultKind::Defect); },
    "with defect among memory.faults"};

std::string unless_word_has(int bits, const Point& point, const std::string& demand) {
  const auto width = static_cast<int>(point.model.quantizer.bits);
  return bits <= width
             ? ""
             : fmt::format("{}, but model.bits is {}; sweep.cases can pair them", demand, width);
}

void add_voltage_keys(const Section<MemorySettings>& memory) {
  Key& voltage =
      memory
          .add("voltage", &MemorySettings::supply,
               "The supply of the associative memory; vmin finds the lowest that meets the goal.")
          .volts()
          .positive()
          .affects(Stage::Result)
          .also_affects(Stage::Timing, only::memory_sets_clock)
          .also_affects(Stage::FaultDraw, [](const Point& point) {
            return !point.memory.ber || only::with_map.holds(point);
          });
  voltage.identity = [](const Point& point) {
    const bool is_searched = point.memory.supply.mode == Supply::Mode::LowestSafe;
    return (is_searched ? "vmin below " : "") + to_text(point.voltage_v());
  };
  memory.add("ber", &MemorySettings::ber, "The bit-error rate, in place of the curve's.")
      .range(0, faultsim::max_ber)
      .word("curve")
      .condition()
      .when(only::with_random_faults);
  memory.forbid({"memory.ber", "memory.voltage"},
                "memory.ber fixes the error rate, so memory.voltage cannot be vmin",
                [](const Point& point) {
                  return point.memory.ber && point.memory.supply.mode == Supply::Mode::LowestSafe;
                });
}

void add_site_keys(const Section<MemorySettings>& memory) {
  memory
      .add("sites", &MemorySettings::sites,
           "The memories that are on this supply, and that faults strike.")
      .also_affects(Stage::Timing);
  memory.forbid({"memory.sites"}, "memory.sites needs a site",
                [](const Point& point) { return point.memory.sites.empty(); });
  memory.forbid({"memory.sites"},
                "memory.sites has items, but the imported model does not hold its encoder",
                [](const Point& point) {
                  return point.memory.lowers(faultsim::Site::Items) && !point.encoder_kind();
                });
  memory
      .add("vulnerability", &MemorySettings::vulnerability,
           "Tries every single flip of the class words, for vulnerability.csv.")
      .affects(Stage::Model)
      .is_sweepable = false;
}

void add_cell_key(const Section<Point>& study) {
  study.section("", &Point::platform)
      .section("", &platforms::PlatformConfig::technology)
      .section("memory", &energy::Technology::asic)
      .add("cells", &energy::Asic::cells,
           "What those memories store their bits in. Standard cells do not fail, but slow down.")
      .affects(Stage::FaultDraw)
      .also_affects(Stage::Timing, only::voltage_sets_clock);
  study.forbid({"memory.cells"}, "an FPGA has only its block RAM, so memory.cells must be sram",
               [](const Point& point) {
                 return !only::with_sram.holds(point) && !only::on_an_asic.holds(point);
               });
  study.forbid({"memory.cells"}, "memory.cells: latch needs platform.area.latch_um2",
               [](const Point& point) {
                 const energy::Asic& asic = point.platform.technology.asic;
                 return asic.cells == energy::Cells::Latch && !asic.latch_um2;
               });
}

void imply_fault_kinds(Point& point, bool is_given) {
  MemorySettings& memory = point.memory;
  std::vector<faultsim::FaultKind>& kinds = memory.faults.kinds;
  const bool adds_map = !memory.map_file.empty() && !memory.map_is_listed;
  if (!is_given && adds_map && !memory.ber) {
    kinds.clear();
  } else if (!is_given && point.goal.min_yield) {
    kinds = {faultsim::FaultKind::Permanent};
  }
  if (adds_map) {
    kinds.insert(kinds.begin(), faultsim::FaultKind::Map);
  }
}

void add_fault_keys(const Section<FaultConfig>& faults) {
  faults
      .add("faults", &FaultConfig::kinds,
           "The kinds of fault that strike together. memory.map.file implies map, and "
           "goal.min_yield permanent.")
      .also_affects(Stage::Timing, only::with_upsets.holds)
      .implied(imply_fault_kinds);
  faults
      .add("transient_scale", &FaultConfig::transient_scale,
           "Transient faults strike at this multiple of the rate.")
      .when(with_transient);
  faults
      .add("one_to_zero_share", &FaultConfig::one_to_zero_share,
           "The share of the faults that turn a 1 into a 0, in a memory of as many of each.")
      .range(0, 1)
      .when(only::with_random_faults);
  faults
      .add("clustering", &FaultConfig::clustering,
           "The variance of the banks' relative weakness; at 0 they are alike.")
      .range(0, faultsim::max_clustering)
      .when(only::with_random_faults);
  faults
      .add("bit_positions", &FaultConfig::bit_positions,
           "The only bits of a class word that fail; 0 is the least significant.")
      .range(0, hdc::max_word_bits - 1)
      .word("all");
  faults.forbid({"memory.faults"}, "memory.faults needs a kind; memory.ber: 0 turns faults off",
                [](const Point& point) { return point.memory.faults.kinds.empty(); });
  faults.add_rule({"memory.bit_positions"}, [](const Point& point) {
    const std::vector<int>& positions = point.memory.faults.bit_positions;
    const int top = positions.empty() ? 0 : positions.back();
    return unless_word_has(top + 1, point, fmt::format("memory.bit_positions has bit {}", top));
  });
}

void add_defect_keys(const Section<DefectConfig>& defect) {
  defect.add("shape", &DefectConfig::shape, "What fails: a cell, or a row or a column of a bank.");
  defect.add("count", &DefectConfig::count, "The defects of a chip, in each site.").range(0, 1e6);
  defect.add("effect", &DefectConfig::effect, "What their cells read as.");
}

void add_upset_keys(const Section<UpsetConfig>& upset) {
  upset
      .add("rate_per_bit_s", &UpsetConfig::rate_per_bit_s,
           "The strikes on a bit in a second. It may be written as 500 FIT/Mbit.")
      .unit("/bit/s")
      .word("none")
      .condition();
  upset.add("bits", &UpsetConfig::bits, "The neighbouring cells of a row that a strike inverts.")
      .unit("bits")
      .range(1, 64)
      .condition();
  upset
      .add("scrub_s", &UpsetConfig::scrub_s,
           "From one scrub to the next. For a memory that has none, give its time in service.")
      .unit("s")
      .positive()
      .word("none");
  upset.forbid({"memory.sites"},
               "the query is overwritten too soon for upsets to gather; add another site",
               [](const Point& point) {
                 return point.memory.faults.kinds == std::vector{faultsim::FaultKind::Upset} &&
                        point.memory.sites == std::vector{faultsim::Site::Query};
               });
  upset.forbid({"memory.faults"},
               "memory.faults has upset, which needs memory.upset.rate_per_bit_s and "
               "memory.upset.scrub_s",
               [](const Point& point) {
                 const UpsetConfig& given = point.memory.faults.upset;
                 return only::with_upsets.holds(point) && !(given.rate_per_bit_s && given.scrub_s);
               });
}

void add_map_keys(const Section<MemorySettings>& memory) {
  memory.add("map.file", &MemorySettings::map_file, "A fault map, as delimited text.").identity =
      [](const Point& point) { return point.memory.map_sha256; };
  const auto map = memory.section("", &MemorySettings::faults).section("map", &FaultConfig::map);
  map.add("effect", &MapConfig::effect, "What a listed cell reads as, unless its row says.");
  map.add("unpair", &MapConfig::unpair, "Of two faults half a row apart, keeps the lower bit.");
  map.add("shuffle_banks", &MapConfig::shuffle_banks,
          "Places the model in other banks of the map in each trial.");
  map.forbid({"memory.faults"}, "memory.faults has map, which needs memory.map.file",
             [](const Point& point) {
               return only::with_map.holds(point) && point.memory.map_file.empty();
             });
}

void add_protection_keys(const Section<ProtectionConfig>& protection) {
  protection.add("protection", &ProtectionConfig::scheme, "How failed bits are found and mended.")
      .also_affects(Stage::Timing);
  protection
      .add("coverage", &ProtectionConfig::coverage,
           "The share of the cells whose failures Razor flags.")
      .range(0, 1)
      .when(only::with_razor)
      .condition();
  protection
      .add("ecc_bits", &ProtectionConfig::ecc_bits,
           "The data bits under one code: as many whole words as fit.")
      .unit("bits")
      .range(1, faultsim::max_ecc_bits)
      .word("word", std::uint64_t{0})
      .when(only::with_code)
      .also_affects(Stage::Timing);
  protection
      .add("safe_bits", &ProtectionConfig::safe_bits,
           "The top bits of each word that stay at nominal voltage.")
      .unit("bits")
      .range(0, hdc::max_word_bits)
      .also_affects(Stage::Timing);
  protection
      .add("norms", &ProtectionConfig::norms,
           "Takes a class's norm from the words as read, or stores the clean one.")
      .when(only::with_wide_words)
      .when({[](const Point& point) {
               return point.model.quantizer.similarity == hdc::Similarity::Cosine;
             },
             "with model.similarity: cosine"})
      .also_affects(Stage::Model, [](const Point& point) { return point.memory.vulnerability; })
      .also_affects(Stage::Timing);
  protection.add_rule({"memory.safe_bits"}, [](const Point& point) {
    const int safe = point.memory.protection.safe_bits;
    return unless_word_has(safe, point, fmt::format("memory.safe_bits is {}", safe));
  });
}

}  // namespace

void add_memory_keys(const Section<Point>& study) {
  const auto memory = study.section("memory", &Point::memory).affects(Stage::FaultDraw);
  add_voltage_keys(memory);
  add_site_keys(memory);
  add_cell_key(study);
  const auto faults = memory.section("", &MemorySettings::faults);
  add_fault_keys(faults.conditions());
  add_defect_keys(faults.conditions().when(with_defects).section("defect", &FaultConfig::defect));
  add_upset_keys(faults.when(only::with_upsets).section("upset", &FaultConfig::upset));
  add_map_keys(memory.conditions().when(only::with_map));
  add_protection_keys(memory.section("", &MemorySettings::protection).affects(Stage::Trials));
}

}  // namespace hdsim::study

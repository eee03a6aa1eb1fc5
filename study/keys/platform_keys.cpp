#include "study/keys/provisos.hpp"

namespace hdsim::study {
namespace {

using models::HardwareConfig;
using platforms::PlatformConfig;

constexpr double max_parallel = 1 << 20;
constexpr double max_cycles = 10'000;

constexpr Proviso with_encoder{[](const Point& point) { return point.encoder_kind().has_value(); },
                               "with a model that has its encoder"};
constexpr Proviso without_encoder_lanes{
    [](const Point& point) { return !point.platform.accelerator.encoder.lanes; },
    "with platform.encoder.lanes: auto"};
constexpr Proviso with_projection{
    [](const Point& point) { return !only::with_id_level.holds(point); },
    "with an encoder other than id-level"};
constexpr Proviso without_search_lanes{
    [](const Point& point) { return !point.platform.accelerator.search.lanes; },
    "with platform.search.lanes: auto"};

constexpr Proviso with_auto_banks{
    [](const Point& point) { return !point.platform.accelerator.memory.banks; },
    "with platform.memory.banks: auto"};
constexpr Proviso with_trainer{[](const Point& point) { return point.platform.trains; },
                               "with platform.trains: true"};

bool has_integer_encoding(const Point& point) {
  return only::with_id_level.holds(point) && !point.model.encoder.binarize;
}

// An imported model's queries may be of either kind.
constexpr Proviso with_hamming{[](const Point& point) {
                                 return point.model.quantizer.bits == 1 &&
                                        (!point.import.empty() || !has_integer_encoding(point));
                               },
                               "with one-bit words and binary queries"};
constexpr Proviso with_cosine{
    [](const Point& point) { return !point.import.empty() || !with_hamming.holds(point); },
    "with wider words or integer queries"};
constexpr Proviso with_placed_faults{
    [](const Point& point) { return point.memory.faults.needs_floorplan(); },
    "with defects, upsets or memory.clustering", true};

/// Whether faults fall by the shape of this site's banks.
template <faultsim::Site site>
bool shapes_faults(const Point& point) {
  return with_placed_faults.holds(point) && point.memory.lowers(site);
}

constexpr Proviso in_other_platforms{
    [](const Point& /*point*/) { return false; },
    "in a platform of your own, which changes the supply as it runs"};

template <typename Struct, typename Field>
Key& add_count(const Section<Struct>& section, std::string_view name, Field Struct::*field,
               std::string_view help) {
  return section.add(name, field, help).range(1, max_parallel);
}

template <typename Struct>
Key& add_cycles(const Section<Struct>& section, std::string_view name, std::uint64_t Struct::*field,
                std::string_view help) {
  return section.add(name, field, help).unit("cycles").range(0, max_cycles);
}

void add_preset_keys(const Section<PresetNames>& presets) {
  presets.add("preset", &PresetNames::platform, "The platform, which gives every key below.")
      .preset("platforms")
      .affects_no_stage();
  presets.hardware()
      .add("technology", &PresetNames::technology, "The prices and the DDR3.")
      .preset("technologies")
      .affects_no_stage();
  presets.hardware()
      .add("curve", &PresetNames::curve,
           "The error rate against voltage. A file may be a table with columns voltage and ber.")
      .preset("technologies/curves")
      .condition()
      .affects_no_stage();
}

void add_encoder_stage_keys(const Section<models::EncoderHardware>& stage) {
  using Config = models::EncoderHardware;
  // Its pace sets the number of the item memory's banks.
  const auto encoder = stage.also_affects(Stage::FaultDraw, shapes_faults<faultsim::Site::Items>);
  add_count(encoder, "lanes", &Config::lanes, "The terms added in a cycle, by any encoder.")
      .word("auto");
  const auto by_kind = encoder.when(without_encoder_lanes);
  add_count(by_kind, "adder_lanes", &Config::adder_lanes, "The lanes of a projection encoder.")
      .when(with_projection);
  add_count(by_kind, "bit_lanes", &Config::bit_lanes, "The one-bit lanes of the ID-level encoder.")
      .when(only::with_id_level);
  add_count(encoder, "gather_ports", &Config::gather_ports,
            "The features read at stored indices in a cycle.")
      .when(only::with_sparse);
  add_cycles(stage, "pipeline_cycles", &Config::pipeline_cycles, "The encoder's pipeline depth.");
}

void add_array_keys(const Section<models::SramHardware>& memory) {
  using Config = models::SramHardware;
  const auto shape = memory.also_affects(Stage::FaultDraw, with_placed_faults.holds);
  add_count(shape, "banks", &Config::banks, "The banks of the associative memory.").word("auto");
  const auto rule = shape.section("auto_banks", &Config::auto_banks).when(with_auto_banks);
  add_count(rule, "rows", &models::AutoBanks::rows,
            "auto takes as many banks as leave each so many rows.");
  add_count(rule, "max", &models::AutoBanks::max, "The most banks that auto takes.");
  memory.add("ports", &Config::ports, "The ports of a bank.").range(1, 2);
  add_count(shape, "port_bits", &Config::port_bits, "The width of a bank's row.").unit("bits");
  shape.add("packing", &Config::packing, "Whether a word may straddle two banks.");
  add_count(memory, "interleave", &Config::interleave,
            "So many codewords alternate along a row, and share a strike between them.")
      .affects(Stage::FaultDraw)
      .when(with_placed_faults)
      .optional();
  add_cycles(memory, "latency_cycles", &Config::latency_cycles, "From an address to its data.");
}

void add_search_keys(const Section<models::SearchHardware>& search) {
  using Config = models::SearchHardware;
  add_count(search, "lanes", &Config::lanes, "The words searched in a cycle, by either engine.")
      .word("auto");
  const auto by_kind = search.when(without_search_lanes);
  add_count(by_kind, "hamming_lanes", &Config::hamming_lanes,
            "The lanes of the Hamming engine; auto takes what the memory delivers.")
      .word("auto")
      .when(with_hamming);
  add_count(by_kind, "cosine_lanes", &Config::cosine_lanes,
            "The lanes of the cosine engine; auto takes what the memory delivers.")
      .word("auto")
      .when(with_cosine);
  search
      .add("query_bits", &Config::query_bits,
           "Builds the cosine engine for wider queries than it gets; auto fits it to them.")
      .unit("bits")
      .range(1, hdc::max_word_bits)
      .word("auto")
      .when(with_cosine);
  add_cycles(search, "pipeline_cycles", &Config::pipeline_cycles, "The search's pipeline depth.");
}

void add_trainer_keys(const Section<PlatformConfig>& platform) {
  using Config = models::TrainerHardware;
  platform.add("trains", &PlatformConfig::trains, "Whether the chip has a trainer and its memory.")
      .optional();
  const auto trainer = platform.section("", &PlatformConfig::accelerator)
                           .section("trainer", &HardwareConfig::trainer)
                           .when(with_trainer);
  add_count(trainer, "lanes", &Config::lanes, "The words of the integer model updated in a cycle.");
  trainer
      .add("word_bits", &Config::word_bits,
           "The width of the integer model, unless the associative memory holds it; full is 32.")
      .unit("bits")
      .range(2, hdc::max_word_bits)
      .word("full");
  add_cycles(trainer, "pipeline_cycles", &Config::pipeline_cycles, "The trainer's pipeline depth.");
}

void add_link_keys(const Section<HardwareConfig>& chip) {
  const auto stream = chip.section("stream", &HardwareConfig::stream);
  add_count(stream, "width_bits", &models::StreamConfig::width_bits,
            "The width of the links between stages.")
      .unit("bits")
      .also_affects(Stage::FaultDraw, shapes_faults<faultsim::Site::Items>)
      .also_affects(Stage::FaultDraw, shapes_faults<faultsim::Site::Query>);
  stream
      .add("fifo_depth", &models::StreamConfig::fifo_depth,
           "The records in the FIFO at a stage's input.")
      .range(1, 1024);

  const auto controller = chip.section("controller", &HardwareConfig::controller);
  add_cycles(controller, "access_cycles", &models::ControllerConfig::access_cycles,
             "For each register read or written.");
  add_cycles(controller, "start_cycles", &models::ControllerConfig::start_cycles,
             "From a command to its first memory request.");

  const auto dma = chip.section("dma", &HardwareConfig::dma);
  dma.add("burst_bytes", &models::DmaConfig::burst_bytes,
          "The longest DMA request, rounded down to a power of two of at most 4096.")
      .unit("bytes")
      .range(4, max_parallel);
  dma.add("outstanding", &models::DmaConfig::outstanding, "The requests in flight on a channel.")
      .range(1, 1024);

  dma.add("power_of_two", &models::DmaConfig::power_of_two,
          "Gives every request such a length, at a multiple of it.")
      .optional();

  const auto bus = chip.section("bus", &HardwareConfig::bus);
  bus.add("width_bits", &models::InterconnectConfig::width_bits, "The width of the memory bus.")
      .unit("bits")
      .range(8, max_parallel);
  add_cycles(bus, "latency_cycles", &models::InterconnectConfig::latency_cycles,
             "Through the interconnect.");
  bus.forbid({"platform.bus.width_bits"}, "platform.bus.width_bits must be a multiple of 8",
             [](const Point& point) { return point.platform.accelerator.bus.width_bits % 8 != 0; });
}

}  // namespace

void add_platform_keys(const Section<Point>& study) {
  add_preset_keys(study.section("platform", &Point::presets));

  const auto platform =
      study.section("platform", &Point::platform).hardware().affects(Stage::Timing);
  const auto chip = platform.section("", &PlatformConfig::accelerator);
  chip.add("clock_mhz", &HardwareConfig::clock_mhz,
           "The accelerator's clock; max is the fastest that the logic meets at its supply.")
      .unit("MHz")
      .range(0.001, 10'000)
      .word("max", platforms::fastest_clock);
  chip.forbid({"platform.clock_mhz"},
              "platform.clock_mhz: max needs a top clock; give platform.max_clock a table",
              [](const Point& point) {
                return point.platform.accelerator.clock_mhz == platforms::fastest_clock &&
                       !point.platform.technology.limits_clock();
              });
  platform
      .add("logic_voltage", &PlatformConfig::logic_voltage_v,
           "The supply of everything but the associative memory.")
      .volts()
      .positive()
      .word("nominal")
      .affects(Stage::Result)
      .also_affects(Stage::Timing, only::voltage_sets_clock);
  platform.add("input", &PlatformConfig::input, "Where the samples come from.");

  add_encoder_stage_keys(chip.section("encoder", &HardwareConfig::encoder).when(with_encoder));
  add_array_keys(chip.section("memory", &HardwareConfig::memory));
  const auto bank = platform.section("memory.fault_bank", &PlatformConfig::fault_bank)
                        .conditions()
                        .affects(Stage::FaultDraw)
                        .when(only::with_map);
  add_count(bank, "rows", &faultsim::BankConfig::rows,
            "The rows of a block in which a map was measured.");
  add_count(bank, "row_bits", &faultsim::BankConfig::row_bits, "The width of its rows.")
      .unit("bits");

  chip.section("supply", &HardwareConfig::supply)
      .add("settling_s", &models::SupplyConfig::settling_s,
           "From a request to the memory's new voltage.")
      .unit("s")
      .range(0, 1)
      .when(in_other_platforms)
      .affects_no_stage()
      .optional();

  const auto guard = chip.section("guard", &HardwareConfig::guard);
  add_cycles(guard, "latency_cycles", &models::GuardHardware::latency_cycles,
             "Between the memory and the search; masking fits within it.");
  add_cycles(guard, "code_cycles", &models::GuardHardware::code_cycles, "Added by checking a code.")
      .when(only::with_code);
  add_search_keys(chip.section("search", &HardwareConfig::search));
  add_trainer_keys(platform.when(only::without_import));
  add_link_keys(chip);
}

}  // namespace hdsim::study

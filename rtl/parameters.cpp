#include "rtl/parameters.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "faultsim/protection.hpp"

namespace hdsim::rtl {
namespace {

/// In the order of the parameter ENCODER, from 1.
constexpr std::array encoder_kinds{hdc::EncoderKind::Locality, hdc::EncoderKind::Banded,
                                   hdc::EncoderKind::IdLevel, hdc::EncoderKind::Patch};

Parameters encoder_parameters(const models::EncoderConfig& config) {
  const hdc::EncoderConfig& shape = config.encoder.config();
  const models::EncoderSchedule schedule = models::EncoderPlan(config).schedule.value();
  return {{"ENCODER", std::ranges::find(encoder_kinds, shape.kind) - encoder_kinds.begin() + 1},
          {"FEATURES", config.encoder.features()},
          {"FEATURE_BITS", shape.feature_bits},
          {"COLUMNS", shape.kind == hdc::EncoderKind::Patch ? shape.image_columns : 1},
          {"OFFSET_BITS", config.encoder.work().offset_bits},
          {"PLACES", config.encoder.work().walk.value().places},
          {"WINDOW", has_window(shape.kind) ? shape.window : 1},
          {"LEVELS", has_window(shape.kind) ? 2 : shape.levels},
          {"ENCODER_UNITS", schedule.units},
          {"ENCODER_TERMS", schedule.terms},
          {"ENCODER_PIPELINE", config.hardware.pipeline_cycles}};
}

}  // namespace

std::optional<std::string> lack(const models::HardwareConfig& hardware,
                                std::optional<hdc::EncoderKind> encoder, unsigned query_bits) {
  if (encoder && std::ranges::count(encoder_kinds, *encoder) == 0) {
    return fmt::format("the RTL has no {} encoder, only locality, banded, patch and id-level",
                       name_of(*encoder));
  }
  struct Least {
    std::string_view key;
    std::uint64_t value;
    std::uint64_t least;
  };
  for (const auto& [key, value, least] :
       {Least{"encoder.pipeline_cycles", hardware.encoder.pipeline_cycles, encoder ? 3U : 0},
        Least{"search.pipeline_cycles", hardware.search.pipeline_cycles, 2},
        Least{"memory.latency_cycles", hardware.memory.latency_cycles, 1},
        Least{"stream.width_bits", hardware.stream.width_bits, encoder ? query_bits : 0}}) {
    if (value < least) {
      return fmt::format("the RTL needs a platform.{} of at least {}, not {}", key, least, value);
    }
  }
  if (hardware.search.query_bits > query_bits) {
    return "the RTL's search fits its queries, so it needs platform.search.query_bits: auto";
  }
  return std::nullopt;
}

Parameters parameters_of(const models::Blocks& blocks) {
  const models::ModelShape& model = blocks.search.model;
  const models::SramHardware& memory = blocks.memory.hardware;
  const faultsim::Layout layout = model.layout();
  const faultsim::Scheme& scheme = scheme_of(model.protection.scheme);
  Parameters parameters =
      blocks.encoder
          ? encoder_parameters(*blocks.encoder)
          : Parameters{
                {"ENCODER", 0}, {"OFFSET_BITS", 0}, {"ENCODER_UNITS", 1}, {"ENCODER_TERMS", 1}};
  parameters.insert(
      parameters.end(),
      {{"DIMENSIONS", model.dimensions},
       {"QUERY_BITS", model.query_bits},
       {"CLASSES", model.classes},
       {"WORD_BITS", model.word_bits},
       {"MASKING", !scheme.uses_razor                            ? 0
                   : scheme.repair == faultsim::Repair::ZeroWord ? 1
                                                                 : 2},
       {"CODE_WORDS", layout.code_words},
       {"CHECK_BITS", layout.code_check_bits},
       {"COSINE", model.similarity == hdc::Similarity::Cosine},
       {"BIASED", !blocks.search.bias.empty()},
       {"STORED_NORMS", model.protection.norms == faultsim::Norms::Stored},
       {"BANKS", models::SramPlan(blocks.memory).banks.count},
       {"PORTS", memory.ports},
       {"PORT_BITS", memory.port_bits},
       {"ALIGNED", memory.packing == models::Packing::Aligned},
       {"MEMORY_LATENCY", memory.latency_cycles},
       {"GUARD_LATENCY", models::GuardPlan(blocks.guard).latency_cycles},
       {"SEARCH_LANES", std::min(models::SearchPlan(blocks.search).lanes, model.dimensions)},
       {"SEARCH_PIPELINE", blocks.search.hardware.pipeline_cycles},
       {"STREAM_BITS", blocks.search.stream.width_bits},
       {"FIFO_DEPTH", blocks.search.stream.fifo_depth}});
  return parameters;
}

std::size_t norm_bits(const models::ModelShape& model) {
  return models::sum_bits(std::uint64_t{2} * model.word_bits, model.dimensions);
}

}  // namespace hdsim::rtl

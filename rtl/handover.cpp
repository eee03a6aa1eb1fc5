#include "rtl/handover.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/input_error.hpp"
#include "formats/checksum.hpp"
#include "formats/hex_image.hpp"
#include "os/files.hpp"
#include "rtl/images.hpp"
#include "rtl/sources.hpp"
#include "rtl/vectors.hpp"

namespace hdsim::rtl {
namespace {

constexpr std::string_view handover_mark = "// The design and the images that hdsim wrote";
constexpr std::uint64_t handover_format = 1;
constexpr std::array bench_files{"Makefile", "README.md", "bench.sv"};

Files handed_files(const Parameters& parameters) {
  Files files = design_sources(parameters);
  for (const char* name : bench_files) {
    files[name] = shipped_files().at(std::string("bench/") + name);
  }
  return files;
}

std::string seal_of(const std::string& name, const std::string& text) {
  return fmt::format("// {:.12} {}\n", sha256(text), name);
}

void write_table(const std::filesystem::path& file, const Table& table) {
  write_hex_rows(file, table.width, table.rows, [&](std::size_t row, std::size_t first) {
    return static_cast<unsigned>(table.bits.field(row * table.width + first, 4));
  });
}

Parameters write_images(const std::filesystem::path& folder, const Handover& handover) {
  const hdc::Model& model = handover.model;
  const models::ModelShape& shape = handover.blocks.memory.model;
  const faultsim::Layout layout = shape.layout();
  write_hex_words(
      folder / "classes.hex", model.bits, model.words.values().size(),
      [&](std::size_t at) { return hdc::to_code(model.words.values()[at], model.bits); });
  write_hex_words(folder / "stored_norms.hex", norm_bits(shape), layout.classes,
                  [&](std::size_t at) { return hdc::squared_norm(model.words.row(at)); });
  write_hex_words(folder / "bias.hex", handover.blocks.search.dot_bits(), layout.classes,
                  [&](std::size_t at) { return model.bias.empty() ? 0 : model.bias[at]; });

  Table checks(layout.classes * layout.codewords(), std::max(layout.code_check_bits, 1U));
  for (std::size_t index = 0; const std::vector<std::uint8_t>& stored : stored_classes(handover)) {
    checks.bits.copy(index++ * layout.check_bits(), bits_of(stored, layout.stored_bits()),
                     layout.data_bits(), layout.check_bits());
  }
  write_table(folder / "checks.hex", checks);

  EncoderTables tables;
  if (const std::optional<models::EncoderConfig>& encoder = handover.blocks.encoder) {
    const auto contents = encoder->encoder.item_memory();
    tables = lay_out_tables(*encoder, *contents, bits_of(contents->bytes(), contents->entries()));
  }
  write_table(folder / "items.hex", tables.items);
  write_table(folder / "side.hex", tables.side);
  write_table(folder / "offsets.hex", tables.offsets);
  return {{"ITEM_ROWS", tables.items.rows},
          {"SIDE_ROWS", tables.side.rows},
          {"OFFSET_ROWS", tables.offsets.rows}};
}

Parameters write_vectors(const std::filesystem::path& folder, const Handover& handover) {
  const models::ModelShape& shape = handover.blocks.memory.model;
  const std::vector<Vector> vectors = make_vectors(handover);
  const Matrix<Feature>* features = handover.features;
  const std::size_t elements = features != nullptr ? features->columns() : shape.dimensions;
  const unsigned bits = features != nullptr ? handover.blocks.encoder->encoder.config().feature_bits
                                            : shape.query_bits;
  write_hex_words(folder / "samples.hex", bits, vectors.size() * elements, [&](std::size_t at) {
    const std::size_t query = vectors[at / elements].query;
    return hdc::to_code(features != nullptr ? features->row(query)[at % elements]
                                            : handover.queries.row(query)[at % elements],
                        bits);
  });

  const auto score = [&](std::size_t at) {
    return vectors[at / shape.classes].scores[at % shape.classes];
  };
  write_hex_words(folder / "score_dots.hex", handover.blocks.search.dot_bits(),
                  vectors.size() * shape.classes, [&](std::size_t at) { return score(at).dot; });
  write_hex_words(folder / "score_norms.hex", norm_bits(shape), vectors.size() * shape.classes,
                  [&](std::size_t at) { return score(at).norm; });
  write_hex_words(folder / "answers.hex", 40, vectors.size(), [&](std::size_t at) {
    const faultsim::FlipCounts& counts = vectors[at].counts;
    return std::uint64_t{counts.corrected > 0} << 36U | std::uint64_t{counts.raise_alarm()} << 32U |
           hdc::best_class(vectors[at].scores);
  });

  std::vector<UInt128> flips;
  for (std::size_t index = 0; index < vectors.size(); ++index) {
    for (const auto& [class_index, place, is_flagged] : vectors[index].flips) {
      flips.push_back(UInt128{index} << 68U | UInt128{class_index} << 36U | place << 4U |
                      (is_flagged ? 1U : 0U));
    }
  }
  flips.push_back(UInt128{vectors.size()} << 68U);
  write_hex_words(folder / "flips.hex", 100, flips.size(),
                  [&](std::size_t at) { return flips[at]; });
  return {{"VECTORS", vectors.size()},
          {"FLIPS", flips.size()},
          {"ELEMENTS", elements},
          {"ELEMENT_BITS", bits}};
}

}  // namespace

void require_room_for_handover(const std::filesystem::path& folder) {
  const std::string design = read_text(folder / "design.svh");
  if (!design.starts_with(handover_mark)) {
    for (const char* name :
         {"design.svh", "rtl", "classes.hex", bench_files[0], bench_files[1], bench_files[2]}) {
      if (std::filesystem::exists(folder / name)) {
        throw InputError({folder / name}, "the export would overwrite this; choose another folder");
      }
    }
    return;
  }
  for (const auto& [name, text] : handed_files({})) {
    const std::string found = read_text(folder / name);
    if (!found.empty() && found != text && design.find(seal_of(name, found)) == std::string::npos) {
      throw InputError(
          {folder / name},
          "this file was edited, and the export would overwrite it; choose another folder");
    }
  }
}

void write_handover(const std::filesystem::path& folder, const Handover& handover) {
  const Parameters parameters = parameters_of(handover.blocks);
  Files files = handed_files(parameters);
  std::filesystem::create_directories(folder);
  std::string design = fmt::format("{} beside this file.\n", handover_mark);
  const Parameters more{{"FORMAT_VERSION", handover_format},
                        {"INTERLEAVE", handover.blocks.memory.hardware.interleave}};
  for (const Parameters& some :
       {more, parameters, write_images(folder, handover), write_vectors(folder, handover)}) {
    for (const auto& [name, value] : some) {
      design += fmt::format("localparam int {} = {};\n", name, value);
    }
  }
  design += "\n// Another export replaces these files unless they are edited.\n";
  for (const auto& [name, text] : files) {
    design += seal_of(name, text);
  }
  files["design.svh"] = design;
  write_files(folder, files);
}

}  // namespace hdsim::rtl

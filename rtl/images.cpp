#include "rtl/images.hpp"

#include <algorithm>
#include <optional>

#include "faultsim/floorplan.hpp"

namespace hdsim::rtl {

BitString bits_of(std::span<const std::uint8_t> bytes, std::size_t size) {
  BitString bits(size);
  bits.assign(bytes.first(std::min(bytes.size(), bits.bytes().size())));
  bits.trim();
  return bits;
}

EncoderTables lay_out_tables(const models::EncoderConfig& config, const hdc::ItemMemory& contents,
                             const BitString& entries) {
  const hdc::EncoderConfig& shape = config.encoder.config();
  const models::EncoderSchedule schedule = models::EncoderPlan(config).schedule.value();
  const std::size_t units = schedule.units;
  const bool windowed = has_window(shape.kind);
  const std::size_t terms = hdc::most_terms(shape, config.encoder.features());
  const unsigned offset_bits = config.encoder.work().offset_bits;
  const std::size_t side_rows = windowed ? 1 : shape.levels;
  EncoderTables tables{{schedule.groups * schedule.chunks, units * schedule.terms},
                       {schedule.groups * side_rows, units}};
  if (offset_bits > 0) {
    tables.offsets = {schedule.groups, units * offset_bits};
  }

  for (std::size_t dimension = 0; dimension < config.encoder.dimensions(); ++dimension) {
    const std::size_t place = schedule.lead * units + contents.place_of(dimension);
    const auto sign = [&](std::size_t term) {
      return entries.field(contents.entry_of(dimension, term), 1);
    };
    for (std::size_t term = 0; term < terms; ++term) {
      // Locality's sum is whole when the last sign of its window comes.
      const std::size_t row = place / units * schedule.chunks + term / schedule.terms;
      const std::size_t bit =
          shape.kind == hdc::EncoderKind::Locality
              ? place + term + 1 - terms
              : (row * units + place % units) * schedule.terms + term % schedule.terms;
      tables.items.bits.set_field(bit, 1, sign(term));
    }
    if (offset_bits > 0) {
      tables.offsets.bits.copy(place * offset_bits, entries, contents.offset_of(dimension),
                               offset_bits);
    }
    for (std::size_t level = 0; level < side_rows; ++level) {
      tables.side.bits.set_field((place / units * side_rows + level) * units + place % units, 1,
                                 windowed ? 1 : sign(terms + level));
    }
  }
  return tables;
}

BitString bias_bits(const models::SearchConfig& config) {
  const std::size_t width = config.dot_bits();
  BitString bits(config.model.classes * width);
  for (std::size_t bit = 0; bit < config.bias.size() * width; ++bit) {
    bits.set_field(bit, 1,
                   static_cast<std::uint64_t>(config.bias[bit / width] >> (bit % width)) & 1U);
  }
  return bits;
}

ClassRows::ClassRows(const models::SramConfig& config) {
  faultsim::Layout layout = config.model.layout();
  layout.classes = 1;
  const faultsim::Floorplan rows(
      layout,
      {.count = 1, .row_bits = config.hardware.port_bits, .packing = config.hardware.packing});
  size_ = rows.places();
  stored_ = BitString(layout.stored_bits());
  for (std::size_t place = 0; place < size_; ++place) {
    const std::optional<faultsim::Cell> cell = rows.cell_at(place);
    if (cell && !runs_.empty() && runs_.back().cell + runs_.back().length == *cell &&
        runs_.back().place + runs_.back().length == place) {
      ++runs_.back().length;
    } else if (cell) {
      runs_.push_back({*cell, place, 1});
    }
  }
}

void ClassRows::lay_out(std::span<const std::uint8_t> stored, BitString& rows) {
  if (stored.empty()) {
    rows.clear();
    return;
  }
  stored_.assign(stored);
  for (const Run& run : runs_) {
    rows.copy(run.place, stored_, run.cell, run.length);
  }
}

}  // namespace hdsim::rtl

#include "rtl/vectors.hpp"

#include <algorithm>
#include <functional>

#include "faultsim/fault_source.hpp"
#include "faultsim/guard.hpp"
#include "rtl/images.hpp"

namespace hdsim::rtl {
namespace {

// These keep the files small, and the bench quick.
constexpr std::size_t most_queries = 32;
constexpr std::size_t most_flips = 200'000;

std::vector<Vector> read_under(const Handover& handover, const faultsim::FaultConfig& faults) {
  const models::SramConfig& memory = handover.blocks.memory;
  const models::SramPlan plan(memory);
  const std::vector<std::vector<std::uint8_t>> classes = stored_classes(handover);
  faultsim::FaultSource source(plan.layout, faults, memory.seed, plan.banks);
  faultsim::Guard guard(plan.layout, memory.model.protection, memory.seed);
  ClassRows rows(memory);
  BitString wrong(rows.size());
  BitString flagged(rows.size());

  std::vector<Vector> vectors;
  for (std::size_t flips = 0;
       vectors.size() < std::min(most_queries, handover.queries.rows()) && flips < most_flips;
       flips += vectors.back().flips.size()) {
    Vector& vector = vectors.emplace_back(Vector{vectors.size()});
    for (std::size_t index = 0; index < classes.size(); ++index) {
      const faultsim::ClassRead read{handover.trial, vector.query, index};
      std::vector<std::uint8_t> bits = classes[index];
      const std::span<const std::uint8_t> flipped = source.flips(read, bits);
      std::ranges::transform(bits, flipped, bits.begin(), std::bit_xor<std::uint8_t>());
      const BitString* stuck = source.stuck(read.trial, index);
      const faultsim::Recovered recovered =
          guard.recover(read, bits, flipped, stuck != nullptr ? stuck->bytes() : flipped.first(0));
      vector.counts += recovered.flips;
      hdc::Score& score = vector.scores.emplace_back(
          hdc::score_packed(handover.queries.row(vector.query), recovered.words,
                            plan.layout.word_bits, recovered.dropped));
      if (!memory.model.has_norms()) {
        score.norm = memory.model.dimensions;
      } else if (memory.model.stores_norms()) {
        score.norm = hdc::squared_norm(handover.model.words.row(index));
      }
      rows.lay_out(flipped, wrong);
      rows.lay_out(recovered.flags, flagged);
      wrong.for_each_set([&](std::size_t place) {
        vector.flips.push_back({index, place, flagged.test(place)});
      });
    }
    hdc::add_bias(handover.model.bias, vector.scores);
  }
  return vectors;
}

}  // namespace

std::vector<std::vector<std::uint8_t>> stored_classes(const Handover& handover) {
  const models::ModelShape& shape = handover.blocks.memory.model;
  const faultsim::Guard guard(shape.layout(), shape.protection, 0);
  std::vector<std::uint8_t> packed(shape.class_bytes());
  std::vector<std::vector<std::uint8_t>> classes;
  for (std::size_t index = 0; index < shape.classes; ++index) {
    hdc::pack_words(handover.model.words.row(index), shape.word_bits, packed);
    classes.push_back(guard.encode(packed));
  }
  return classes;
}

std::vector<Vector> make_vectors(const Handover& handover) {
  std::vector<Vector> faulty = read_under(handover, handover.faults);
  if (std::ranges::all_of(faulty, [](const Vector& vector) { return vector.flips.empty(); })) {
    faultsim::FaultConfig stand_in;
    stand_in.ber =
        std::min(0.02, 4000 / static_cast<double>(handover.blocks.memory.model.layout().cells()));
    faulty = read_under(handover, stand_in);
  }
  std::vector<Vector> vectors = read_under(handover, {});
  vectors.insert(vectors.end(), faulty.begin(), faulty.end());
  return vectors;
}

}  // namespace hdsim::rtl

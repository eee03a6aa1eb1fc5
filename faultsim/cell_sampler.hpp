#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "faultsim/bit_string.hpp"
#include "faultsim/lane_stream.hpp"
#include "faultsim/layout.hpp"
#include "faultsim/weakness.hpp"

namespace hdsim::faultsim {

/// Picks each cell of a memory independently, afresh for every trial and query.
///
/// A high rate is split in two. Some whole 256ths are drawn as a mask, a class at a time. The rest,
/// or all of a low rate, is drawn as the gaps between picks, at a cost that
/// follows their number. A cell is picked if either part picks it, so no rate is rounded. Uneven
/// banks use gaps alone.
class CellSampler {
 public:
  /// `purpose` names the random stream and must outlive the sampler.
  CellSampler(const Layout& layout, double rate, const Weakness& weakness, std::uint64_t seed,
              std::string_view purpose);

  /// Whether picks are few enough to be worked on one by one.
  [[nodiscard]] bool sparse() const { return is_sparse_; }
  /// If so, those of a query in rising order, valid until another query is asked for.
  [[nodiscard]] std::span<const Cell> gap_cells(std::uint64_t trial, std::uint64_t query);
  /// Those of one class.
  [[nodiscard]] std::span<const Cell> gap_cells(const ClassRead& read);
  /// All the picks in one class.
  void draw(const ClassRead& read, BitString& picked);

 private:
  /// Draws gaps into `cells_`, over the first `end` cells if they are even. Returns their number.
  std::size_t draw_gaps(const RandomStream& key, Cell end);
  void draw_batch(std::uint64_t trial, std::uint64_t batch);
  /// Turns the picks from places in the banks into cells, and returns how many are left.
  [[nodiscard]] std::size_t gather_from_banks(std::size_t picks);
  void start_group(const ClassRead& read);
  void draw_next_class(BitString& picked);

  Cell class_cells_;
  Cell memory_cells_;
  Weakness weakness_;
  std::uint64_t seed_;
  std::string_view purpose_;
  bool is_sparse_;
  unsigned mask_steps_;
  double gap_hazard_ = 0;
  // Seeding costs as much as many picks, so queries with few share a stream if it is sparse, and
  // else short classes do.
  int batch_bits_ = 0;
  std::size_t group_classes_;

  std::optional<std::uint64_t> trial_;
  std::uint64_t batch_ = 0;
  std::vector<Region> regions_;
  std::vector<Cell> cells_;          // Only ever grows.
  std::vector<std::size_t> starts_;  // Of each query of the batch in `cells_`, and their end.
  std::optional<LaneStream> masks_;
  ClassRead next_read_;
  std::span<const Cell> unread_gaps_;  // Of the group, from the next read on.
  BitString gathered_;                 // With uneven banks, a bit a cell.
};

}  // namespace hdsim::faultsim

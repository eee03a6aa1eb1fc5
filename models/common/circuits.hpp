#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "models/common/plan_builder.hpp"

// What the modules of rtl/ that several blocks share are made of, and do.
namespace hdsim::models {

/// The bits that tell so many values apart.
[[nodiscard]] std::uint64_t index_bits(std::uint64_t values);

/// The most codewords that a step of so many lanes touches.
[[nodiscard]] std::uint64_t codeword_slots(const faultsim::Layout& layout, std::uint64_t lanes);

/// Flip-flops that take every edge of the clock.
void add_flags(PlanBuilder& plan, std::uint64_t count);

/// A register behind a clock gate of its own.
void add_register(PlanBuilder& plan, const std::string& name, std::uint64_t bits,
                  std::uint64_t loads, double activity = 1);

struct Counter {
  std::uint64_t limit;
  std::uint64_t advances;
};

/// With the logic that decodes them.
void add_counters(PlanBuilder& plan, std::initializer_list<Counter> counters);

/// Picks `part_bits` that start at any of so many `places`, `grain` bits apart.
struct Selector {
  std::uint64_t part_bits;
  std::uint64_t grain;
  std::uint64_t places;
  std::uint64_t stride = 1;  ///< By which its index moves over bits that stay.
  double activity = 1;
  std::uint64_t distinct_bits = UINT64_MAX;  ///< Of a whole that repeats. No level has more.
  std::uint64_t strips = 1;                  ///< If only so many strips of the part are used,
  std::uint64_t strip_bits = part_bits;      ///< of this length.
};

Path add_selector(PlanBuilder& plan, const std::string& name, const Selector& selector,
                  std::uint64_t steps);

/// A stage's FIFO, which is returned, and the registers of the record that it works on.
Ram add_stage(PlanBuilder& plan, const std::string& name, const StreamConfig& stream,
              std::uint64_t record_bits, Supply supply = Supply::Logic);

/// That of the counters and the handshakes, which every stage has. Its signals fan out as widely as
/// a selector's.
inline constexpr Path control_path{.selects = 7.5};

/// An adder that looks ahead, or a comparator.
[[nodiscard]] Path lookahead_path(std::uint64_t bits);
/// So many signed adders in a row, of which the last has `bits`. Narrow ones ripple, all at once.
[[nodiscard]] Path adders_path(std::uint64_t adders, std::uint64_t bits);
[[nodiscard]] Path multiplier_path(std::uint64_t bits, std::uint64_t other_bits);

/// Numbers on their way from one register to the next.
struct Terms {
  std::uint64_t count;
  std::uint64_t bits;
  double activity = 1;
  double depth = 0;
  Path path{};
  /// Above 1 if the operands that made them came one after another, and so set them switching
  /// again.
  double waves = 1;
};

/// So many `trees`, each with `registers` spread over its levels. Gives the sum, and notes the
/// paths that end at those registers.
Terms add_trees(PlanBuilder& plan, const std::string& name, Terms terms, std::uint64_t trees,
                std::uint64_t registers, std::uint64_t steps, std::vector<Path>& paths);

}  // namespace hdsim::models

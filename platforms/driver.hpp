#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "hdc/words.hpp"
#include "platforms/board.hpp"

/// The routines of the host's program that inference and training share.
namespace hdsim::platforms {

/// Puts a sample in the board's memory, packed as the design's encoder takes it.
void place_sample(Board& board, const Design& design, std::span<const Feature> sample,
                  std::uint64_t address);

void load_model(Board& board, const hdc::Model& model);
[[nodiscard]] hdc::Model save_model(Board& board, const models::ClassifierConfig& classifier);
/// Clears the upsets of each lowered site: through the code where that corrects, else by loading
/// the site again.
void scrub(Board& board, const models::ClassifierConfig& classifier, const hdc::Model& model);

/// Queries for the accelerator to predict.
struct Queries {
  Request request;  ///< Its command, options, count and batch.
  std::uint64_t record_bytes = 0;
  std::function<void(std::uint64_t query, std::uint64_t address)> place;
};

struct Answers {
  std::vector<Label> predictions;
  std::vector<double> latencies_s;
  Rest rest{};
};

/// Feeds the queries as the design's workload says, in as many commands as the memory needs.
[[nodiscard]] Answers predict(Board& board, const Design& design, const Queries& queries);

/// Throws `InputError` if the queries would take longer to arrive than SystemC can count.
void require_countable_time(const Workload& workload, std::uint64_t queries);

/// The window of `options`, lengthened where the design takes longer to settle.
[[nodiscard]] std::optional<std::size_t> window_for(const Design& design,
                                                    const RunOptions& options);

/// The totals of a stream of like samples, and how many of them were simulated if not all.
struct Scaled {
  Totals totals;
  std::uint64_t window = 0;
};

/// Measures `run(samples)` or, if that is longer, `run(window)` and `run(window / 2)`. Those two
/// fill and drain the pipeline alike, so their difference is the steady state, which is scaled.
[[nodiscard]] Scaled measure_stream(Board& board, std::uint64_t samples,
                                    std::optional<std::size_t> window,
                                    const std::function<void(std::uint64_t samples)>& run);

}  // namespace hdsim::platforms

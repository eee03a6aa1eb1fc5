#include "models/encoder/encoder_logic.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "models/common/circuits.hpp"

namespace hdsim::models {
namespace {

/// A sign and a feature do not come at once, and a carry runs through the negative.
constexpr double product_depth = 0.5;
constexpr Path product_path{.gates = 4};

class EncoderLogic {
 public:
  EncoderLogic(PlanBuilder& plan, const EncoderConfig& config, const EncoderSchedule& schedule)
      : plan_(plan),
        config_(config),
        encoder_(config.encoder),
        schedule_(schedule),
        work_(encoder_.work()),
        walk_(work_.walk.value()) {}

  std::vector<Path> add() {
    if (work_.term_bits == 0) {
      add_counting_lanes();
    } else {
      walk_.run > 0 ? add_patch() : add_window();
      add_sums(walk_.lanes_a_term > 1 ? add_running_sums() : add_windows_trees());
    }
    add_elements();
    add_packer();
    add_counters(plan_, {{schedule_.chunks + schedule_.pieces - 1, schedule_.cycles()},
                         {schedule_.groups, schedule_.groups},
                         {reads_, reads_},
                         {encoder_.features(), walk_.run > 0 ? walk_.places / walk_.run : reads_},
                         {schedule_.pieces, pieces_}});
    add_flags(plan_, 8);
    return paths_;
  }

 private:
  [[nodiscard]] bool is_pruned() const { return encoder_.dimensions() < walk_.places; }

  void add_window() {
    const std::uint64_t bits = work_.term_bits * in_view_;
    const std::uint64_t stride =
        (schedule_.chunks > 1 ? schedule_.terms : schedule_.units) % encoder_.features();
    paths_.push_back(add_selector(plan_, "feature_select",
                                  {bits, work_.term_bits, encoder_.features(), stride, 1,
                                   work_.term_bits * encoder_.features()},
                                  reads_));
    add_register(plan_, "feature_register", bits, reads_);
  }

  /// One selector finds a corner's square, and another each chunk of it.
  void add_patch() {
    const std::uint64_t bits = work_.term_bits;
    const std::uint64_t side = encoder_.config().window;
    const std::uint64_t columns = encoder_.config().image_columns;
    const std::uint64_t span = (side - 1) * columns + side;
    const std::uint64_t corners = walk_.places / walk_.run;
    const Path to_square = add_selector(plan_, "feature_select",
                                        {.part_bits = bits * span,
                                         .grain = bits,
                                         .places = encoder_.features() - span + 1,
                                         .strips = side,
                                         .strip_bits = bits * side},
                                        corners);
    const Path to_chunk = add_selector(
        plan_, "feature_select", {bits * in_view_, bits * in_view_, schedule_.chunks}, reads_);
    paths_.push_back(to_square + to_chunk);
    add_register(
        plan_, "feature_register", bits * in_view_, reads_,
        schedule_.chunks > 1 ? 1 : static_cast<double>(corners) / static_cast<double>(reads_));
    add_counters(plan_,
                 {{walk_.run / schedule_.units, schedule_.groups}, {columns - side + 1, corners}});
  }

  /// Locality: each unit's difference, and then Brent and Kung's network over them.
  Terms add_running_sums() {
    const std::uint64_t units = schedule_.units;
    const std::uint64_t history_bits = (walk_.lead + 1) * product_bits_ + work_.sum_bits;
    plan_.add_each("negate", actions::negate(work_.term_bits), units, reads_);
    plan_.add_each("add", actions::add(product_bits_ + 1).after(product_depth), units, reads_);
    plan_.add_each("mask", actions::mask(1), history_bits, reads_);
    add_register(plan_, "history_register", history_bits, reads_);

    std::vector<std::uint64_t> depths(units, 1);
    std::uint64_t adders = 0;
    double depth_sum = 0;
    const auto add_to = [&](std::uint64_t unit, std::uint64_t other_depth) {
      // The later input sets the path, and both bring their glitches.
      const auto [early, late] = std::minmax({depths[unit], other_depth});
      depth_sum += product_depth + static_cast<double>(early + 3 * late) / 4;
      depths[unit] = late + 1;
      ++adders;
    };
    add_to(0, 0);
    for (std::uint64_t span = 1; span < units; span *= 2) {
      for (std::uint64_t unit = 2 * span - 1; unit < units; unit += 2 * span) {
        add_to(unit, depths[unit - span]);
      }
    }
    for (std::uint64_t span = std::bit_ceil(units); span > 0; span /= 2) {
      for (std::uint64_t unit = 3 * span - 1; unit < units; unit += 2 * span) {
        add_to(unit, depths[unit - span]);
      }
    }
    plan_.add_each("add",
                   actions::add(work_.sum_bits).after(depth_sum / static_cast<double>(adders)),
                   adders, reads_);
    return {.count = 1,
            .bits = work_.sum_bits,
            .path = product_path + adders_path(std::ranges::max(depths), work_.sum_bits)};
  }

  /// Banded and patch: the units share each feature's negative. One that is not kept sees zeros.
  Terms add_windows_trees() {
    const std::uint64_t terms = schedule_.units * schedule_.terms;
    const double dropped =
        1 - static_cast<double>(encoder_.dimensions()) / static_cast<double>(walk_.places);
    const double activity = 1 - (schedule_.chunks > 1 ? dropped : dropped * dropped);
    plan_.add_each("negate", actions::gate(work_.term_bits), in_view_, reads_);
    plan_.add_each("sign_select", actions::select(work_.term_bits, 2), terms, reads_);
    if (is_pruned()) {
      plan_.add_each("mask", actions::mask(1).after(product_depth), terms * product_bits_, reads_);
    }
    return add_trees(plan_, "",
                     {schedule_.terms, product_bits_, activity, 2 * product_depth, product_path},
                     schedule_.units, 0, reads_, paths_);
  }

  /// Of a sum that is whole at once, only the sign is held.
  void add_sums(Terms sum) {
    const std::uint64_t width = work_.accumulator_bits();
    const std::uint64_t bits = schedule_.units * (schedule_.chunks > 1 ? width : 1);
    if (schedule_.chunks > 1) {
      plan_.add_each("mask", work_.offset_bits > 0 ? actions::select(1, 2) : actions::mask(1), bits,
                     reads_);
    }
    if (schedule_.chunks > 1 || work_.offset_bits > 0) {
      // Where only its sign is wanted, a sum is a comparison.
      const Action adder = schedule_.chunks > 1 ? actions::add(width) : actions::compare(width);
      plan_.add_each("add", adder.switching(sum.activity).after(sum.depth), schedule_.units,
                     reads_);
      sum.path = sum.path + Path{.carries = 1, .sums = 1};
    }
    add_register(plan_, "sum_register", bits, reads_, sum.activity);
    paths_.push_back(sum.path);
  }

  /// ID-level: a unit counts agreements, so on average one of its bits changes in a step.
  void add_counting_lanes() {
    const std::uint64_t feature_bits = encoder_.config().feature_bits;
    const std::uint64_t bits = work_.accumulator_bits();
    const double activity = 2 / static_cast<double>(bits);
    add_selector(plan_, "feature_select", {feature_bits, feature_bits, encoder_.features()},
                 reads_);
    plan_.add_each("level", actions::multiply(feature_bits, index_bits(encoder_.config().levels)),
                   1, reads_);
    plan_.add_each("xor", actions::gate(1), schedule_.units, reads_);
    plan_.add_each("count", actions::gate(bits).switching(2 * activity), schedule_.units, reads_);
    plan_.add("mask", actions::mask(1), 0, schedule_.units * bits / 2);
    if (work_.offset_bits > 0) {
      plan_.add_each("add", actions::add(bits), schedule_.units, schedule_.groups);
    }
    add_register(plan_, "sum_register", schedule_.units * bits, reads_, activity);
    // What turns the counts into elements follows them all the while.
    const bool is_binary = encoder_.bits() == 1;
    const std::uint64_t seen_bits = piece_ * (is_binary ? 1 : bits);
    add_selector(plan_, "piece_select", {seen_bits, seen_bits, schedule_.pieces}, pieces_);
    if (!is_binary && encoder_.bits() < bits) {
      plan_.add_each("saturate", actions::gate(1).switching(activity), seen_bits, reads_);
    }
  }

  void add_elements() {
    if (work_.term_bits > 0) {
      add_selector(plan_, "piece_select", {piece_, piece_, schedule_.pieces}, pieces_);
    }
    if (is_pruned()) {
      // Each level of the compactor shifts half of the bits, by as many stages as its number.
      const std::uint64_t levels = index_bits(piece_);
      const std::uint64_t stages = levels * (levels + 1) / 2;
      add_register(plan_, "kept_register", schedule_.units, reads_);
      plan_.add_each("compact", actions::select(1, 2), piece_ * stages / 2, pieces_);
      plan_.add_each("count_kept", actions::add(2), piece_ - 1, pieces_);
      paths_.push_back({.selects = static_cast<double>(stages)});
    } else {
      add_counters(plan_, {{encoder_.dimensions() + 1, pieces_}});
      plan_.add_each("mask", actions::mask(1), 2 * piece_bits_, pieces_);
      // Pieces of two lengths are counted off with one more adder.
      paths_.push_back(control_path + Path{.selects = schedule_.units % piece_ == 0 ? 0.0 : 1.5});
    }
    for (std::uint64_t stage = 3; stage < config_.hardware.pipeline_cycles; ++stage) {
      add_register(plan_, "output_register", piece_bits_ + index_bits(piece_bits_ / grain_ + 1) + 1,
                   pieces_);
    }
  }

  /// A piece passes each level of a shifter, and then the gates of its place in the beat.
  void add_packer() {
    constexpr std::uint64_t gates_a_place = 3;
    const std::uint64_t width = config_.stream.width_bits;
    const std::uint64_t levels = index_bits(width / grain_ + 1);
    plan_.add("pack", actions::select(1, 2), piece_bits_ * (levels + gates_a_place) * pieces_,
              (piece_bits_ - grain_) * levels + gates_a_place * width);
    add_register(plan_, "beat_register", width, pieces_ + 1,
                 std::min(1.0, static_cast<double>(2 * piece_bits_) / static_cast<double>(width)));
    add_counters(plan_, {{width / grain_ + 1, pieces_}});
  }

  PlanBuilder& plan_;
  const EncoderConfig& config_;
  const hdc::Encoder& encoder_;
  const EncoderSchedule& schedule_;
  hdc::EncoderWork work_;
  hdc::Walk walk_;
  std::uint64_t product_bits_ = work_.term_bits + 1;
  std::uint64_t in_view_ = walk_.run > 0 ? schedule_.terms
                                         : std::min(schedule_.units + schedule_.terms - 1,
                                                    encoder_.features());
  std::uint64_t reads_ = schedule_.groups * schedule_.chunks;
  std::uint64_t pieces_ = (schedule_.groups - schedule_.lead) * schedule_.pieces;
  std::uint64_t piece_ =
      std::clamp<std::uint64_t>(config_.stream.width_bits / encoder_.bits(), 1, schedule_.units);
  std::uint64_t piece_bits_ = piece_ * encoder_.bits();
  std::uint64_t grain_ = is_pruned() ? 1
                                     : std::gcd(std::gcd(piece_, schedule_.units) * encoder_.bits(),
                                                config_.stream.width_bits);
  std::vector<Path> paths_{control_path};
};

}  // namespace

std::vector<Path> add_encoder_logic(PlanBuilder& plan, const EncoderConfig& config,
                                    const EncoderSchedule& schedule) {
  return EncoderLogic(plan, config, schedule).add();
}

}  // namespace hdsim::models

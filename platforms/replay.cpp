#include "platforms/replay.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/integers.hpp"

namespace hdsim::platforms {
namespace {

constexpr std::size_t shortest_stretch = 64;
constexpr std::size_t fewest_stretches = 16;

/// What makes one stretch cost more than another.
struct Effort {
  double corrections = 0;
  double refreshed_classes = 0;

  Effort& add(const Effort& other, double weight) {
    corrections += weight * other.corrections;
    refreshed_classes += weight * other.refreshed_classes;
    return *this;
  }
  [[nodiscard]] double size() const { return std::hypot(corrections, refreshed_classes); }
};

/// Consecutive batches of one epoch.
struct Stretch {
  std::size_t first = 0;
  std::size_t samples = 0;
  std::span<const hdc::Correction> corrections;
  Effort effort{};

  void append_to(std::vector<models::Trailer>& verdicts) const {
    const std::size_t start = verdicts.size();
    verdicts.resize(start + samples);
    for (const hdc::Correction& correction : corrections) {
      verdicts[start + correction.position - first] = {
          static_cast<std::uint16_t>(correction.added),
          static_cast<std::uint16_t>(correction.subtracted)};
    }
  }
};

Stretch stretch_of(const hdc::EpochLog& epoch, std::size_t first, std::size_t samples,
                   std::size_t batch) {
  const auto from = [&epoch](std::size_t position) {
    return std::ranges::lower_bound(epoch.corrections, position, {}, &hdc::Correction::position);
  };
  Stretch stretch{first, samples, {from(first), from(first + samples)}};
  std::set<std::pair<std::size_t, Label>> refreshed;
  for (const hdc::Correction& correction : stretch.corrections) {
    refreshed.emplace(correction.position / batch, correction.added);
    refreshed.emplace(correction.position / batch, correction.subtracted);
  }
  stretch.effort = {static_cast<double>(stretch.corrections.size()),
                    static_cast<double>(refreshed.size())};
  return stretch;
}

/// Takes `count` evenly spaced stretches, then swaps some until their efforts add up to `target`.
std::vector<const Stretch*> balanced_sample(const std::vector<Stretch>& stretches,
                                            std::size_t count, const Effort& target) {
  std::vector<const Stretch*> chosen;
  Effort excess = Effort{}.add(target, -1);
  for (std::size_t index = 0; index < count; ++index) {
    chosen.push_back(&stretches[(2 * index + 1) * stretches.size() / (2 * count)]);
    excess.add(chosen.back()->effort, 1);
  }
  for (const Stretch*& slot : chosen) {
    excess.add(slot->effort, -1);
    const auto miss = [&excess](const Stretch& stretch) {
      return Effort(excess).add(stretch.effort, 1).size();
    };
    for (const Stretch& candidate : stretches) {
      slot = miss(candidate) < miss(*slot) ? &candidate : slot;
    }
    excess.add(slot->effort, 1);
  }
  return chosen;
}

}  // namespace

std::vector<models::Trailer> verdicts_of(const hdc::EpochLog& epoch) {
  std::vector<models::Trailer> verdicts;
  Stretch{0, epoch.samples, epoch.corrections}.append_to(verdicts);
  return verdicts;
}

std::vector<Replay> plan_replays(std::span<const hdc::EpochLog> epochs, std::size_t batch,
                                 std::size_t window) {
  const std::size_t length = ceil_div(shortest_stretch, batch) * batch;
  const std::size_t wanted = std::max(fewest_stretches, window / length);
  std::vector<Stretch> bodies;
  std::vector<Stretch> tails;
  Effort effort;
  for (const hdc::EpochLog& epoch : epochs) {
    for (std::size_t first = 0; first < epoch.samples; first += length) {
      std::vector<Stretch>& kind = first + length < epoch.samples ? bodies : tails;
      kind.push_back(stretch_of(epoch, first, std::min(length, epoch.samples - first), batch));
      effort.add(kind.back().effort, 1);
    }
  }

  std::vector<Replay> replays;
  if (bodies.size() <= 2 * wanted) {
    for (const hdc::EpochLog& epoch : epochs) {
      replays.push_back({verdicts_of(epoch)});
    }
    return replays;
  }

  const auto epoch_count = static_cast<double>(epochs.size());
  const double scale = static_cast<double>(bodies.size()) / static_cast<double>(wanted);
  std::ranges::stable_sort(tails, {}, [](const Stretch& tail) { return tail.effort.size(); });
  const Stretch& tail = tails[tails.size() / 2];
  const Effort target = Effort{}.add(effort.add(tail.effort, -epoch_count), 1 / scale);

  const std::vector<const Stretch*> chosen = balanced_sample(bodies, wanted, target);
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    if (index % (bodies.size() / epochs.size()) == 0) {
      replays.push_back({{}, scale});
    }
    chosen[index]->append_to(replays.back().verdicts);
  }
  // Those count too many tails or too few, which the tail alone makes up for.
  replays.push_back({{}, epoch_count - scale * static_cast<double>(replays.size())});
  for (Replay& replay : replays) {
    tail.append_to(replay.verdicts);
  }
  return replays;
}

}  // namespace hdsim::platforms

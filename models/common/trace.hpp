#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

#include "core/named.hpp"

namespace hdsim::models {

/// What a module that is not idle does with its time.
enum class State {
  Busy,
  Starved,  ///< Waiting for input.
  Blocked,  ///< Waiting for room for its output.
};

constexpr auto names(State) { return in_order<State>("busy", "starved", "blocked"); }

/// Records the states of modules over a bounded window. It is written out after the simulation,
/// because modules that run ahead of the kernel report out of order, which `sc_trace` cannot take.
class Trace {
 public:
  /// The window ends at the latest time up to which every track has at most `spans_per_track`.
  explicit Trace(std::size_t spans_per_track) : spans_per_track_(spans_per_track) {}

  /// `name` is an identifier: both formats take it as it is.
  [[nodiscard]] std::size_t add_track(std::string name);
  /// A track's spans must come in order of time, and not overlap.
  void record(std::size_t track, State state, std::uint64_t from_ps, std::uint64_t to_ps);

  /// A value change dump for GTKWave, with a wire for each state of each track.
  void write_vcd(std::ostream& out) const;
  /// Chrome's trace event format, for Perfetto, in whole nanoseconds.
  void write_chrome_json(std::ostream& out) const;

 private:
  struct Span {
    State state;
    std::uint64_t from_ps;
    std::uint64_t to_ps;
  };
  struct Track {
    std::string name;
    std::vector<Span> spans;
  };

  /// The track's spans, cut off at the end of the window.
  [[nodiscard]] std::vector<Span> visible(const Track& track) const;

  std::size_t spans_per_track_;
  std::uint64_t end_ps_ = UINT64_MAX;
  std::vector<Track> tracks_;
};

}  // namespace hdsim::models

#include "models/common/trace.hpp"

#include <algorithm>
#include <ostream>
#include <tuple>
#include <utility>

#include <fmt/format.h>

namespace hdsim::models {

namespace {

/// Perfetto rounds a start and a length apart, and would make neighbours overlap.
std::uint64_t nearest_ns(std::uint64_t ps) { return (ps + 500) / 1000; }

std::string as_microseconds(std::uint64_t ns) {
  return fmt::format("{}.{:03}", ns / 1000, ns % 1000);
}

std::string vcd_identifier(std::size_t track, State state) {
  return fmt::format("w{}_{}", track, static_cast<int>(state));
}

}  // namespace

std::size_t Trace::add_track(std::string name) {
  tracks_.push_back({std::move(name), {}});
  return tracks_.size() - 1;
}

void Trace::record(std::size_t track, State state, std::uint64_t from_ps, std::uint64_t to_ps) {
  std::vector<Span>& spans = tracks_[track].spans;
  if (spans.size() == spans_per_track_) {
    end_ps_ = std::min(end_ps_, from_ps);
  } else if (from_ps < end_ps_) {
    spans.push_back({state, from_ps, to_ps});
  }
}

std::vector<Trace::Span> Trace::visible(const Track& track) const {
  std::vector<Span> spans;
  for (const Span& span : track.spans) {
    if (span.from_ps < end_ps_) {
      spans.push_back({span.state, span.from_ps, std::min(span.to_ps, end_ps_)});
    }
  }
  return spans;
}

void Trace::write_vcd(std::ostream& out) const {
  using Change = std::tuple<std::uint64_t, int, std::string>;  // Time, level, wire.
  std::vector<Change> changes;
  std::string initial_values;
  out << "$timescale 1 ps $end\n";
  for (std::size_t track = 0; track < tracks_.size(); ++track) {
    out << "$scope module " << tracks_[track].name << " $end\n";
    for (const auto& [state, name] : names(State{})) {
      out << "$var wire 1 " << vcd_identifier(track, state) << ' ' << name << " $end\n";
      initial_values += fmt::format("0{}\n", vcd_identifier(track, state));
    }
    out << "$upscope $end\n";

    for (const Span& span : visible(tracks_[track])) {
      const std::string wire = vcd_identifier(track, span.state);
      if (!changes.empty() && changes.back() == Change{span.from_ps, 0, wire}) {
        changes.pop_back();  // The state goes on, so its wire stays high.
      } else {
        changes.emplace_back(span.from_ps, 1, wire);
      }
      changes.emplace_back(span.to_ps, 0, wire);
    }
  }
  out << "$enddefinitions $end\n#0\n$dumpvars\n" << initial_values << "$end\n";

  std::ranges::sort(changes);
  std::uint64_t now_ps = 0;
  for (const auto& [time_ps, level, wire] : changes) {
    if (time_ps != now_ps) {
      now_ps = time_ps;
      out << '#' << now_ps << '\n';
    }
    out << level << wire << '\n';
  }
}

void Trace::write_chrome_json(std::ostream& out) const {
  out << R"({"displayTimeUnit":"ns","traceEvents":[)";
  for (std::size_t track = 0; track < tracks_.size(); ++track) {
    const std::size_t thread = track + 1;
    out << fmt::format(
        R"({}{{"ph":"M","pid":1,"tid":{},"name":"thread_name","args":{{"name":"{}"}}}})",
        track == 0 ? "\n" : ",\n", thread, tracks_[track].name);
    for (const Span& span : visible(tracks_[track])) {
      out << ",\n"
          << fmt::format(R"({{"ph":"X","pid":1,"tid":{},"name":"{}","ts":{},"dur":{}}})", thread,
                         name_of(span.state), as_microseconds(nearest_ns(span.from_ps)),
                         as_microseconds(nearest_ns(span.to_ps) - nearest_ns(span.from_ps)));
    }
  }
  out << "\n]}\n";
}

}  // namespace hdsim::models

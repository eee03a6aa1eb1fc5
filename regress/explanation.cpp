#include "regress/explanation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/display.hpp"

namespace hdsim::regress {
namespace {

std::string in_units(std::string_view figure, const Cell& cell, int digits) {
  const std::optional<double> number = to_number(cell);
  if (!number) {
    return cell == Cell() ? "none" : cell_text(cell);
  }
  for (const auto& [ending, unit] : {std::pair{"_s", "s"}, {"_j", "J"}, {"_hz", "Hz"}}) {
    if (figure.ends_with(ending)) {
      return with_si_prefix(*number, unit, digits);
    }
  }
  return figure.ends_with("_m2") ? fmt::format("{:.{}g} mm2", *number * 1e6, digits)
                                 : cell_text(cell);
}

double size_of(const Change& change) {
  return std::abs(to_number(change.now).value_or(0) - to_number(change.before).value_or(0));
}

/// Moves the largest few of the changes that are wanted to the main lines. Says whether there were
/// any.
template <typename IsWanted>
bool take(std::vector<Change>& changes, Explanation& explanation, const IsWanted& is_wanted) {
  constexpr std::size_t most = 3;
  std::size_t taken = 0;
  for (; taken < most; ++taken) {
    const auto change = std::ranges::find_if(changes, is_wanted, &Change::figure);
    if (change == changes.end()) {
      break;
    }
    explanation.main.push_back(describe(*change));
    changes.erase(change);
  }
  return taken > 0;
}

}  // namespace

std::string describe(const Change& change) {
  const auto shown = [&](const Cell& cell, int digits) {
    return in_units(change.figure, cell, digits);
  };
  int digits = 3;
  while (digits < 17 && shown(change.before, digits) == shown(change.now, digits)) {
    ++digits;
  }
  return fmt::format(
      "{}: {} -> {}{}", change.figure, shown(change.before, digits), shown(change.now, digits),
      std::isfinite(change.share()) ? fmt::format(" ({:+.3g}%)", 100 * change.share()) : "");
}

Explanation explain(const PointDrift& drift) {
  if (drift.match != PointDrift::Match::Found) {
    return {
        {drift.match == PointDrift::Match::Added ? "added: the baseline does not have this point"
                                                 : "missing: the study no longer has this point"},
        {}};
  }
  std::vector<Change> changes = drift.changes;
  std::ranges::stable_sort(changes, std::greater(), size_of);
  Explanation explanation;
  const auto take_one = [&](std::string_view name) {
    return take(changes, explanation, [&](const std::string& figure) { return figure == name; });
  };
  take_one("feasible");
  std::ranges::for_each(lead_figures, take_one);
  const bool has_lead = !explanation.main.empty();
  bool has_modules = false;
  for (const std::string phase : {"infer.", "train.", "retrain.", "online.", "encode."}) {
    if (!has_lead) {
      take_one(phase + "latency_s");
    }
    if (!has_lead || phase != "infer.") {
      take_one(phase + "time_s");
      take_one(phase + "energy_j");
    }
    const auto take_modules = [&](std::string_view quantity) {
      return take(changes, explanation, [&](const std::string& figure) {
        return figure.starts_with(phase) && figure.ends_with(quantity) &&
               std::ranges::count(figure, '.') == 2;
      });
    };
    if (!has_modules) {
      has_modules = take_modules("busy_s");
      has_modules = take_modules("energy_j") || has_modules;
    }
  }
  if (explanation.main.empty()) {
    take(changes, explanation, [](const std::string& /*figure*/) { return true; });
  }
  std::ranges::transform(changes, std::back_inserter(explanation.others), describe);
  return explanation;
}

std::string junit_report(const std::string& suite, const std::vector<PointDrift>& points) {
  std::string cases;
  std::size_t failures = 0;
  for (const PointDrift& drift : points) {
    cases += fmt::format(R"(  <testcase classname="{}" name="{}">)", escape_markup(suite),
                         escape_markup(drift.point));
    if (!drift.holds()) {
      ++failures;
      auto [lines, others] = explain(drift);
      lines.insert(lines.end(), others.begin(), others.end());
      cases += fmt::format(R"(<failure message="{}">{}</failure>)", escape_markup(lines.front()),
                           escape_markup(fmt::to_string(fmt::join(lines, "\n"))));
    }
    cases += "</testcase>\n";
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuite name=\"{}\" tests=\"{}\" failures=\"{}\">\n{}</testsuite>\n",
      escape_markup(suite), points.size(), failures, cases);
}

}  // namespace hdsim::regress

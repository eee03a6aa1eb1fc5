#include "regress/drift.hpp"

#include <cmath>
#include <functional>
#include <limits>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/display.hpp"

namespace hdsim::regress {
namespace {

std::vector<std::string> changes_between(const TimingFigures& before, const TimingFigures& now,
                                         double tolerance) {
  constexpr double unbounded = std::numeric_limits<double>::infinity();
  std::multimap<double, std::string, std::greater<>> by_size;
  for (const auto& [name, old_value] : before) {
    const auto found = now.find(name);
    if (found == now.end()) {
      by_size.emplace(unbounded, fmt::format("{}: was {}, and is gone", name, old_value));
    } else if (const double change = found->second - old_value;
               std::abs(change) > tolerance * std::abs(old_value)) {
      by_size.emplace(std::abs(change / old_value),
                      fmt::format("{}: {} -> {} ({:+.3g}%)", name, old_value, found->second,
                                  100 * change / old_value));
    }
  }
  for (const auto& [name, value] : now) {
    if (!before.contains(name)) {
      by_size.emplace(unbounded, fmt::format("{}: is new, at {}", name, value));
    }
  }
  std::vector<std::string> changes;
  for (auto& [size, change] : by_size) {
    changes.push_back(std::move(change));
  }
  return changes;
}

}  // namespace

std::vector<PointDrift> find_drift(const TimingBaseline& baseline, const TimingBaseline& now,
                                   double tolerance) {
  std::vector<PointDrift> points;
  for (const auto& [point, figures] : baseline) {
    const auto found = now.find(point);
    points.push_back(
        {point, found == now.end()
                    ? std::vector<std::string>{"missing: the study no longer has this point"}
                    : changes_between(figures, found->second, tolerance)});
  }
  for (const auto& [point, figures] : now) {
    if (!baseline.contains(point)) {
      points.push_back({point, {"added: the baseline does not have this point"}});
    }
  }
  return points;
}

std::string junit_report(const std::string& suite, const std::vector<PointDrift>& points) {
  std::string cases;
  std::size_t failures = 0;
  for (const PointDrift& drift : points) {
    cases += fmt::format(R"(  <testcase classname="{}" name="{}">)", escape_markup(suite),
                         escape_markup(drift.point));
    if (!drift.changes.empty()) {
      ++failures;
      cases +=
          fmt::format(R"(<failure message="{}">{}</failure>)", escape_markup(drift.changes.front()),
                      escape_markup(fmt::to_string(fmt::join(drift.changes, "\n"))));
    }
    cases += "</testcase>\n";
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuite name=\"{}\" tests=\"{}\" failures=\"{}\">\n{}</testsuite>\n",
      escape_markup(suite), points.size(), failures, cases);
}

}  // namespace hdsim::regress

#include "regress/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fnmatch.h>

#include "keys/quantity.hpp"

namespace hdsim::regress {
namespace {

bool fits(const std::string& glob, const std::string& figure) {
  return fnmatch(glob.c_str(), figure.c_str(), 0) == 0;
}

}  // namespace

double Change::share() const {
  const std::optional<double> from = to_number(before);
  const std::optional<double> to = to_number(now);
  return from && to ? (*to - *from) / std::abs(*from) : HUGE_VAL;
}

Comparison::Comparison(std::vector<std::string> only, const std::vector<std::string>& tolerances)
    : only_(std::move(only)) {
  for (const std::string& text : tolerances) {
    const std::size_t equals = text.rfind('=');
    const std::optional<double> share = parse_quantity(text.substr(equals + 1), "");
    if (!share || *share < 0 || *share >= 1) {
      throw InputError({}, "--tolerance takes a share below 1, such as 0.01 or 1%, not " + text);
    }
    if (equals == std::string::npos) {
      tolerance_ = *share;
    } else {
      own_tolerances_.emplace(own_tolerances_.begin(), text.substr(0, equals), *share);
    }
  }
}

void Comparison::require_figures_in(const TimingBaseline& baseline) const {
  std::vector<std::string> globs = only_;
  for (const auto& [glob, share] : own_tolerances_) {
    globs.push_back(glob);
  }
  for (const auto& [point, figures] : baseline.points) {
    for (const auto& figure : figures) {
      std::erase_if(globs, [&](const std::string& glob) { return fits(glob, figure.first); });
    }
  }
  if (!globs.empty()) {
    throw InputError({}, "no figure of the baseline fits '" + globs.front() +
                             "'; they have names such as infer.time_s");
  }
}

std::vector<Change> Comparison::changes(const TimingFigures& before,
                                        const TimingFigures& now) const {
  std::vector<Change> changes;
  for (const auto& [figure, value] : before) {
    changes.push_back({figure, value, now.contains(figure) ? now.at(figure) : Cell()});
  }
  for (const auto& [figure, value] : now) {
    if (!before.contains(figure)) {
      changes.push_back({figure, {}, value});
    }
  }
  std::erase_if(changes, [this](const Change& change) { return !has_moved(change); });
  return changes;
}

bool Comparison::has_moved(const Change& change) const {
  const auto is_its = [&](const std::string& glob) { return fits(glob, change.figure); };
  const auto own =
      std::ranges::find_if(own_tolerances_, is_its, &std::pair<std::string, double>::first);
  return change.before != change.now && (only_.empty() || std::ranges::any_of(only_, is_its)) &&
         std::abs(change.share()) > (own != own_tolerances_.end() ? own->second : tolerance_);
}

}  // namespace hdsim::regress

#include "keys/spelling.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hdsim {
namespace {

/// The fewest letters to insert, delete, replace or swap with a neighbour.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> before(to.size() + 1);
  std::vector<std::size_t> above(to.size() + 1);
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= from.size(); ++i) {
    std::swap(before, above);
    std::swap(above, row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t replaced = above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, replaced});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::string_view last_part(std::string_view name) { return name.substr(name.rfind('.') + 1); }

}  // namespace

std::string fold(std::string_view name) {
  std::string folded;
  for (const char letter : name) {
    if (letter != ' ' && letter != '-' && letter != '_') {
      folded += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
  }
  return folded;
}

std::optional<std::string_view> match(std::string_view typed,
                                      const std::vector<std::string_view>& names) {
  const auto found = std::ranges::find(names, fold(typed), fold);
  return found == names.end() ? std::nullopt : std::optional(*found);
}

std::optional<std::string_view> nearest(std::string_view typed,
                                        const std::vector<std::string_view>& names) {
  constexpr std::size_t longest_name = 100;
  const std::string wanted = fold(typed.substr(0, longest_name));
  const std::string_view wanted_end = last_part(wanted);
  std::optional<std::string_view> best;
  std::size_t best_distance = 0;
  for (const std::string_view name : names) {
    const std::string candidate = fold(name);
    const std::string_view end = last_part(candidate);
    const bool is_cut_short = wanted_end.size() >= 3 && end.starts_with(wanted_end);
    const std::size_t end_distance = edit_distance(wanted_end, end);
    if (!is_cut_short && end_distance > std::max<std::size_t>(1, wanted_end.size() / 3)) {
      continue;
    }
    const std::size_t distance = edit_distance(wanted, candidate) + end_distance;
    if (!best || distance < best_distance) {
      best = name;
      best_distance = distance;
    }
  }
  return best;
}

std::string suggest_among(std::string_view typed, const std::vector<std::string_view>& names) {
  const std::optional<std::string_view> near = nearest(typed, names);
  return fmt::format("{} The choices are: {}",
                     near ? fmt::format("; did you mean '{}'?", *near) : ".",
                     fmt::join(names, ", "));
}

}  // namespace hdsim

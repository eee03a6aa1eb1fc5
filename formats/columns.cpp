#include "formats/columns.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text/strings.hpp"

namespace hdsim {

bool Columns::are_named() const {
  return std::ranges::any_of(all, [](const Column& c) { return !c.name.empty(); });
}

std::vector<std::size_t> Columns::with_data() const {
  std::vector<std::size_t> positions;
  for (std::size_t position = 0; position < all.size(); ++position) {
    if (all[position].holds_data()) {
      positions.push_back(position);
    }
  }
  return positions;
}

std::string Columns::title(std::size_t position) const {
  const std::string& name = all[position].name;
  return name.empty() ? fmt::format("column {}", position + 1)
                      : fmt::format("column {} ({})", position + 1, in_quotes(name));
}

std::string Columns::listing() const {
  constexpr std::size_t shown_at_each_end = 4;
  std::vector<std::string> names;
  for (std::size_t position = 0; position < all.size(); ++position) {
    if (position < shown_at_each_end || position + shown_at_each_end >= all.size()) {
      names.push_back(in_quotes(all[position].name));
    } else if (position == shown_at_each_end) {
      names.emplace_back("...");
    }
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

std::size_t Columns::find(std::string_view wanted) const {
  const bool is_exact = std::ranges::count(all, wanted, &Column::name) > 0;
  const std::string key = name_key(wanted);
  std::vector<std::size_t> found;
  for (std::size_t position = 0; position < all.size(); ++position) {
    const std::string& name = all[position].name;
    if (!name.empty() &&
        (is_exact ? name == wanted : name_key(name) == key || "name " + name == wanted)) {
      found.push_back(position);
    }
  }
  std::size_t number = 0;
  const std::string_view digits = wanted.substr(wanted.starts_with("number ") ? 7 : 0);
  if (std::from_chars(digits.begin(), digits.end(), number).ptr == digits.end() && number >= 1 &&
      number <= all.size()) {
    if (found.empty() || digits != wanted || found == std::vector{number - 1}) {
      return number - 1;
    }
    throw InputError(where, fmt::format("{0} could be the name of {1} or the number of {2}; write "
                                        "'name {0}' or 'number {0}'",
                                        wanted, title(found[0]), title(number - 1)));
  }
  if (found.size() > 1) {
    throw InputError(
        where, fmt::format("{} could be {} or {}; write 'number {}' for the first",
                           in_quotes(wanted), title(found[0]), title(found[1]), found[0] + 1));
  }
  if (!found.empty()) {
    return found.front();
  }
  throw InputError(where, fmt::format("there is no column {}; give a number from 1 to {}{}",
                                      in_quotes(wanted), all.size(),
                                      are_named() ? ", or one of " + listing()
                                                  : ", since the file has no header"));
}

bool is_usual_label_name(std::string_view name) {
  static constexpr std::array<std::string_view, 7> usual{"label",  "labels",   "class", "classes",
                                                         "target", "category", "y"};
  return std::ranges::find(usual, name_key(name)) != usual.end();
}

}  // namespace hdsim

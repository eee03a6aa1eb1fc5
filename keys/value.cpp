#include "keys/value.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "keys/quantity.hpp"
#include "keys/spelling.hpp"

namespace hdsim {
namespace {

using Kind = ValueType::Kind;

std::optional<std::uint64_t> parse_whole(std::string text, std::string_view unit) {
  // Read digits alone directly, since a double does not hold every 64-bit seed.
  std::erase(text, '_');
  std::uint64_t whole = 0;
  const char* last = text.data() + text.size();
  if (const auto [end, error] = std::from_chars(text.data(), last, whole);
      error == std::errc{} && end == last) {
    return whole;
  }
  // 4.000 is four to some and four thousand to others.
  const bool is_ambiguous = text.size() <= 7 && text.ends_with(".000");
  const std::optional<double> number = parse_quantity(text, unit);
  if (is_ambiguous || !number || *number < 0 || *number > 0x1p53 ||
      *number != std::floor(*number)) {
    return std::nullopt;
  }
  return static_cast<std::uint64_t>(*number);
}

std::string absolute_path(const std::string& text, const std::filesystem::path& base) {
  const char* home = std::getenv("HOME");
  const std::filesystem::path path =
      text.starts_with("~/") && home != nullptr ? home + text.substr(1) : text;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(base / "."))
      .append(path.native())
      .lexically_normal()
      .string();
}

/// False where only the arithmetic sets it.
bool has_useful_top(const ValueType& type) {
  return type.high <= 1e18 && type.high != std::numeric_limits<std::uint32_t>::max() &&
         type.high != std::numeric_limits<std::int32_t>::max();
}

std::string describe_range(const ValueType& type) {
  const std::string unit = type.unit.empty() ? "" : fmt::format(" {}", type.unit);
  if (!has_useful_top(type)) {
    return fmt::format("{} {}{}", type.excludes_low ? "above" : "from", type.low, unit);
  }
  return fmt::format(
      fmt::runtime(type.excludes_low ? "above {} and up to {}{}" : "from {} to {}{}"), type.low,
      type.high, unit);
}

class ValueParser {
 public:
  ValueParser(const ValueType& type, std::string_view key, const Folders& folders)
      : type_(type), key_(key), folders_(folders) {}

  [[nodiscard]] Value parse(const Node& node) const {
    if (node.kind == Node::Kind::Scalar) {
      if (const auto word = match(node.text, type_.words)) {
        const Value value = std::string(*word);
        return type_.is_list && type_.kind == Kind::Choice ? std::vector{value} : value;
      }
    }
    if (!type_.is_list) {
      return item(node);
    }
    reject_commas_in_numbers(node, type_, key_);
    std::vector<Value> items;
    for (const Node& child : node.items()) {
      items.push_back(item(child));
    }
    if (type_.kind != Kind::Pair && !type_.is_ordered) {
      std::ranges::sort(items, {}, rank);
      const auto same = [](const Value& one, const Value& other) {
        return rank(one) == rank(other);
      };
      items.erase(std::unique(items.begin(), items.end(), same), items.end());
    }
    return items;
  }

 private:
  /// Whole numbers go by their value, and all else by its text.
  static std::pair<std::uint64_t, std::string> rank(const Value& value) {
    const auto* whole = std::get_if<std::uint64_t>(&value);
    return {whole != nullptr ? *whole : 0, to_text(value)};
  }

  [[nodiscard]] Value item(const Node& node) const {
    if (type_.kind == Kind::Pair) {
      return pair(node);
    }
    if (node.kind != Node::Kind::Scalar || node.text.empty()) {
      const char* found = node.kind == Node::Kind::List
                              ? "is a list; put it under sweep to try each"
                          : node.kind == Node::Kind::Map ? "holds keys; a range belongs under sweep"
                                                         : "has no value";
      throw InputError(node.where, fmt::format("{} {}. It takes {}", key_, found, describe(type_)));
    }
    switch (type_.kind) {
      case Kind::Flag:
        return flag(node);
      case Kind::Integer:
        return number(node, parse_whole(node.text, type_.unit));
      case Kind::Real:
        return number(node, parse_quantity(node.text, type_.unit));
      case Kind::Choice:
        return choice(node);
      case Kind::Path:
        return absolute_path(node.text, folders_.base);
      case Kind::Preset:
        return preset(node);
      default:
        return node.text;
    }
  }

  [[nodiscard]] Value flag(const Node& node) const {
    if (match(node.text, {"true", "yes", "on", "1"})) {
      return true;
    }
    if (match(node.text, {"false", "no", "off", "0"})) {
      return false;
    }
    throw refusal(node);
  }

  template <typename Number>
  [[nodiscard]] Value number(const Node& node, std::optional<Number> parsed) const {
    const auto number = static_cast<double>(parsed.value_or(0));
    if (number >= type_.percent_from && number <= 100 && !node.text.ends_with('%')) {
      throw InputError(
          node.where,
          fmt::format("{0} is a share, so {1} would be {2:g} points; write {1}% for {1} "
                      "in a hundred",
                      key_, node.text, 100 * number));
    }
    if (number > type_.high && !has_useful_top(type_)) {
      throw InputError(node.where,
                       fmt::format("{}: {} is past the limit of {}", key_, node.text, type_.high));
    }
    if (!parsed || number < type_.low || number > type_.high ||
        (type_.excludes_low && number == type_.low)) {
      throw refusal(node);
    }
    return *parsed;
  }

  [[nodiscard]] Value choice(const Node& node) const {
    if (const auto word = match(node.text, type_.words)) {
      return std::string(*word);
    }
    throw InputError(node.where, fmt::format("{}: unknown value '{}'{}", key_, node.text,
                                             suggest_among(node.text, type_.words)));
  }

  [[nodiscard]] Value preset(const Node& node) const {
    if (node.text.find_first_of("./") != std::string::npos) {
      return absolute_path(node.text, folders_.base);
    }
    if (folders_.configs.empty()) {
      return node.text;
    }
    const std::vector<std::string> names = preset_names(folders_.configs / type_.folder);
    return std::string(match(node.text, {names.begin(), names.end()}).value_or(node.text));
  }

  [[nodiscard]] Value pair(const Node& node) const {
    if (node.kind != Node::Kind::List || node.children.size() != 2) {
      throw InputError(node.where, fmt::format("{} takes {}, with decimal points and no decimal "
                                               "commas",
                                               key_, describe(type_)));
    }
    const Node& first = node.children.front();
    const Node& second = node.children.back();
    // A table's unit is that of its first column.
    return std::vector{
        number(first, parse_quantity(first.as_text(), type_.unit)),
        number(second, parse_quantity(second.as_text(), type_.is_list ? "" : type_.unit))};
  }

  [[nodiscard]] InputError refusal(const Node& node) const {
    std::string hint;
    if (node.text.find(',') != std::string::npos || node.follows_bare_comma) {
      hint = ". Write a decimal point, not a decimal comma; group digits with _; put a list in []";
    } else if (const auto word = nearest(node.text, type_.words)) {
      hint = fmt::format("; did you mean '{}'?", *word);
    }
    return {node.where,
            fmt::format("{} must be {}, not '{}'{}", key_, describe(type_), node.text, hint)};
  }

  const ValueType& type_;
  std::string_view key_;
  const Folders& folders_;
};

}  // namespace

Value parse_value(const Node& node, const ValueType& type, std::string_view key,
                  const Folders& folders) {
  return ValueParser(type, key, folders).parse(node);
}

void reject_commas_in_numbers(const Node& list, const ValueType& type, std::string_view key) {
  const std::vector<Node>& items = list.children;
  for (std::size_t index = 1; index < items.size(); ++index) {
    const std::string& before = items[index - 1].text;
    const std::string& after = items[index].text;
    const auto is_digits = [](const std::string& text) {
      return text.find_first_not_of("0123456789") == std::string::npos;
    };
    if (!items[index].follows_bare_comma || !is_digits(before)) {
      continue;
    }
    // [1,2,4] and [0,0.5] are lists. [1,000], [0,45] and [1,5, 2,5] are not what they seem.
    const bool has_leading_zero =
        after.size() > 1 && after[0] == '0' && is_digits(after.substr(1, 1));
    const bool has_spaced_items = !std::all_of(
        items.begin() + 1, items.end(), [](const Node& item) { return item.follows_bare_comma; });
    const bool is_fraction = type.kind == Kind::Real && after.find('.') == std::string::npos &&
                             (has_spaced_items || (before == "0" && type.excludes_low));
    if (has_leading_zero || is_fraction) {
      throw InputError(items[index].where,
                       fmt::format("{}: '{},{}' has a comma in a number; write a decimal point, "
                                   "not a decimal comma, and a space after each comma of a list",
                                   key, before, after));
    }
  }
}

std::vector<std::string> preset_names(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  if (!std::filesystem::is_directory(folder)) {
    throw InputError({folder.string()}, "this folder of presets is missing");
  }
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".yaml") {
      names.push_back(entry.path().stem().string());
    }
  }
  std::ranges::sort(names);
  return names;
}

std::string to_text(const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) {
    return *flag ? "true" : "false";
  }
  if (const auto* whole = std::get_if<std::uint64_t>(&value)) {
    return std::to_string(*whole);
  }
  if (const auto* real = std::get_if<double>(&value)) {
    return fmt::format("{}", *real);
  }
  if (const auto* text = std::get_if<std::string>(&value)) {
    return *text;
  }
  std::string joined;
  if (const auto* items = std::get_if<std::vector<Value>>(&value)) {
    for (const Value& item : *items) {
      const bool is_row = std::holds_alternative<std::vector<Value>>(item);
      joined += joined.empty() ? "" : "+";
      joined += is_row ? "(" + to_text(item) + ")" : to_text(item);
    }
  }
  return joined;
}

Node to_node(const Value& value, const ValueType& type) {
  if (const auto* share = std::get_if<double>(&value);
      share != nullptr && std::isfinite(*share) && *share >= type.percent_from) {
    return Node::scalar(fmt::format("{:.15g}%", 100 * *share));
  }
  const auto* items = std::get_if<std::vector<Value>>(&value);
  if (items == nullptr) {
    return Node::scalar(to_text(value));
  }
  Node list = Node::list();
  for (const Value& item : *items) {
    list.children.push_back(to_node(item, type));
  }
  return list;
}

std::string describe(const ValueType& type) {
  std::string text;
  switch (type.kind) {
    case Kind::Flag:
      return "true or false";
    case Kind::Choice:
      return fmt::format("{} of {}", type.is_list ? "one or more" : "one",
                         fmt::join(type.words, ", "));
    case Kind::Integer:
      text = (type.is_list ? "a list of whole numbers " : "a whole number ") + describe_range(type);
      break;
    case Kind::Real:
      text = (type.is_list ? "a list of numbers " : "a number ") + describe_range(type);
      break;
    case Kind::Text:
      text = type.is_list ? "a list of names" : "a name";
      break;
    case Kind::Path:
      text = "a path";
      break;
    case Kind::Preset:
      text = fmt::format("a name from configs/{}{}", type.folder,
                         type.folder == "datasets" ? "" : ", or a path");
      break;
    case Kind::Pair:
      text = type.is_list ? "a list of pairs of numbers" : "a pair of numbers";
      break;
  }
  return type.words.empty() ? text : fmt::format("{}, or {}", text, fmt::join(type.words, " or "));
}

}  // namespace hdsim

#pragma once

#include <concepts>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "core/named.hpp"
#include "keys/value.hpp"

namespace hdsim {

/// How a field of type T appears in a study: `type()`, `to_value(field)` and `from_value(value)`.
template <typename T>
struct Codec;

template <>
struct Codec<bool> {
  static ValueType type() { return {.kind = ValueType::Kind::Flag}; }
  static Value to_value(bool field) { return field; }
  static bool from_value(const Value& value) { return std::get<bool>(value); }
};

template <std::integral T>
struct Codec<T> {
  static ValueType type() {
    return {.kind = ValueType::Kind::Integer,
            .high = static_cast<double>(std::numeric_limits<T>::max())};
  }
  static Value to_value(T field) { return static_cast<std::uint64_t>(field); }
  static T from_value(const Value& value) { return static_cast<T>(std::get<std::uint64_t>(value)); }
};

template <>
struct Codec<double> {
  /// The bound keeps a product of several finite.
  static ValueType type() { return {.kind = ValueType::Kind::Real, .high = 1e30}; }
  static Value to_value(double field) { return field; }
  static double from_value(const Value& value) { return std::get<double>(value); }
};

template <>
struct Codec<std::string> {
  static ValueType type() { return {.kind = ValueType::Kind::Text}; }
  static Value to_value(const std::string& field) { return field.empty() ? Value{} : field; }
  static std::string from_value(const Value& value) { return to_text(value); }
};

template <>
struct Codec<std::filesystem::path> : Codec<std::string> {
  static ValueType type() { return {.kind = ValueType::Kind::Path}; }
};

template <typename Enum>
requires std::is_enum_v<Enum>
struct Codec<Enum> {
  static ValueType type() {
    ValueType type{.kind = ValueType::Kind::Choice};
    for (const Named<Enum>& entry : names(Enum{})) {
      type.words.push_back(entry.name);
    }
    return type;
  }
  static Value to_value(Enum field) { return std::string(name_of(field)); }
  static Enum from_value(const Value& value) {
    const auto& all = names(Enum{});
    return std::ranges::find(all, to_text(value), &Named<Enum>::name)->value;
  }
};

template <typename T>
struct Codec<std::optional<T>> {
  static ValueType type() { return Codec<T>::type(); }
  static Value to_value(const std::optional<T>& field) {
    return field ? Codec<T>::to_value(*field) : Value{};
  }
  static std::optional<T> from_value(const Value& value) {
    if (std::holds_alternative<std::monostate>(value)) {
      return std::nullopt;
    }
    return Codec<T>::from_value(value);
  }
};

template <typename T>
struct Codec<std::vector<T>> {
  static ValueType type() {
    ValueType type = Codec<T>::type();
    type.is_list = true;
    return type;
  }
  static Value to_value(const std::vector<T>& field) {
    std::vector<Value> items;
    items.reserve(field.size());
    for (const T& item : field) {
      items.push_back(Codec<T>::to_value(item));
    }
    return items.empty() ? Value{} : items;
  }
  static std::vector<T> from_value(const Value& value) {
    std::vector<T> field;
    if (const auto* items = std::get_if<std::vector<Value>>(&value)) {
      for (const Value& item : *items) {
        field.push_back(Codec<T>::from_value(item));
      }
    }
    return field;
  }
};

/// The field that `map` gives under `name`, or else `otherwise`. Throws InputError.
template <typename T>
[[nodiscard]] T field_of(const Node& map, std::string_view name, T otherwise = {}) {
  const Node* node = map.find(name);
  return node == nullptr ? otherwise
                         : Codec<T>::from_value(parse_value(*node, Codec<T>::type(), name, {}));
}

/// A struct of two reals is written `[first, second]`.
template <typename T>
requires(std::is_aggregate_v<T> && sizeof(T{0.0, 0.0}) == 2 * sizeof(double)) struct Codec<T> {
  static ValueType type() { return {.kind = ValueType::Kind::Pair}; }
  static Value to_value(const T& field) {
    const auto& [first, second] = field;
    return std::vector<Value>{first, second};
  }
  static T from_value(const Value& value) {
    const auto& pair = std::get<std::vector<Value>>(value);
    return {std::get<double>(pair.front()), std::get<double>(pair.back())};
  }
};

}  // namespace hdsim

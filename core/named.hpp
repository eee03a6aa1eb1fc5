#pragma once

#include <array>
#include <string_view>

namespace hdsim {

/// An enumerator and the name that users know it by. An enumeration lists them once, in a function
/// `constexpr auto names(Enum)` beside it; the parser, the schema and the results all read that.
template <typename Enum>
struct Named {
  Enum value;
  std::string_view name;
};

/// That list, from a name for each enumerator in turn.
template <typename Enum, typename... Names>
[[nodiscard]] constexpr auto in_order(Names... spellings) {
  int next = 0;
  return std::array{Named<Enum>{static_cast<Enum>(next++), spellings}...};
}

template <typename Enum>
[[nodiscard]] constexpr std::string_view name_of(Enum value) {
  return names(value).at(static_cast<std::size_t>(value)).name;
}

}  // namespace hdsim

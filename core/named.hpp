#pragma once

#include <stdexcept>
#include <string_view>

namespace hdsim {

/// An enumerator and the name that users know it by. An enumeration lists them once, in a function
/// `constexpr auto names(Enum)` beside it; the parser, the schema and the results all read that.
template <typename Enum>
struct Named {
  Enum value;
  std::string_view name;
};

template <typename Enum>
[[nodiscard]] constexpr std::string_view name_of(Enum value) {
  for (const Named<Enum>& entry : names(value)) {
    if (entry.value == value) {
      return entry.name;
    }
  }
  throw std::logic_error("an enumerator has no name");
}

}  // namespace hdsim

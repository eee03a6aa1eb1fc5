#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "keys/document.hpp"

namespace hdsim {

/// The value of a key, whichever way it was typed. Names, words and paths are strings; `monostate`
/// is a key that is not set.
struct Value
    : std::variant<std::monostate, bool, std::uint64_t, double, std::string, std::vector<Value>> {
  using variant::variant;
};

/// The values that a key accepts.
struct ValueType {
  enum class Kind {
    Flag,
    Integer,
    Real,
    Choice,  ///< One of `words`.
    Text,
    Path,
    Preset,  ///< The name of a file in `folder`, or a path.
    Pair,    ///< Two reals, such as a row of a table.
  };

  Kind kind = Kind::Text;
  bool is_list = false;
  bool is_ordered = false;  ///< Like a table of pairs. Other lists are sets.
  double low = 0;
  double high = std::numeric_limits<double>::infinity();
  bool excludes_low = false;
  /// From here up a share must be written with %, since the bare number is likely meant as points.
  double percent_from = std::numeric_limits<double>::infinity();
  std::string_view unit{};
  std::vector<std::string_view> words{};  ///< Accepted in place of a number or a list, too.
  std::string_view folder{};              ///< Within the configs folder.
};

/// What a path or a preset's name is relative to.
struct Folders {
  std::filesystem::path base;
  std::filesystem::path configs;
};

/// Throws InputError that names the place and `key`.
[[nodiscard]] Value parse_value(const Node& node, const ValueType& type, std::string_view key,
                                const Folders& folders);

/// Throws InputError if a list of numbers was plainly typed with decimal or grouping commas.
void reject_commas_in_numbers(const Node& list, const ValueType& type, std::string_view key);

/// The stems of the YAML files in a folder, sorted.
[[nodiscard]] std::vector<std::string> preset_names(const std::filesystem::path& folder);

/// The one spelling of a value. The items of a list are joined by `+`.
[[nodiscard]] std::string to_text(const Value& value);
/// A node that `parse_value` turns back into `value`.
[[nodiscard]] Node to_node(const Value& value, const ValueType& type = {});
/// What a type accepts, as in "a whole number from 1 to 32, or auto".
[[nodiscard]] std::string describe(const ValueType& type);

}  // namespace hdsim

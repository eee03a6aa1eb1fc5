#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/input_error.hpp"

namespace hdsim {

constexpr std::size_t max_yaml_bytes = std::size_t{512} << 10U;
constexpr std::size_t max_yaml_depth = 32;
/// Counted with every alias expanded.
constexpr std::size_t max_yaml_nodes = 200'000;

/// A piece of a YAML document, with aliases and merge keys expanded.
struct Node {
  enum class Kind { Null, Scalar, List, Map };

  Kind kind = Kind::Null;
  std::string text;            ///< Of a scalar.
  std::vector<Node> children;  ///< A list's items or a map's values, in order.
  std::string key;             ///< Its name in the map that holds it.
  Location where;              ///< Of its key, if it has one.
  /// Only a comma parts it from the digits before it, as in `[0,45]`.
  bool follows_bare_comma = false;

  [[nodiscard]] static Node scalar(std::string text, Location where = {});
  [[nodiscard]] static Node list(std::vector<Node> items = {});
  [[nodiscard]] static Node map();

  /// The value of a map's key, whatever its letter case; null if there is none.
  [[nodiscard]] const Node* find(std::string_view name) const;
  /// Like `find`, but a missing key is an InputError.
  [[nodiscard]] const Node& at(std::string_view name) const;
  /// A scalar's text. Anything else is an InputError.
  [[nodiscard]] const std::string& as_text() const;
  /// The text, or the list of texts, of a map's key; empty if there is none.
  [[nodiscard]] std::string text_of(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> texts_of(std::string_view name) const;
  /// A list's items. A lone value is a list of one, and null an empty list.
  [[nodiscard]] std::vector<Node> items() const;
  /// What `read` makes of each item of a map's key, if that is there.
  template <typename Read>
  [[nodiscard]] auto list_of(std::string_view name, Read read) const {
    std::vector<std::decay_t<std::invoke_result_t<Read, const Node&>>> list;
    if (const Node* node = find(name)) {
      std::ranges::transform(node->items(), std::back_inserter(list), read);
    }
    return list;
  }
  /// Throws InputError, with the nearest name, unless this is a map with no keys but these.
  void expect_keys(const std::vector<std::string_view>& names) const;

  /// Appends to a map.
  Node& add(std::string name, Node value);
  /// Appends to a map under a dotted name, making the maps on the way.
  void add_nested(std::string_view dotted_name, Node value);
};

/// Throws InputError for bad syntax, a repeated key or input past the limits above. `file` names
/// the text in messages.
[[nodiscard]] Node parse_yaml(const std::string& text, const std::string& file);
/// Messages call the file by any `name` that is given.
[[nodiscard]] Node read_yaml(const std::filesystem::path& file, const std::string& name = "");
[[nodiscard]] std::string to_yaml(const Node& node);

}  // namespace hdsim

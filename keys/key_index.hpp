#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "keys/value.hpp"

namespace hdsim {

/// What a reader must know of a key, whatever the key then sets.
struct KeySpec {
  std::string name;  ///< Dotted.
  ValueType type;
  /// Keys that name different sources of data exclude each other.
  std::string_view data_source;
  bool is_sweepable = true;
  std::size_t position = 0;  ///< In its index.
};

/// A key and the node given for it.
struct Entry {
  const KeySpec* key;
  Node node;
};

/// Finds keys by any spelling of their names that folds alike.
class KeyIndex {
 public:
  /// `other_names` are suggested for an unknown key too, and else the reader is sent to `manual`.
  KeyIndex(std::vector<std::string_view> other_names, std::string_view manual)
      : names_(std::move(other_names)), manual_(manual) {}

  /// The key must outlive the index.
  void add(KeySpec& key);
  /// A value given to the whole of `section` is one for `key`. If `blank` is not empty, the section
  /// takes no such value, and stands for that one when it is left empty.
  void add_shorthand(std::string_view section, std::string_view key,
                     const std::string& blank = "") {
    shorthands_[section] = {find(key), blank};
  }

  /// Null if there is none.
  [[nodiscard]] const KeySpec* find(std::string_view name) const;
  /// The keys in `map`, whether nested or dotted, with `prefix` before each. Throws InputError for
  /// an unknown or repeated one.
  [[nodiscard]] std::vector<Entry> entries(const Node& map, const std::string& prefix = "") const;

 private:
  void collect(const Node& map, const std::string& prefix, std::vector<Entry>& entries) const;
  [[nodiscard]] Entry abbreviated(const Node& node, std::string_view section) const;
  [[nodiscard]] InputError unknown(const Node& node, const std::string& name) const;

  std::vector<std::string_view> names_;     ///< Of the keys, their sections and the others.
  std::vector<std::string_view> sections_;  ///< The dotted names that hold keys.
  std::string_view manual_;
  std::unordered_map<std::string, const KeySpec*> by_name_;
  std::map<std::string_view, std::pair<const KeySpec*, std::string>> shorthands_;
};

}  // namespace hdsim

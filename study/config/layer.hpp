#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "study/config/document.hpp"
#include "study/config/key.hpp"
#include "study/config/provenance.hpp"

namespace hdsim::study {

/// A key of the table and the node given for it.
struct Entry {
  const Key* key;
  Node node;
};

/// The keys in `map`, whether nested or dotted, with `prefix` before each. Throws InputError for an
/// unknown or repeated one.
[[nodiscard]] std::vector<Entry> find_entries(const Node& map, const std::string& prefix = "");

/// A value given to a key.
struct Setting {
  const Key* key;
  Value value;
  Location where;
  Provenance provenance;
};

/// Reads a plain value, or a constant written `{value: ..., source: ...}`.
[[nodiscard]] Setting read_setting(const Entry& entry, const Folders& folders);

/// The settings of one file. A point is the defaults with several layers applied in turn.
class Layer {
 public:
  Layer() = default;
  Layer(const std::vector<Entry>& entries, const Folders& folders);

  [[nodiscard]] const std::vector<Setting>& settings() const { return settings_; }
  [[nodiscard]] const Setting* find(const Key* key) const;
  /// Replaces any earlier setting of the key, and any that names another source of data.
  void set(Setting setting);
  void erase(const Key* key);

  /// The settings nested in the table's order, without `prefix` in their names.
  [[nodiscard]] Node to_node(std::string_view prefix = "") const;

 private:
  std::vector<Setting> settings_;
};

}  // namespace hdsim::study

#pragma once

#include <string_view>
#include <vector>

#include "keys/key_index.hpp"
#include "keys/provenance.hpp"

namespace hdsim {

/// A value given to a key.
struct Setting {
  const KeySpec* key;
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
  [[nodiscard]] const Setting* find(const KeySpec* key) const;
  /// Replaces any earlier setting of the key, and any that names another source of data.
  void set(Setting setting);
  void erase(const KeySpec* key);

  /// The settings nested in the table's order, without `prefix` in their names.
  [[nodiscard]] Node to_node(std::string_view prefix = "") const;

 private:
  std::vector<Setting> settings_;
};

}  // namespace hdsim

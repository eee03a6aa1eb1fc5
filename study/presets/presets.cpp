#include "study/presets/presets.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "keys/spelling.hpp"
#include "study/presets/shipped.hpp"

namespace hdsim::study {
namespace {

constexpr int max_preset_depth = 8;

const Key* key_of(std::size_t kind) { return key_table().find(preset_kinds.at(kind).key); }

/// A file may put its keys under `platform`, as a study does, or leave that out.
Layer read_preset_layer(const Node& root, const Folders& folders) {
  const bool is_wrapped = root.children.size() == 1 && root.find("platform") != nullptr;
  return {key_table().index.entries(root, is_wrapped ? "" : "platform."), folders};
}

Layer curve_layer(const std::vector<faultsim::CurvePoint>& curve,
                  const std::filesystem::path& file) {
  Node points = Node::list();
  for (const auto& [voltage_v, ber] : curve) {
    points.children.push_back(to_node(std::vector<Value>{voltage_v, ber}));
  }
  points.where = {file.string()};
  Setting setting = read_setting({key_table().find("platform.error_rate.points"), points}, {});
  setting.provenance = {.basis = Basis::Source, .note = file.filename().string(), .range = {}};
  Layer layer;
  layer.set(std::move(setting));
  return layer;
}

std::vector<std::string> shipped_names(std::string_view folder) {
  std::vector<std::string> names;
  for (const auto& [file, yaml] : shipped_presets()) {
    if (file.parent_path() == folder) {
      names.push_back(file.stem());
    }
  }
  return names;
}

std::map<const KeySpec*, std::string> values_of(const Layer& layer) {
  std::map<const KeySpec*, std::string> values;
  for (const Setting& setting : layer.settings()) {
    values[setting.key] = to_text(setting.value);
  }
  return values;
}

}  // namespace

void apply_layer(const Layer& layer, Point& point) {
  for (const Setting& setting : layer.settings()) {
    key_table()[setting.key].write(point, setting.value);
  }
}

void Presets::embed(const Node& presets, const std::filesystem::path& base) {
  std::vector<std::string_view> sections(preset_kinds.size());
  std::ranges::transform(preset_kinds, sections.begin(), &PresetKind::section);
  presets.expect_keys(sections);
  for (std::size_t kind = 0; kind < preset_kinds.size(); ++kind) {
    if (const Node* section = presets.find(sections[kind])) {
      for (const Node& preset : section->children) {
        layers_.at(kind)[preset.key] = read_preset_layer(preset, {base, configs_});
        copies_.emplace(kind, preset.key);
      }
    }
  }
}

void Presets::forget(const Setting& setting) {
  for (std::size_t kind = 0; kind < preset_kinds.size(); ++kind) {
    if (const std::string name = to_text(setting.value);
        setting.key == key_of(kind) && exists(file_of(kind, name))) {
      layers_.at(kind).erase(name);
      copies_.erase({kind, name});
    }
  }
}

void Presets::adopt(bool (*is_wanted)(const Key&)) {
  for (const auto& [kind, name] : copies_) {
    Layer& copy = layers_.at(kind).at(name);
    const Layer file = file_behind(kind, name).value_or(Layer());
    for (const Setting& setting : file.settings()) {
      if (copy.find(setting.key) == nullptr && is_wanted(key_table()[setting.key])) {
        copy.set(setting);
      }
    }
  }
}

std::vector<std::pair<std::string_view, std::string>> Presets::outdated() const {
  std::vector<std::pair<std::string_view, std::string>> changed;
  for (const auto& [kind, name] : copies_) {
    const std::optional<Layer> file = file_behind(kind, name);
    if (file && values_of(*file) != values_of(layers_.at(kind).at(name))) {
      changed.emplace_back(preset_kinds.at(kind).key, name);
    }
  }
  return changed;
}

std::optional<Layer> Presets::file_behind(std::size_t kind, const std::string& name) const {
  try {
    return read(kind, name, {}, 0);
  } catch (const InputError&) {
    return std::nullopt;  // The copy is there for when the file is gone or broken.
  }
}

const Layer& Presets::load(std::size_t kind, const std::string& name, const Location& where) {
  std::map<std::string, Layer>& layers = layers_.at(kind);
  if (!layers.contains(name)) {
    layers.emplace(name, read(kind, name, where, 0));
  }
  return layers.at(name);
}

std::filesystem::path Presets::file_of(std::size_t kind, const std::string& name) const {
  const std::filesystem::path path = name;
  const std::filesystem::path configs = configs_.empty() ? shipped_configs : configs_;
  return path.is_absolute() ? path : configs / key_of(kind)->type.folder / (name + ".yaml");
}

Layer Presets::read(std::size_t kind, const std::string& name, const Location& where,
                    int depth) const {
  const Key* key = key_of(kind);
  const std::filesystem::path file = file_of(kind, name);
  const auto shipped = shipped_presets().find(file.lexically_relative(shipped_configs));
  const bool is_shipped = shipped != shipped_presets().end();
  if (!is_shipped && !exists(file)) {
    const std::vector<std::string> names = configs_.empty()
                                               ? shipped_names(key->type.folder)
                                               : preset_names(configs_ / key->type.folder);
    throw InputError(
        where, file == name ? fmt::format("{}: there is no file {}", key->name, name)
                            : fmt::format("{}: unknown value '{}'{}, or a file's path", key->name,
                                          name, suggest_among(name, {names.begin(), names.end()})));
  }
  if (key->name == "platform.curve" &&
      !match(file.extension().string(), {".yaml", ".yml", ".json"})) {
    return curve_layer(read_curve_(file), file);
  }

  Layer own = read_preset_layer(
      is_shipped ? parse_yaml(std::string(shipped->second), file) : read_yaml(file),
      {file.parent_path(), configs_});
  for (std::size_t earlier = 0; earlier < kind; ++earlier) {
    if (const Setting* setting = own.find(key_of(earlier))) {
      throw InputError(setting->where, fmt::format("a file given as {} cannot set {}", key->name,
                                                   setting->key->name));
    }
  }
  // A file that picks a preset of its own kind amends that one.
  const Setting* parent = own.find(key);
  if (parent == nullptr) {
    return own;
  }
  if (depth == max_preset_depth) {
    throw InputError(parent->where, fmt::format("{}: presets amend each other in a circle, or more "
                                                "than {} deep",
                                                key->name, max_preset_depth));
  }
  Layer layer = read(kind, to_text(parent->value), parent->where, depth + 1);
  for (const Setting& setting : own.settings()) {
    layer.set(setting);
  }
  layer.erase(key);
  return layer;
}

}  // namespace hdsim::study

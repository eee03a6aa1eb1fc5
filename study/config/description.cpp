#include "study/config/description.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "formats/text/strings.hpp"
#include "keys/spelling.hpp"
#include "study/config/measurements.hpp"

namespace hdsim::study {
namespace {

void note_listed_map(Description& study) {
  const Key* key = key_table().find("memory.faults");
  const auto note = [&](const Value& value) {
    Point point;
    key->write(point, value);
    study.lists_map = study.lists_map || point.memory.faults.has(faultsim::FaultKind::Map);
  };
  if (const Setting* setting = study.settings.find(key)) {
    note(setting->value);
  }
  for (const Series* series : study.sweep.series()) {
    if (series->key == key) {
      std::ranges::for_each(series->values, note);
    }
  }
}

void relocate(Node& node, const Location& where) {
  node.where = where;
  for (Node& child : node.children) {
    relocate(child, where);
  }
}

/// `KEY=VALUE` as a map of one entry. Only a list, a map or a quoted value is read as YAML, so that
/// a path may hold `#` or `: `.
Node parse_assignment(const std::string& assignment) {
  const Location where{"--set"};
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) {
    throw InputError(where, fmt::format("'{}' is not KEY=VALUE", assignment));
  }
  const std::string text(trim(assignment.substr(equals + 1)));
  Node map = Node::map();
  map.add(std::string(trim(assignment.substr(0, equals))),
          text.find_first_of("[{\"'") == 0 ? parse_yaml(text, where.file) : Node::scalar(text));
  relocate(map, where);
  return map;
}

void override_entry(Description& study, const Entry& entry, const Folders& folders) {
  const ValueType& type = entry.key->type;
  const Node& node = entry.node;
  const bool is_series =
      (node.kind == Node::Kind::List && !type.is_list && type.kind != ValueType::Kind::Pair) ||
      (node.kind == Node::Kind::Map && node.find("value") == nullptr);
  if (is_series) {
    study.sweep.replace(read_series(entry, folders));
    study.settings.erase(entry.key);
    return;
  }
  Setting setting = read_setting(entry, folders);
  study.presets.forget(setting);
  if (study.sweep.has(entry.key)) {
    // The key stays swept, so that the results keep their columns.
    study.sweep.replace({entry.key, {setting.value}, setting.where, {}});
    study.settings.erase(entry.key);
  } else {
    study.settings.set(std::move(setting));
  }
}

}  // namespace

bool Description::gives(std::string_view key) const {
  const Key* row = key_table().find(key);
  return settings.find(row) != nullptr || sweep.has(row);
}

Description read_description(const Node& root, const std::filesystem::path& file,
                             const std::filesystem::path& configs) {
  if (root.kind != Node::Kind::Map) {
    throw InputError(root.where, "a study holds keys, and at least dataset: {name: isolet}");
  }
  const Folders folders{file.parent_path(), configs};
  Description study{
      file, configs, file.stem().string(), {}, {}, {}, Presets(configs, read_curve_table), {}};
  // A later format may have other keys, so its number is checked first.
  if (const Node* recorded = root.find("recorded")) {
    study.record = read_record(*recorded);
  }
  Node settings = Node::map();
  std::set<std::string> seen;
  for (const Node& child : root.children) {
    const std::string key = fold(child.key);
    if (!seen.insert(key).second) {
      throw InputError(child.where, fmt::format("repeated key '{}'", child.key));
    }
    const bool is_blank = child.kind == Node::Kind::Null;
    if (key == "name") {
      study.name = is_blank ? study.name : child.as_text();
    } else if (key == "description") {
      study.summary = is_blank ? "" : child.as_text();
    } else if (key == "sweep") {
      study.sweep = Sweep(child, key_table().index, folders);
    } else if (key == "presets") {
      study.presets.embed(child, folders.base);
      // Those that hdsim has gained since the study was resolved.
      study.presets.adopt([](const Key& gained) { return gained.is_hardware; });
    } else if (key != "recorded" && !child.key.starts_with("x-")) {
      settings.children.push_back(child);
    }
  }
  study.settings = Layer(key_table().index.entries(settings), folders);
  for (const auto& [name, implied] : study.record.implied) {
    const Setting* setting = study.settings.find(key_table().find(name));
    if (setting != nullptr && to_text(setting->value) == implied) {
      study.settings.erase(setting->key);
    }
  }
  note_listed_map(study);
  return study;
}

void apply_override(Description& study, const std::string& assignment) {
  const Folders folders{{}, study.configs};
  Node map = parse_assignment(assignment);
  Node& node = map.children.front();
  const std::string key = fold(node.key);
  if (key == "name") {
    study.name = node.as_text();
  } else if (key == "description") {
    study.summary = node.as_text();
  } else if (key == "sweep") {
    study.sweep = Sweep(node, key_table().index, folders);
  } else if (key.starts_with("sweep.")) {
    node.key.erase(0, node.key.find('.') + 1);
    const Sweep axes(map, key_table().index, folders);
    study.sweep.merge(axes);
    for (const Series* series : axes.series()) {
      if (axes.always_sets(series->key)) {
        study.settings.erase(series->key);
      }
    }
  } else {
    for (const Entry& entry : key_table().index.entries(map)) {
      override_entry(study, entry, folders);
    }
  }
  note_listed_map(study);
}

}  // namespace hdsim::study

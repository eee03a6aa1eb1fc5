#include "study/config/layer.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "study/config/spelling.hpp"

namespace hdsim::study {
namespace {

InputError unknown_key(const Node& node, const std::string& name) {
  const KeyTable& table = key_table();
  std::vector<std::string_view> names;
  for (const Key& key : table.keys()) {
    names.push_back(key.name);
  }
  names.insert(names.end(), table.sections().begin(), table.sections().end());
  names.insert(names.end(), {"name", "description", "sweep", "sweep.cases"});
  std::string hint = "; docs/study-keys.md lists the keys";
  if (node.key.find(':') != std::string::npos) {
    hint = "; YAML needs a space after the colon";
  } else if (const auto near = nearest(name, names)) {
    hint = *near == name ? "; it is not allowed here" : fmt::format("; did you mean '{}'?", *near);
  }
  return {node.where, fmt::format("unknown key '{}'{}", name, hint)};
}

/// The entry that a value given to a whole section stands for.
Entry abbreviated(const Node& node, std::string_view section) {
  const KeyTable& table = key_table();
  const bool is_empty = node.kind != Node::Kind::Scalar && node.children.empty();
  if (section == "dataset.synthetic" && is_empty) {
    const Key* key = table.find("dataset.synthetic.features");
    return {key, Node::scalar(to_text(key->read(Point{})), node.where)};
  }
  if (is_empty) {
    return {nullptr, {}};
  }
  const bool lacks_space = node.text.find(':') != std::string::npos;
  if ((section == "dataset" || section == "platform") && !lacks_space) {
    return {table.find(section == "dataset" ? "dataset.name" : "platform.preset"), node};
  }
  throw InputError(
      node.where, fmt::format("{} needs keys under it{}", section,
                              lacks_space ? ", with a space after each colon" : ", as key: value"));
}

void collect_entries(const Node& map, const std::string& prefix, std::vector<Entry>& entries) {
  const KeyTable& table = key_table();
  for (const Node& child : map.children) {
    const std::string name = prefix + child.key;
    Entry entry{table.find(name), {}};
    if (entry.key != nullptr) {
      entry.node = child;
    } else if (const auto section = match(name, {table.sections().begin(), table.sections().end()});
               !section) {
      throw unknown_key(child, name);
    } else if (child.kind == Node::Kind::Map && !child.children.empty()) {
      collect_entries(child, std::string(*section) + ".", entries);
    } else {
      entry = abbreviated(child, *section);
    }
    if (entry.key == nullptr) {
      continue;
    }
    if (const auto first = std::ranges::find(entries, entry.key, &Entry::key);
        first != entries.end()) {
      throw InputError(child.where, fmt::format("repeated key '{}', first given at {}",
                                                entry.key->name, to_string(first->node.where)));
    }
    entries.push_back(std::move(entry));
  }
}

bool name_different_sources(const Key& left, const Key& right) {
  return !left.data_source.empty() && !right.data_source.empty() &&
         left.data_source != right.data_source;
}

Provenance read_provenance(const Node& constant, const Key& key) {
  constant.expect_keys({"value", "source", "assumed", "calibrated", "range"});
  Provenance provenance;
  for (const auto& [basis, name] : names(Basis{})) {
    if (const Node* note = constant.find(name)) {
      if (provenance.basis != Basis::Unstated) {
        throw InputError(note->where,
                         key.name + " takes only one of source, assumed and calibrated");
      }
      provenance.basis = basis;
      provenance.note = note->as_text();
    }
  }
  if (const Node* range = constant.find("range")) {
    ValueType type = type_of_kind(ValueType::Kind::Pair);
    type.unit = key.type.unit;
    const auto ends = Codec<std::vector<double>>::from_value(
        parse_value(*range, type, "the range of " + key.name, {}));
    provenance.range = {std::min(ends[0], ends[1]), std::max(ends[0], ends[1])};
  }
  return provenance;
}

Node setting_to_node(const Setting& setting) {
  const Provenance& provenance = setting.provenance;
  if (provenance.basis == Basis::Unstated && !provenance.range) {
    return to_node(setting.value, setting.key->type);
  }
  Node constant = Node::map();
  constant.add("value", to_node(setting.value, setting.key->type));
  if (provenance.basis != Basis::Unstated) {
    constant.add(std::string(name_of(provenance.basis)), Node::scalar(provenance.note));
  }
  if (provenance.range) {
    constant.add("range",
                 to_node(std::vector<Value>{provenance.range->front(), provenance.range->back()}));
  }
  return constant;
}

}  // namespace

std::vector<Entry> find_entries(const Node& map, const std::string& prefix) {
  if (map.kind != Node::Kind::Map && map.kind != Node::Kind::Null) {
    throw InputError(map.where, "expected keys here, each as key: value");
  }
  std::vector<Entry> entries;
  collect_entries(map, prefix, entries);
  return entries;
}

Setting read_setting(const Entry& entry, const Folders& folders) {
  const Key& key = *entry.key;
  const Node* value = entry.node.find("value");
  return {.key = &key,
          .value = parse_value(value != nullptr ? *value : entry.node, key.type, key.name, folders),
          .where = entry.node.where,
          .provenance = value != nullptr ? read_provenance(entry.node, key) : Provenance{}};
}

Layer::Layer(const std::vector<Entry>& entries, const Folders& folders) {
  for (const Entry& entry : entries) {
    for (const Setting& earlier : settings_) {
      if (name_different_sources(*earlier.key, *entry.key)) {
        throw InputError(entry.node.where,
                         fmt::format("{} and {} name two sources of data; keep one",
                                     earlier.key->name, entry.key->name));
      }
    }
    settings_.push_back(read_setting(entry, folders));
  }
}

const Setting* Layer::find(const Key* key) const {
  const auto found = std::ranges::find(settings_, key, &Setting::key);
  return found == settings_.end() ? nullptr : &*found;
}

void Layer::set(Setting setting) {
  std::erase_if(settings_, [&](const Setting& earlier) {
    return earlier.key == setting.key || name_different_sources(*earlier.key, *setting.key);
  });
  settings_.push_back(std::move(setting));
}

void Layer::erase(const Key* key) {
  std::erase_if(settings_, [&](const Setting& setting) { return setting.key == key; });
}

Node Layer::to_node(std::string_view prefix) const {
  Node map = Node::map();
  for (const Key& key : key_table().keys()) {
    if (const Setting* setting = find(&key)) {
      map.add_nested(std::string_view(key.name).substr(prefix.size()), setting_to_node(*setting));
    }
  }
  return map;
}

}  // namespace hdsim::study

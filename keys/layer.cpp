#include "keys/layer.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "keys/codec.hpp"

namespace hdsim {
namespace {

bool name_different_sources(const KeySpec& left, const KeySpec& right) {
  return !left.data_source.empty() && !right.data_source.empty() &&
         left.data_source != right.data_source;
}

Provenance read_provenance(const Node& constant, const KeySpec& key) {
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
    const ValueType type{.kind = ValueType::Kind::Pair, .unit = key.type.unit};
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

Setting read_setting(const Entry& entry, const Folders& folders) {
  const KeySpec& key = *entry.key;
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

const Setting* Layer::find(const KeySpec* key) const {
  const auto found = std::ranges::find(settings_, key, &Setting::key);
  return found == settings_.end() ? nullptr : &*found;
}

void Layer::set(Setting setting) {
  std::erase_if(settings_, [&](const Setting& earlier) {
    return earlier.key == setting.key || name_different_sources(*earlier.key, *setting.key);
  });
  settings_.push_back(std::move(setting));
}

void Layer::erase(const KeySpec* key) {
  std::erase_if(settings_, [&](const Setting& setting) { return setting.key == key; });
}

Node Layer::to_node(std::string_view prefix) const {
  Node map = Node::map();
  std::vector<Setting> sorted = settings_;
  std::ranges::sort(sorted, {}, [](const Setting& setting) { return setting.key->position; });
  for (const Setting& setting : sorted) {
    map.add_nested(std::string_view(setting.key->name).substr(prefix.size()),
                   setting_to_node(setting));
  }
  return map;
}

}  // namespace hdsim

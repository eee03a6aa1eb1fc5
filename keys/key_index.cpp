#include "keys/key_index.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "keys/spelling.hpp"

namespace hdsim {

void KeyIndex::add(KeySpec& key) {
  key.position = by_name_.size();
  if (!by_name_.emplace(fold(key.name), &key).second) {
    throw std::logic_error("there are two keys named " + key.name);
  }
  const std::string_view name = names_.emplace_back(key.name);
  for (auto dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot + 1)) {
    if (std::ranges::find(sections_, name.substr(0, dot)) == sections_.end()) {
      names_.push_back(sections_.emplace_back(name.substr(0, dot)));
    }
  }
}

const KeySpec* KeyIndex::find(std::string_view name) const {
  const auto found = by_name_.find(fold(name));
  return found == by_name_.end() ? nullptr : found->second;
}

std::vector<Entry> KeyIndex::entries(const Node& map, const std::string& prefix) const {
  if (map.kind != Node::Kind::Map && map.kind != Node::Kind::Null) {
    throw InputError(map.where, "expected keys here, each as key: value");
  }
  std::vector<Entry> entries;
  collect(map, prefix, entries);
  return entries;
}

void KeyIndex::collect(const Node& map, const std::string& prefix,
                       std::vector<Entry>& entries) const {
  for (const Node& child : map.children) {
    const std::string name = prefix + child.key;
    Entry entry{find(name), {}};
    if (entry.key != nullptr) {
      entry.node = child;
    } else if (const auto section = match(name, sections_); !section) {
      throw unknown(child, name);
    } else if (child.kind == Node::Kind::Map && !child.children.empty()) {
      collect(child, std::string(*section) + ".", entries);
    } else {
      entry = abbreviated(child, *section);
    }
    if (const auto first = std::ranges::find(entries, entry.key, &Entry::key);
        first != entries.end()) {
      throw InputError(child.where, fmt::format("repeated key '{}', first given at {}",
                                                entry.key->name, to_string(first->node.where)));
    }
    if (entry.key != nullptr) {
      entries.push_back(std::move(entry));
    }
  }
}

Entry KeyIndex::abbreviated(const Node& node, std::string_view section) const {
  const auto found = shorthands_.find(section);
  const auto [key, blank] = found != shorthands_.end() ? found->second : decltype(found->second)();
  if (node.kind != Node::Kind::Scalar && node.children.empty()) {
    return {blank.empty() ? nullptr : key, Node::scalar(blank, node.where)};
  }
  const bool lacks_space = node.text.find(':') != std::string::npos;
  if (key == nullptr || !blank.empty() || lacks_space) {
    throw InputError(node.where, fmt::format("{} needs keys under it{}", section,
                                             lacks_space ? ", with a space after each colon"
                                                         : ", as key: value"));
  }
  return {key, node};
}

InputError KeyIndex::unknown(const Node& node, const std::string& name) const {
  std::string hint = fmt::format("{} lists the keys", manual_);
  if (node.key.find(':') != std::string::npos) {
    hint = "YAML needs a space after the colon";
  } else if (const auto near = nearest(name, names_)) {
    hint = *near == name ? "it is not allowed here" : fmt::format("did you mean '{}'?", *near);
  }
  return {node.where, fmt::format("unknown key '{}'; {}", name, hint)};
}

}  // namespace hdsim

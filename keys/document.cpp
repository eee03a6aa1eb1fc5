#include "keys/document.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "keys/spelling.hpp"

namespace hdsim {

Node Node::scalar(std::string text, Location where) {
  Node node;
  node.kind = Kind::Scalar;
  node.text = std::move(text);
  node.where = std::move(where);
  return node;
}

Node Node::list(std::vector<Node> items) {
  Node node;
  node.kind = Kind::List;
  node.children = std::move(items);
  return node;
}

Node Node::map() {
  Node node;
  node.kind = Kind::Map;
  return node;
}

const Node* Node::find(std::string_view name) const {
  const std::string wanted = fold(name);
  const auto found =
      std::ranges::find_if(children, [&](const Node& child) { return fold(child.key) == wanted; });
  return found == children.end() ? nullptr : &*found;
}

const Node& Node::at(std::string_view name) const {
  const Node* child = find(name);
  if (child == nullptr) {
    throw InputError(where, fmt::format("{} lacks '{}'", key.empty() ? "this entry" : key, name));
  }
  return *child;
}

const std::string& Node::as_text() const {
  if (kind != Kind::Scalar) {
    throw InputError(where, fmt::format("{} needs one value", key.empty() ? "this entry" : key));
  }
  return text;
}

std::string Node::text_of(std::string_view name) const {
  return find(name) == nullptr ? "" : at(name).as_text();
}

std::vector<std::string> Node::texts_of(std::string_view name) const {
  return list_of(name, &Node::as_text);
}

std::vector<Node> Node::items() const {
  return kind == Kind::List || kind == Kind::Null ? children : std::vector<Node>{*this};
}

void Node::expect_keys(const std::vector<std::string_view>& names) const {
  if (kind != Kind::Map) {
    throw InputError(where, fmt::format("{} needs keys from: {}", key.empty() ? "this entry" : key,
                                        fmt::join(names, ", ")));
  }
  for (const Node& child : children) {
    if (!match(child.key, names)) {
      throw InputError(child.where, fmt::format("unknown key '{}'{}", child.key,
                                                suggest_among(child.key, names)));
    }
  }
}

Node& Node::add(std::string name, Node value) {
  value.key = std::move(name);
  return children.emplace_back(std::move(value));
}

void Node::add_nested(std::string_view dotted_name, Node value) {
  const std::size_t dot = dotted_name.find('.');
  const std::string head(dotted_name.substr(0, dot));
  if (dot == std::string_view::npos) {
    add(head, std::move(value));
    return;
  }
  const auto found = std::ranges::find(children, head, &Node::key);
  Node& section = found == children.end() ? add(head, map()) : *found;
  section.add_nested(dotted_name.substr(dot + 1), std::move(value));
}

}  // namespace hdsim

#include "study/config/record.hpp"

#include <fmt/format.h>

#include "keys/codec.hpp"

namespace hdsim::study {
namespace {

template <typename T>
void read_entry(const Node& node, T& entry) {
  entry = Codec<T>::from_value(parse_value(node, Codec<T>::type(), node.key, {}));
}

void read_entry(const Node& node, model_file::ModelOutline& outline) {
  node.expect_keys({"bits", "encoder", "similarity"});
  outline = {.bits = field_of(node, "bits", outline.bits),
             .encoder = field_of(node, "encoder", outline.encoder),
             .similarity = field_of(node, "similarity", outline.similarity)};
}

template <typename T>
void read_entries(const Node& record, std::string_view name, std::map<std::string, T>& entries) {
  if (const Node* map = record.find(name)) {
    for (const Node& child : map->children) {
      read_entry(child, entries[child.key]);
    }
  }
}

template <typename T>
void add_entry(Node& map, const std::string& name, const T& entry) {
  if (const Value value = Codec<T>::to_value(entry); !to_text(value).empty()) {
    map.add(name, hdsim::to_node(value));
  }
}

void add_entry(Node& map, const std::string& name, const model_file::ModelOutline& outline) {
  Node& fields = map.add(name, Node::map());
  add_entry(fields, "bits", outline.bits);
  add_entry(fields, "encoder", outline.encoder);
  add_entry(fields, "similarity", outline.similarity);
}

template <typename T>
void add_entries(Node& record, const std::string& name, const std::map<std::string, T>& entries) {
  if (!entries.empty()) {
    Node& map = record.add(name, Node::map());
    for (const auto& [key, entry] : entries) {
      add_entry(map, key, entry);
    }
  }
}

}  // namespace

Record read_record(const Node& node) {
  Record record;
  const Node& format = node.at("format");
  record.format = field_of<int>(node, "format");
  if (record.format < 1 || record.format > study_format) {
    throw InputError(format.where,
                     fmt::format("this study has format {}, and this hdsim reads up to {}",
                                 format.text, study_format));
  }
  node.expect_keys({"format", "hdsim_version", "data_sha256", "map_sha256", "map_lowest_v",
                    "imports", "implied"});
  record.hdsim_version = node.at("hdsim_version").as_text();
  record.data_sha256 = field_of<std::vector<std::string>>(node, "data_sha256");
  read_entries(node, "map_sha256", record.map_sha256);
  read_entries(node, "map_lowest_v", record.map_lowest_v);
  read_entries(node, "imports", record.imports);
  read_entries(node, "implied", record.implied);
  return record;
}

Node to_node(const Record& record) {
  Node node = Node::map();
  add_entry(node, "format", record.format);
  add_entry(node, "hdsim_version", record.hdsim_version);
  add_entry(node, "data_sha256", record.data_sha256);
  add_entries(node, "map_sha256", record.map_sha256);
  add_entries(node, "map_lowest_v", record.map_lowest_v);
  add_entries(node, "imports", record.imports);
  add_entries(node, "implied", record.implied);
  return node;
}

}  // namespace hdsim::study

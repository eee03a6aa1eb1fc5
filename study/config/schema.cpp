#include "study/config/schema.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "study/keys/provisos.hpp"

namespace hdsim::study {
namespace {

using Json = nlohmann::json;

/// Any number that YAML leaves as text, such as `450mV`, `1e-5` or `10_000`.
constexpr const char* quantity_pattern = R"(^\+?[0-9.][0-9._]*([eE][-+]?[0-9]+)? ?[^0-9 ,]*$)";

Json any_of(std::vector<Json> schemas) { return {{"anyOf", std::move(schemas)}}; }
Json of_type(const char* name) { return {{"type", name}}; }
Json list_of(Json item) { return {{"type", "array"}, {"items", std::move(item)}}; }
Json reference_to(const std::string& name) { return {{"$ref", "#/definitions/" + name}}; }

Json closed_map(Json properties) {
  return {{"type", Json::array({"object", "null"})},
          {"properties", std::move(properties)},
          {"additionalProperties", false}};
}

Json number_schema(const ValueType& type) {
  Json number = of_type(type.kind == ValueType::Kind::Integer ? "integer" : "number");
  number[type.excludes_low ? "exclusiveMinimum" : "minimum"] = type.low;
  if (std::isfinite(type.high)) {
    number["maximum"] = type.high;
  }
  return any_of({number, reference_to("quantity")});
}

Json item_schema(const ValueType& type) {
  switch (type.kind) {
    case ValueType::Kind::Flag:
      return of_type("boolean");
    case ValueType::Kind::Integer:
    case ValueType::Kind::Real:
      return number_schema(type);
    case ValueType::Kind::Choice:
      return {{"enum", type.words}};
    case ValueType::Kind::Pair:
      return {{"type", "array"}, {"minItems", 2}, {"maxItems", 2}};
    default:
      return any_of({of_type("string"), of_type("number")});
  }
}

Json value_schema(const Key& key) {
  std::vector<Json> forms{item_schema(key.type)};
  if (key.type.is_list) {
    forms.push_back(list_of(item_schema(key.type)));
  }
  if (key.type.kind != ValueType::Kind::Choice && !key.type.words.empty()) {
    forms.push_back({{"enum", key.type.words}});
  }
  return any_of(forms);
}

/// Adds a key to a map of properties under its dotted name and under each way of nesting it.
void add_property(Json& properties, const std::string& name, const Json& schema) {
  properties[name] = schema;
  const std::size_t dot = name.find('.');
  if (dot != std::string::npos) {
    Json& section = properties[name.substr(0, dot)];
    if (section.is_null()) {
      section = closed_map(Json::object());
    }
    add_property(section["properties"], name.substr(dot + 1), schema);
  }
}

Json shared_definitions() {
  const Json text = of_type("string");
  const Json any = Json::object();
  Json constant = closed_map({{"value", any},
                              {"source", text},
                              {"assumed", text},
                              {"calibrated", text},
                              {"range", of_type("array")}});
  constant["type"] = "object";
  constant["required"] = Json::array({"value"});
  Json range = closed_map({{"from", any}, {"to", any}, {"step", any}, {"factor", any}});
  range["type"] = "object";
  range["required"] = Json::array({"from", "to"});
  return {{"quantity", {{"type", "string"}, {"pattern", quantity_pattern}}},
          {"constant", constant},
          {"range", range}};
}

std::string explanation(const Key& key) {
  std::string provisos;
  for (const Proviso& proviso : key.provisos) {
    // The help of model.import says once what it stands in for.
    if (proviso.holds != only::without_import.holds) {
      provisos.append(provisos.empty() ? " Only " : ", and ").append(proviso.text);
    }
  }
  return fmt::format("{}{}{}", key.help, provisos, provisos.empty() ? "" : ".");
}

std::string default_text(const Key& key) {
  if (key.name.starts_with("platform.") && key.name != "platform.preset") {
    return "preset";
  }
  return key.default_text.empty() ? "" : fmt::format("`{}`", key.default_text);
}

/// The table that lists a key: that of its section, with the platform's large parts apart.
std::string heading_of(const Key& key) {
  for (const char* part :
       {"platform.prices", "platform.area", "platform.ddr", "platform.error_rate"}) {
    if (key.name.starts_with(part + std::string("."))) {
      return fmt::format("`{}`", part);
    }
  }
  const std::size_t dot = key.name.find('.');
  return dot == std::string::npos ? "Top level" : fmt::format("`{}`", key.name.substr(0, dot));
}

}  // namespace

std::string json_schema() {
  Json definitions = shared_definitions();
  Json settings = Json::object();
  Json swept = Json::object();
  for (const Key& key : key_table().keys) {
    const Json value = reference_to(key.name);
    const Json step = any_of({value, reference_to("range")});
    definitions[key.name] = value_schema(key);
    definitions["set." + key.name] = any_of({value, reference_to("constant")});
    definitions["swept." + key.name] = any_of({step, list_of(step)});
    for (const char* use : {"set.", "swept."}) {
      definitions[use + key.name]["description"] =
          fmt::format("{} Takes {}.", explanation(key), describe(key.type));
    }
    add_property(settings, key.name, reference_to("set." + key.name));
    if (key.is_sweepable) {
      add_property(swept, key.name, reference_to("swept." + key.name));
    }
  }
  for (const char* section : {"dataset", "platform"}) {
    settings[section]["type"].push_back("string");
    swept[section]["type"].push_back("string");
    swept[section]["type"].push_back("array");
  }
  definitions["case"] = closed_map(swept);
  swept["cases"] = list_of(reference_to("case"));
  settings["sweep"] = closed_map(swept);
  settings["name"] = settings["description"] = of_type("string");
  settings["recorded"] = settings["presets"] = of_type("object");

  Json schema = closed_map(settings);
  schema["$schema"] = "http://json-schema.org/draft-07/schema#";
  schema["title"] = "hdsim study";
  schema["patternProperties"]["^x-"] = Json::object();
  schema["definitions"] = definitions;
  return schema.dump(1) + "\n";
}

std::string key_reference() {
  std::vector<std::pair<std::string, std::string>> tables;
  for (const Key& key : key_table().keys) {
    const std::string heading = heading_of(key);
    auto table = std::ranges::find(tables, heading, &decltype(tables)::value_type::first);
    if (table == tables.end()) {
      table = tables.insert(table, {heading, ""});
    }
    table->second += fmt::format("| `{}` | {} | {} | {} |\n", key.name, describe(key.type),
                                 default_text(key), explanation(key));
  }
  std::string text;
  for (const auto& [heading, rows] : tables) {
    text += fmt::format("\n### {}\n\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n{}",
                        heading, rows);
  }
  return text;
}

}  // namespace hdsim::study

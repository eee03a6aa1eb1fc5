#include "study/keys/key.hpp"

#include <algorithm>

namespace hdsim::study {

KeyTable::KeyTable() {
  Key common;
  common.affects(Stage::Result);
  const Section<Point> study(*this, common, std::identity(), std::identity());
  for (const auto add : {add_dataset_keys, add_model_keys, add_memory_keys, add_platform_keys,
                         add_supply_keys, add_technology_keys, add_curve_keys, add_run_keys}) {
    add(study);
  }
  for (Key& key : keys) {
    key.default_text = to_text(key.read(Point()));
    index.add(key);
  }
  index.add_shorthand("dataset", "dataset.name");
  index.add_shorthand("platform", "platform.preset");
  const Key* features = find("dataset.synthetic.features");
  index.add_shorthand("dataset.synthetic", features->name, features->default_text);
}

bool Key::applies(const Point& point) const {
  return std::ranges::all_of(provisos,
                             [&](const Proviso& proviso) { return proviso.holds(point); });
}

bool Key::names(const Point& point) const {
  return std::ranges::all_of(provisos, [&](const Proviso& proviso) {
    return proviso.holds(point) || (proviso.hangs_on_conditions && !is_condition);
  });
}

Key& Key::unit(std::string_view unit) {
  type.unit = unit;
  return *this;
}

Key& Key::range(double low, double high) {
  type.low = low;
  type.high = high;
  return *this;
}

Key& Key::positive() {
  if (type.kind == ValueType::Kind::Integer) {
    return at_least(1);
  }
  type.excludes_low = true;
  return *this;
}

Key& Key::word(std::string_view word, const Value& meaning) {
  type.words.push_back(word);
  read = [read = read, word, meaning = to_text(meaning)](const Point& point) {
    Value value = read(point);
    return to_text(value) == meaning ? Value{std::string(word)} : value;
  };
  write = [write = write, word, meaning](Point& point, const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    write(point, text != nullptr && *text == word ? meaning : value);
  };
  return *this;
}

Key& Key::preset(std::string_view folder) {
  type.kind = ValueType::Kind::Preset;
  type.folder = folder;
  return *this;
}

Key& Key::when(Proviso proviso) {
  provisos.push_back(proviso);
  return *this;
}

Key& Key::affects(Stage stage, Predicate when) {
  effects.clear();
  return also_affects(stage, when);
}

Key& Key::also_affects(Stage stage, Predicate when) {
  effects.push_back({stage, when});
  return *this;
}

Key& Key::affects_no_stage() {
  effects.clear();
  return *this;
}

Key& Key::then(void (*action)(Point&)) {
  write = [write = write, action](Point& point, const Value& value) {
    write(point, value);
    action(point);
  };
  return *this;
}

Key& Key::implied(void (*action)(Point&, bool)) {
  imply = action;
  return *this;
}

Key& Key::optional() {
  is_hardware = false;
  return *this;
}

Key& Key::condition() {
  is_condition = true;
  return *this;
}

const KeyTable& key_table() {
  static const KeyTable table;
  return table;
}

}  // namespace hdsim::study

#include "study/config/key.hpp"

#include <algorithm>
#include <stdexcept>

#include "study/config/spelling.hpp"

namespace hdsim::study {
namespace {

KeyTable make_key_table() {
  KeyTable table;
  Key common;
  common.affects(Stage::Result);
  const Section<Point> study(
      table, common, [](Point& point) -> Point& { return point; },
      [](const Point& point) -> const Point& { return point; });
  add_dataset_keys(study);
  add_model_keys(study);
  add_memory_keys(study);
  add_platform_keys(study);
  add_technology_keys(study);
  add_curve_keys(study);
  add_run_keys(study);
  return table;
}

}  // namespace

bool Key::applies(const Point& point) const {
  return std::ranges::all_of(conditions,
                             [&](const Condition& condition) { return condition.holds(point); });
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

Key& Key::at_least(double low) { return range(low, type.high); }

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

Key& Key::when(Condition condition) {
  conditions.push_back(condition);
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

Key& KeyTable::add(Key key) {
  Key& added = keys_.emplace_back(std::move(key));
  if (!by_name_.emplace(fold(added.name), &added).second) {
    throw std::logic_error("the key table has two rows for " + added.name);
  }
  for (std::size_t dot = added.name.find('.'); dot != std::string::npos;
       dot = added.name.find('.', dot + 1)) {
    std::string section = added.name.substr(0, dot);
    if (std::ranges::find(sections_, section) == sections_.end()) {
      sections_.push_back(std::move(section));
    }
  }
  return added;
}

const Key* KeyTable::find(std::string_view name) const {
  const auto found = by_name_.find(fold(name));
  return found == by_name_.end() ? nullptr : found->second;
}

const KeyTable& key_table() {
  static const KeyTable table = make_key_table();
  return table;
}

}  // namespace hdsim::study

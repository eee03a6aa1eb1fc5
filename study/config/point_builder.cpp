#include "study/config/point_builder.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "study/keys/provisos.hpp"

namespace hdsim::study {
namespace {

const Choice* choice_of(std::string_view key, const std::vector<Choice>& choices) {
  const auto found = std::ranges::find_if(
      choices, [&](const Choice& choice) { return choice.series->key->name == key; });
  return found == choices.end() ? nullptr : &*found;
}

/// The setting of a key that wins among the study's and those of the presets loaded so far.
const Setting* winning_setting(const Key* key, const Layer& study, const Base& base) {
  const Setting* setting = study.find(key);
  for (const Layer* preset : base.presets) {
    if (setting == nullptr && preset != nullptr) {
      setting = preset->find(key);
    }
  }
  return setting;
}

/// A technology that names a curve amends that one alone.
Layer beside_curve(const Layer& technology, const std::string& curve) {
  Layer kept = technology;
  const Setting* named = technology.find(key_table().find("platform.curve"));
  for (const Setting& setting : technology.settings()) {
    if (named != nullptr && to_text(named->value) != curve &&
        setting.key->name.starts_with("platform.error_rate.")) {
      kept.erase(setting.key);
    }
  }
  return kept;
}

}  // namespace

PointBuilder::PointBuilder(Description description, bool read_files)
    : description_(std::move(description)), read_files_(read_files) {}

Record PointBuilder::record_of_files() const {
  Record record;
  for (const auto& [id, map] : maps_) {
    record.map_sha256[std::get<std::string>(id)] = map.sha256;
    if (map.lowest_v) {
      record.map_lowest_v[std::get<std::string>(id)] = *map.lowest_v;
    }
  }
  record.imports = imports_;
  return record;
}

std::size_t PointBuilder::prepare(const std::vector<Choice>& choices, Point& point) {
  const std::size_t base = base_for(choices);
  point = choose(base, choices);
  if (!point.import.empty() && !imports_.contains(point.import)) {
    imports_[point.import] = read_files_ ? model_file::read_model_outline(point.import)
                                         : description_.record.imports[point.import];
  }
  complete(point, base, choices);
  // A stored study was checked when it ran, and no later rule may lock it away.
  if (read_files_) {
    check(point, choices, bases_[base]);
  }
  if (only::with_map.holds(point) && !maps_.contains(map_id(point))) {
    maps_[map_id(point)] = load_map(point);
    attach_map(point);
  }
  return base;
}

Point PointBuilder::build(std::size_t base, const std::vector<Choice>& choices) const {
  Point point = choose(base, choices);
  complete(point, base, choices);
  return point;
}

Point PointBuilder::choose(std::size_t base, const std::vector<Choice>& choices) const {
  Point point = bases_[base].point;
  for (const Choice& choice : choices) {
    key_table()[choice.series->key].write(point, *choice.value);
  }
  return point;
}

void PointBuilder::complete(Point& point, std::size_t base,
                            const std::vector<Choice>& choices) const {
  if (!point.import.empty()) {
    point.imported = imports_.at(point.import);
  }
  for (const auto& [key, is_set] : bases_[base].implied) {
    key->imply(point, is_set || choice_of(key->name, choices) != nullptr);
  }
  attach_map(point);
}

FaultMap PointBuilder::load_map(const Point& point) const {
  const std::string file = point.memory.map_file;
  if (read_files_) {
    return read_fault_map(file, point.platform.fault_bank,
                          description_.gives("platform.memory.fault_bank.rows") ||
                              description_.gives("platform.memory.fault_bank.row_bits"));
  }
  const Record& record = description_.record;
  return {nullptr, record.map_sha256.contains(file) ? record.map_sha256.at(file) : "",
          record.map_lowest_v.contains(file) ? std::optional(record.map_lowest_v.at(file))
                                             : std::nullopt};
}

Location PointBuilder::locate(const std::vector<std::string_view>& keys,
                              const std::vector<Choice>& choices, const Base& base) const {
  for (const std::string_view key : keys) {
    if (const Choice* choice = choice_of(key, choices)) {
      return choice->series->where;
    }
    if (const Setting* setting = description_.settings.find(key_table().find(key))) {
      return setting->where;
    }
  }
  const Setting* preset = winning_setting(key_table().find(keys.front()), {}, base);
  return preset != nullptr ? preset->where : Location{description_.file.string()};
}

std::size_t PointBuilder::base_for(const std::vector<Choice>& choices) {
  std::array<std::string, preset_kinds.size()> swept;
  for (std::size_t kind = 0; kind < swept.size(); ++kind) {
    if (const Choice* choice = choice_of(preset_kinds.at(kind).key, choices)) {
      swept.at(kind) = to_text(*choice->value);
    }
  }
  const auto [entry, is_new] = base_indices_.try_emplace(swept, bases_.size());
  if (is_new) {
    bases_.push_back(make_base(choices));
  }
  return entry->second;
}

Base PointBuilder::make_base(const std::vector<Choice>& choices) {
  Base base;
  for (std::size_t kind = 0; kind < preset_kinds.size(); ++kind) {
    const Key* key = key_table().find(preset_kinds.at(kind).key);
    const Choice* choice = choice_of(key->name, choices);
    const Setting* setting = winning_setting(key, description_.settings, base);
    const std::string name = to_text(choice != nullptr    ? *choice->value
                                     : setting != nullptr ? setting->value
                                                          : key->read(base.point));
    const Location where = locate({key->name, "platform.preset"}, choices, base);
    if (name.empty()) {
      throw InputError(where, fmt::format("the preset {} does not give {}. To amend another, start "
                                          "it with preset: fdx22",
                                          base.names.front(), key->name));
    }
    base.names.at(kind) = name;
    base.presets.at(kind) = &description_.presets.load(kind, name, where);
  }
  const auto [platform, technology, curve] = base.presets;
  apply_layer(*curve, base.point);
  apply_layer(beside_curve(*technology, base.names.back()), base.point);
  apply_layer(*platform, base.point);
  apply_layer(description_.settings, base.point);
  base.point.memory.map_is_listed = description_.lists_map;
  for (const Key& key : key_table().keys) {
    if (key.imply != nullptr) {
      base.implied.emplace_back(&key, description_.settings.find(&key) != nullptr);
    }
    if (key.is_hardware && winning_setting(&key, description_.settings, base) == nullptr) {
      base.missing.push_back(&key);
    }
  }
  return base;
}

void PointBuilder::check(const Point& point, const std::vector<Choice>& choices,
                         const Base& base) const {
  const auto names_data = [](const KeySpec* key) { return key->data_source == "synthetic"; };
  if (point.import.empty() && point.dataset.name.empty() && point.dataset.files.train.empty() &&
      std::ranges::none_of(description_.settings.settings(), names_data, &Setting::key) &&
      std::ranges::none_of(choices, names_data,
                           [](const Choice& choice) { return choice.series->key; })) {
    throw InputError({description_.file.string()},
                     "the study needs one of dataset.name, dataset.train, dataset.synthetic and "
                     "model.import");
  }
  for (const Key* key : base.missing) {
    if (key->applies(point) && choice_of(key->name, choices) == nullptr) {
      throw InputError(
          locate({"platform.technology", "platform.curve", "platform.preset"}, choices, base),
          fmt::format("{} has no value: neither the study nor its presets ({}) give it", key->name,
                      fmt::join(base.names, ", ")));
    }
  }
  for (const Rule& rule : key_table().rules) {
    if (const std::string complaint = rule.complaint(point); !complaint.empty()) {
      throw InputError(locate(rule.keys, choices, base), complaint);
    }
  }
}

void PointBuilder::attach_map(Point& point) const {
  if (!only::with_map.holds(point)) {
    return;
  }
  if (const auto found = maps_.find(map_id(point)); found != maps_.end()) {
    point.memory.faults.map.faults = found->second.faults;
    point.memory.faults.map.named = found->second.named;
    point.memory.map_sha256 = found->second.sha256;
    point.memory.map_lowest_v = found->second.lowest_v;
  }
}

PointBuilder::MapId PointBuilder::map_id(const Point& point) {
  return {point.memory.map_file, point.platform.fault_bank.rows,
          point.platform.fault_bank.row_bits};
}

}  // namespace hdsim::study

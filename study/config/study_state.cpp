#include "study/config/study_state.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "keys/spelling.hpp"
#include "study/config/catalogue.hpp"
#include "study/keys/provisos.hpp"

namespace hdsim::study {
namespace {

std::string shared_folder(const KeySpec& key, const Sweep& sweep) {
  std::optional<std::string> shared;
  for (const Series* series : sweep.series()) {
    if (series->key != &key ||
        (key.type.kind != ValueType::Kind::Path && key.type.kind != ValueType::Kind::Preset)) {
      continue;
    }
    for (const Value& value : series->values) {
      const std::string path = to_text(value);
      if (path.starts_with('/')) {
        shared = shared.value_or(path);
        shared->erase(std::ranges::mismatch(*shared, path).in1, shared->end());
      }
    }
  }
  return shared ? shared->substr(0, shared->rfind('/') + 1) : "";
}

/// Checks what a value refers to. A path may lead into an archive, so it is enough that it starts
/// with a file.
void check_reference(const KeySpec& key, const Value& value, const Location& where,
                     const datasets::Catalogue& catalogue) {
  if (key.name == "dataset.name") {
    std::vector<std::string_view> names;
    for (const datasets::NamedSet& set : catalogue.sets) {
      names.push_back(set.name);
    }
    const std::string name = to_text(value);
    if (name.starts_with('/')) {
      throw InputError(where, "dataset.name takes a set's name; give a file as dataset.train");
    }
    if (!match(name, names)) {
      throw InputError(where, fmt::format("dataset.name: unknown value '{}'{}", name,
                                          suggest_among(name, names)));
    }
  } else if (key.type.kind == ValueType::Kind::Path) {
    std::filesystem::path path = to_text(value);
    while (!std::filesystem::exists(path)) {
      path = path.parent_path();
    }
    if (std::filesystem::is_directory(path)) {
      throw InputError(where, fmt::format("{}: there is no file {}", key.name, to_text(value)));
    }
  }
}

/// Calls `visit(key, value, where)` for every value that the study itself gives.
template <typename Visit>
void for_each_value(const Description& study, const Visit& visit) {
  for (const Setting& setting : study.settings.settings()) {
    visit(*setting.key, setting.value, setting.where);
  }
  for (const Series* series : study.sweep.series()) {
    for (const Value& value : series->values) {
      visit(*series->key, value, series->where);
    }
  }
}

void note_implied_values(Study::State& state, const std::vector<const Key*>& keys,
                         const Point& point) {
  for (const Key* key : keys) {
    if (key->applies(point)) {
      const Value value = key->read(point);
      Value& known = state.implied.try_emplace(key, value).first->second;
      known = to_text(known) == to_text(value) ? value : Value{};
    }
  }
}

bool is_extrapolated(const Point& point) {
  const faultsim::ErrorCurve& curve = point.platform.curve;
  return only::with_random_faults.holds(point) && only::with_sram.holds(point) &&
         !point.memory.ber && point.memory.supply.mode == Supply::Mode::Fixed &&
         curve.extrapolates(point.voltage_v()) && !curve.crashes(point.voltage_v());
}

std::string extrapolation_warning(const std::string& curve, const std::set<double>& voltages) {
  const std::string which = voltages.size() <= 4
                                ? fmt::format("{} V", fmt::join(voltages, ", "))
                                : fmt::format("{} values between {} and {} V", voltages.size(),
                                              *voltages.begin(), *voltages.rbegin());
  return fmt::format(
      "memory.voltage is outside the range of the curve {} at {}; the error rate is "
      "extrapolated there",
      curve, which);
}

void warn_of_idle_keys(Study::State& state) {
  const Description& study = state.description();
  const Point first = state.builder.build(0, study.sweep.choices(0));
  std::unordered_set<const Key*> seen;
  const auto check = [&](const Key* key, const Location& where) {
    if (!state.uses(key) && seen.insert(key).second) {
      const auto unmet = std::ranges::find_if_not(
          key->provisos, [&](const Proviso& proviso) { return proviso.holds(first); });
      state.warnings.push_back(fmt::format("{}: {} has no effect; it applies only {}",
                                           to_string(where), key->name, unmet->text));
    }
  };
  // A resolved study spells out its defaults, which an override may then leave idle.
  const auto is_written_default = [&](const Setting& setting) {
    return !study.record.hdsim_version.empty() && setting.where.line > 0 &&
           to_text(setting.value) == key_table()[setting.key].default_text;
  };
  for (const Setting& setting : study.settings.settings()) {
    if (study.sweep.always_sets(setting.key)) {
      state.warnings.push_back(fmt::format("{}: {} has no effect here, since it is also swept",
                                           to_string(setting.where), setting.key->name));
    } else if (!is_written_default(setting)) {
      check(&key_table()[setting.key], setting.where);
    }
  }
  for (const Series* series : study.sweep.series()) {
    check(&key_table()[series->key], series->where);
  }
}

void warn_of_changes_since_recorded(Study::State& state) {
  const Record& record = state.description().record;
  if (record.format < study_format) {
    state.warnings.emplace_back(
        "the study was resolved by an earlier hdsim; CHANGELOG.md says which results have changed");
  } else if (!record.hdsim_version.empty() && record.hdsim_version != HDSIM_VERSION) {
    state.warnings.push_back(fmt::format("the study was resolved by hdsim {}, and this is {}",
                                         record.hdsim_version, HDSIM_VERSION));
  }
  const Record now = state.builder.record_of_files();
  for (const auto& [path, hash] : now.map_sha256) {
    if (record.map_sha256.contains(path) && record.map_sha256.at(path) != hash) {
      state.warnings.push_back(path + " has changed since the study was resolved");
    }
  }
  if (state.read_files) {
    for (const auto& [key, name] : state.description().presets.outdated()) {
      state.warnings.push_back(
          fmt::format("the study's own copy of the preset {1} is used, though the file has "
                      "changed; --set {0}={1} reads the file",
                      key, name));
    }
  }
}

}  // namespace

Study::State::State(Description description, bool reads_files)
    : builder(std::move(description), reads_files), read_files(reads_files) {
  const Description& study = builder.description();
  catalogue = load_catalogue(study.configs);
  if (read_files) {
    for_each_value(study, [&](const KeySpec& key, const Value& value, const Location& where) {
      check_reference(key, value, where, catalogue);
    });
  }
  for (const Series* series : study.sweep.series()) {
    if (std::ranges::find(swept_keys, series->key->name) == swept_keys.end()) {
      swept_keys.push_back(series->key->name);
      columns.push_back({&key_table()[series->key], shared_folder(*series->key, study.sweep)});
    }
  }

  std::vector<const Key*> idle;
  std::vector<const Key*> left_to_others;
  for (const Key& key : key_table().keys) {
    idle.push_back(&key);
    if (key.imply != nullptr && study.settings.find(&key) == nullptr && !study.sweep.has(&key)) {
      left_to_others.push_back(&key);
    }
  }
  std::map<double, double> supply_of_ber;
  std::unordered_set<std::string> seen;
  std::map<std::string, std::set<double>> extrapolated_v;  // By curve, so that a sweep warns once.
  Point point;
  for (std::size_t combination = 0; combination < study.sweep.size(); ++combination) {
    const std::size_t base = builder.prepare(study.sweep.choices(combination), point);
    if (seen.insert(fmt::to_string(fmt::join(swept_values(point), "\n"))).second) {
      places.push_back({combination, base});
      std::erase_if(idle, [&](const Key* key) { return key->applies(point); });
      if (is_extrapolated(point)) {
        extrapolated_v[point.presets.curve].insert(point.voltage_v());
      }
      note_implied_values(*this, left_to_others, point);
      // With a map, the voltage has faults of its own.
      if (const auto& ber = point.memory.ber; ber && !only::with_map.holds(point)) {
        const double lowered_v =
            std::min(point.voltage_v() - point.platform.technology.nominal_v, 0.0);
        if (supply_of_ber.try_emplace(*ber, lowered_v).first->second != lowered_v) {
          shared_bers.insert(*ber);
        }
      }
    }
  }
  if (places.size() * point.replicates > max_points) {
    throw InputError({study.file},
                     fmt::format("{} points with {} replicates each are past the limit of {}",
                                 places.size(), point.replicates, max_points));
  }
  unused.insert(idle.begin(), idle.end());

  warn_of_idle_keys(*this);
  for (const auto& [curve, voltages] : extrapolated_v) {
    warnings.push_back(extrapolation_warning(curve, voltages));
  }
  warn_of_changes_since_recorded(*this);
}

Value Study::State::implied_value(const Key* key) const {
  const auto found = implied.find(key);
  return found != implied.end() ? found->second : Value{};
}

std::vector<std::string> Study::State::swept_values(const Point& point) const {
  std::vector<std::string> values;
  values.reserve(columns.size());
  for (const auto& [key, folder] : columns) {
    const std::string text = key->names(point) ? to_text(key->read(point)) : "";
    values.push_back(text.starts_with(folder) ? text.substr(folder.size()) : text);
  }
  return values;
}

}  // namespace hdsim::study

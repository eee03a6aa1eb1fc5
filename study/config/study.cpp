#include "study/config/study.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "study/config/study_state.hpp"
#include "study/config/upgrade.hpp"

namespace hdsim::study {
namespace {

Study finish_loading(const Node& root, const std::filesystem::path& file,
                     const LoadOptions& options) {
  Description description = read_any_format(
      root, file, options.configs.empty() ? default_configs_folder() : options.configs,
      options.read_files);
  for (const std::string& assignment : options.overrides) {
    apply_override(description, assignment);
  }
  return Study(std::make_shared<Study::State>(std::move(description), options.read_files));
}

/// The study's settings that take effect, with the defaults of the keys that it leaves out.
Layer resolved_settings(const Study::State& state) {
  const Description& study = state.description();
  const Point defaults;
  // A default of synthetic data beside another source would read as two sources.
  const bool is_all_synthetic = !state.uses(key_table().find("dataset.name")) &&
                                !state.uses(key_table().find("dataset.train"));
  Layer layer;
  for (const Key& key : key_table().keys) {
    if (!state.uses(&key) || study.sweep.always_sets(&key)) {
      continue;
    }
    const Value value = key.imply != nullptr ? state.implied_value(&key) : key.read(defaults);
    const bool has_default =
        (!key.name.starts_with("platform.") || key.name == "platform.preset") &&
        !std::holds_alternative<std::monostate>(value) &&
        (key.data_source.empty() || is_all_synthetic);
    if (const Setting* setting = study.settings.find(&key)) {
      layer.set(*setting);
    } else if (has_default) {
      layer.set({&key, value, {}, {}});
    }
  }
  return layer;
}

Node used_presets(const Study::State& state) {
  Node presets = Node::map();
  for (std::size_t kind = 0; kind < preset_kinds.size(); ++kind) {
    Node& section = presets.add(std::string(preset_kinds.at(kind).section), Node::map());
    std::set<std::string> written;
    for (const Base& base : state.builder.bases()) {
      if (written.insert(base.names.at(kind)).second) {
        section.add(base.names.at(kind), base.presets.at(kind)->to_node("platform."));
      }
    }
  }
  return presets;
}

}  // namespace

std::filesystem::path default_configs_folder() {
  const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  return std::filesystem::exists(folder / "configs/platforms")
             ? folder / "configs"
             : folder.parent_path() / "share/hdsim/configs";
}

Study load_study(const std::filesystem::path& file, const LoadOptions& options) {
  if (file == "-") {
    return finish_loading(read_yaml("/dev/stdin", "study"), "study", options);
  }
  return finish_loading(read_yaml(file), file, options);
}

Study parse_study(const std::string& text, const std::filesystem::path& file,
                  const LoadOptions& options) {
  return finish_loading(parse_yaml(text, file.string()), file, options);
}

Study::Study(std::shared_ptr<const State> state) : state_(std::move(state)) {}

const std::string& Study::name() const { return state_->description().name; }
const std::string& Study::description() const { return state_->description().summary; }
const std::filesystem::path& Study::file() const { return state_->description().file; }
const Goal& Study::goal() const { return state_->builder.bases().front().point.goal; }
const std::vector<std::string>& Study::warnings() const { return state_->warnings; }
const datasets::Catalogue& Study::catalogue() const { return state_->catalogue; }
const Record& Study::record() const { return state_->description().record; }
std::size_t Study::size() const { return state_->places.size(); }
const std::vector<std::string>& Study::swept_keys() const { return state_->swept_keys; }

Point Study::point(std::size_t index) const {
  const State::Place& place = state_->places.at(index);
  Point point =
      state_->builder.build(place.base, state_->description().sweep.choices(place.combination));
  point.memory.ber_is_shared = point.memory.ber && state_->shared_bers.contains(*point.memory.ber);
  return point;
}

std::size_t Study::replicates() const { return state_->builder.bases().front().point.replicates; }

Point Study::run(std::size_t index) const {
  Point run = point(index / replicates());
  run.seed += index % replicates();
  return run;
}

SweptKey Study::swept_key(std::size_t index) const {
  using Kind = SweptKey::Kind;
  const auto& [key, folder] = state_->columns.at(index);
  return {key->name == "seed" ? Kind::Seed
          : key->is_condition ? Kind::Condition
                              : Kind::Choice,
          key->type.unit, key->type.is_list, folder};
}

std::vector<std::string> Study::swept_values(std::size_t index) const {
  return state_->swept_values(point(index));
}

std::map<std::string, std::string> Study::values(std::size_t index) const {
  const Point settings = point(index);
  std::map<std::string, std::string> values;
  for (const Key& key : key_table().keys) {
    if (const std::string text = key.applies(settings) ? to_text(key.read(settings)) : "";
        !text.empty()) {
      values[key.name] = text.starts_with('/') ? text.substr(text.rfind('/') + 1) : text;
    }
  }
  return values;
}

std::vector<Constant> Study::constants() const {
  const Description& study = state_->description();
  std::vector<Constant> constants;
  std::set<const Setting*> listed;
  for (const Base& base : state_->builder.bases()) {
    for (const Key& key : key_table().keys) {
      if (!key.name.starts_with("platform.") || key.type.kind == ValueType::Kind::Preset ||
          !state_->uses(&key) || study.sweep.always_sets(&key)) {
        continue;
      }
      const Setting* setting = study.settings.find(&key);
      std::string preset;
      for (std::size_t kind = 0; setting == nullptr && kind < preset_kinds.size(); ++kind) {
        setting = base.presets.at(kind)->find(&key);
        preset = base.names.at(kind);
      }
      if (setting != nullptr && listed.insert(setting).second) {
        constants.push_back({key.name, to_text(setting->value), std::string(key.type.unit),
                             key.help, preset, setting->provenance});
      }
    }
  }
  return constants;
}

std::string Study::resolved_yaml(const std::vector<std::string>& data_sha256) const {
  const Description& study = state_->description();
  Node root = Node::map();
  root.add("name", Node::scalar(study.name));
  if (!study.summary.empty()) {
    root.add("description", Node::scalar(study.summary));
  }
  std::ranges::move(resolved_settings(*state_).to_node().children,
                    std::back_inserter(root.children));
  if (!swept_keys().empty()) {
    root.add("sweep", study.sweep.to_node());
  }
  Record record = state_->builder.record_of_files();
  record.hdsim_version = HDSIM_VERSION;
  record.data_sha256 = data_sha256;
  for (const Key& key : key_table().keys) {
    if (const std::string text = to_text(state_->implied_value(&key)); !text.empty()) {
      record.implied[key.name] = text;
    }
  }
  root.add("recorded", to_node(record));
  root.add("presets", used_presets(*state_));
  return to_yaml(root);
}

Study Study::only(std::size_t index, const std::vector<std::string>& overrides) const {
  Description study = state_->description();
  const Sweep sweep = std::exchange(study.sweep, {});
  for (const auto& [series, value] : sweep.choices(state_->places.at(index).combination)) {
    study.settings.set({series->key, *value, series->where, {}});
  }
  for (const std::string& assignment : overrides) {
    apply_override(study, assignment);
  }
  return Study(std::make_shared<State>(std::move(study), state_->read_files));
}

}  // namespace hdsim::study

#include "study/presets/load_preset.hpp"

#include "study/presets/presets.hpp"

namespace hdsim::study {
namespace {

std::vector<faultsim::CurvePoint> refuse_delimited_curve(const std::filesystem::path& file) {
  throw InputError({file}, "only a study reads a delimited curve; give error_rate.points in YAML");
}

}  // namespace

platforms::PlatformConfig load_preset(const std::string& name_or_path) {
  const Location where{"load_preset"};
  Presets presets({}, refuse_delimited_curve);
  Layer all;
  const Key* preset = key_table().find(preset_kinds.front().key);
  all.set(
      {preset, parse_value(Node::scalar(name_or_path), preset->type, preset->name, {}), where, {}});
  for (std::size_t kind = 0; kind < preset_kinds.size(); ++kind) {
    const Setting* choice = all.find(key_table().find(preset_kinds.at(kind).key));
    if (choice == nullptr) {
      throw InputError({name_or_path}, "it does not give " +
                                           std::string(preset_kinds.at(kind).key) +
                                           ". To amend another, start it with preset: fdx22");
    }
    for (const Setting& setting :
         presets.load(kind, to_text(choice->value), choice->where).settings()) {
      if (all.find(setting.key) == nullptr) {
        all.set(setting);
      }
    }
  }

  Point point;
  apply_layer(all, point);
  for (const Key& key : key_table().keys) {
    if (key.is_hardware && key.applies(point) && all.find(&key) == nullptr) {
      throw InputError({name_or_path}, "it does not give " + key.name);
    }
  }
  point.platform.accelerator.supply.nominal_v = point.platform.technology.nominal_v;
  return point.platform;
}

}  // namespace hdsim::study

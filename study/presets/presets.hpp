#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "keys/layer.hpp"
#include "study/keys/key.hpp"

namespace hdsim::study {

/// A kind of preset file: the key that picks one, and its section in a resolved study.
struct PresetKind {
  std::string_view key;
  std::string_view section;
};

/// A preset may pick one of a later kind, and its own keys win over that one's.
constexpr std::array<PresetKind, 3> preset_kinds{{{"platform.preset", "platforms"},
                                                  {"platform.technology", "technologies"},
                                                  {"platform.curve", "curves"}}};

void apply_layer(const Layer& layer, Point& point);

/// The presets that a study uses, each read once.
class Presets {
 public:
  using CurveReader = std::vector<faultsim::CurvePoint> (*)(const std::filesystem::path&);

  /// With no folder of `configs`, names stand for the presets that are compiled in. `read_curve`
  /// reads a curve that is a delimited file.
  Presets(std::filesystem::path configs, CurveReader read_curve)
      : configs_(std::move(configs)), read_curve_(read_curve) {}

  /// Takes those written out in a resolved study. They stand in for the files of the same names.
  void embed(const Node& presets, const std::filesystem::path& base);
  /// Drops the copy that `setting` names, if any, so that its file is read.
  void forget(const Setting& setting);
  /// Gives each copy the wanted keys that it lacks and its file has, if that can be read.
  void adopt(bool (*is_wanted)(const Key&));

  /// The key and the name of each copy whose file now gives other values.
  [[nodiscard]] std::vector<std::pair<std::string_view, std::string>> outdated() const;
  /// The preset of `preset_kinds[kind]` with this name or path. Errors point at `where`.
  const Layer& load(std::size_t kind, const std::string& name, const Location& where);

 private:
  [[nodiscard]] std::filesystem::path file_of(std::size_t kind, const std::string& name) const;
  [[nodiscard]] std::optional<Layer> file_behind(std::size_t kind, const std::string& name) const;
  Layer read(std::size_t kind, const std::string& name, const Location& where, int depth) const;

  std::filesystem::path configs_;
  CurveReader read_curve_;
  std::array<std::map<std::string, Layer>, preset_kinds.size()> layers_;
  std::set<std::pair<std::size_t, std::string>> copies_;  ///< The kinds and names embedded.
};

}  // namespace hdsim::study

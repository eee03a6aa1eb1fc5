#pragma once

#include <array>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "study/config/description.hpp"
#include "study/config/map_file.hpp"

namespace hdsim::study {

/// What the points with the same presets have in common.
struct Base {
  std::array<std::string, preset_kinds.size()> names;
  std::array<const Layer*, preset_kinds.size()> presets{};
  Point point;                      ///< The defaults, then the presets, then the study's settings.
  std::vector<const Key*> missing;  ///< The hardware keys that none of them gives.
  /// The keys that others may imply, and whether the study sets each.
  std::vector<std::pair<const Key*, bool>> implied;
};

/// Makes points from a description and a choice of swept values. The first use of a preset, a
/// fault map or a model file reads it, in `prepare`; after that a point costs a copy and a few
/// assignments.
class PointBuilder {
 public:
  PointBuilder(Description description, bool read_files);

  [[nodiscard]] const Description& description() const { return description_; }
  /// In order of first use.
  [[nodiscard]] const std::deque<Base>& bases() const { return bases_; }
  /// What a resolved study says of the fault maps and the imported models in use.
  [[nodiscard]] Record record_of_files() const;

  /// Reads what the point needs and checks it. Returns the index of its base. Throws InputError.
  std::size_t prepare(const std::vector<Choice>& choices, Point& point);
  /// A point that was prepared.
  [[nodiscard]] Point build(std::size_t base, const std::vector<Choice>& choices) const;

  /// Where the user set the first of `keys` that they did set; else the study's file.
  [[nodiscard]] Location locate(const std::vector<std::string_view>& keys,
                                const std::vector<Choice>& choices, const Base& base) const;

 private:
  using MapId = std::tuple<std::string, std::uint32_t, std::uint32_t>;

  std::size_t base_for(const std::vector<Choice>& choices);
  Base make_base(const std::vector<Choice>& choices);
  void check(const Point& point, const std::vector<Choice>& choices, const Base& base) const;
  /// The base with the swept values, before anything that follows from them.
  [[nodiscard]] Point choose(std::size_t base, const std::vector<Choice>& choices) const;
  void complete(Point& point, std::size_t base, const std::vector<Choice>& choices) const;
  [[nodiscard]] FaultMap load_map(const Point& point) const;
  void attach_map(Point& point) const;
  [[nodiscard]] static MapId map_id(const Point& point);

  Description description_;
  bool read_files_;
  std::deque<Base> bases_;
  /// By the swept values that pick presets.
  std::map<std::array<std::string, preset_kinds.size()>, std::size_t> base_indices_;
  std::map<MapId, FaultMap> maps_;
  std::map<std::string, model_file::ModelOutline> imports_;
};

}  // namespace hdsim::study

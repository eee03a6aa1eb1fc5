#include "keys/sweep.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "keys/range.hpp"
#include "keys/spelling.hpp"

namespace hdsim {
namespace {

InputError too_many_points(const Location& where) {
  return {where, fmt::format("the sweep is past the limit of {} points", max_points)};
}

bool sets(const std::vector<Series>& series, const KeySpec* key) {
  return std::ranges::find(series, key, &Series::key) != series.end();
}

Node series_to_node(const Series& series) {
  if (series.range.kind == Node::Kind::Map) {
    return series.range;
  }
  return to_node(series.values, series.key->type);
}

}  // namespace

Series read_series(const Entry& entry, const Folders& folders) {
  const KeySpec& key = *entry.key;
  Series series{.key = &key, .values = {}, .where = entry.node.where, .range = {}};
  if (!key.is_sweepable) {
    throw InputError(series.where, key.name + " holds for the whole study and cannot be swept");
  }
  if (entry.node.kind == Node::Kind::Map) {
    series.range = entry.node;
  }
  reject_commas_in_numbers(entry.node, key.type, key.name);
  for (const Node& item : entry.node.items()) {
    if (item.kind != Node::Kind::Map) {
      series.values.push_back(parse_value(item, key.type, key.name, folders));
    } else {
      std::ranges::move(expand_range(item, key, max_points), std::back_inserter(series.values));
    }
    if (series.values.size() > max_points) {
      throw too_many_points(series.where);
    }
  }
  if (series.values.empty()) {
    throw InputError(series.where, fmt::format("the sweep of {} has no values", key.name));
  }
  return series;
}

Sweep::Sweep(const Node& map, const KeyIndex& keys, const Folders& folders) {
  if (map.kind != Node::Kind::Map && map.kind != Node::Kind::Null) {
    throw InputError(map.where,
                     "sweep needs keys under it, as in model.bits: [1, 8], with no dash");
  }
  const auto reject_if_swept = [](const Sweep& sweep, const Series& series) {
    if (sweep.has(series.key)) {
      throw InputError(series.where,
                       fmt::format("repeated key '{}': it is already swept", series.key->name));
    }
  };
  for (const Node& child : map.children) {
    Sweep part;
    if (fold(child.key) == "cases") {
      part.add_cases(child, keys, folders);
    } else {
      Node alone = Node::map();
      alone.children = {child};
      for (const Entry& entry : keys.entries(alone)) {
        part.replace(read_series(entry, folders));
      }
    }
    for (const Series* series : part.series()) {
      reject_if_swept(*this, *series);
    }
    std::ranges::move(part.axes_, std::back_inserter(axes_));
    count(child.where);
  }
}

void Sweep::add_cases(const Node& list, const KeyIndex& keys, const Folders& folders) {
  Axis axis{.cases = {}, .is_plain = false, .ends = {}};
  std::size_t values = 0;
  for (const Node& item : list.items()) {
    Case& added = axis.cases.emplace_back();
    for (const Entry& entry : keys.entries(item)) {
      added.push_back(read_series(entry, folders));
      values += added.back().values.size() - 1;
      if (values > max_points) {
        throw too_many_points(item.where);
      }
    }
  }
  if (axis.cases.empty()) {
    throw InputError(list.where, "sweep.cases needs at least one case");
  }
  axes_.push_back(std::move(axis));
}

void Sweep::count(const Location& where) {
  size_ = 1;
  const auto checked = [&](std::size_t points) {
    if (points > max_points) {
      throw too_many_points(where);
    }
    return points;
  };
  for (Axis& axis : axes_) {
    axis.ends.clear();
    std::size_t total = 0;
    for (const Case& one_case : axis.cases) {
      std::size_t product = 1;
      for (const Series& series : one_case) {
        product = checked(product * series.values.size());
      }
      total = checked(total + product);
      axis.ends.push_back(total);
    }
    size_ = checked(size_ * total);
  }
}

std::vector<Choice> Sweep::choices(std::size_t combination) const {
  std::vector<Choice> chosen;
  std::size_t axis_stride = size_;
  for (const Axis& axis : axes_) {
    axis_stride /= axis.ends.back();
    const std::size_t place = combination / axis_stride % axis.ends.back();
    const auto end = std::ranges::upper_bound(axis.ends, place);
    const std::size_t start = end == axis.ends.begin() ? 0 : *(end - 1);
    std::size_t stride = *end - start;
    for (const Series& series : axis.cases[static_cast<std::size_t>(end - axis.ends.begin())]) {
      stride /= series.values.size();
      chosen.push_back({&series, &series.values[(place - start) / stride % series.values.size()]});
    }
  }
  return chosen;
}

std::vector<const Series*> Sweep::series() const {
  std::vector<const Series*> all;
  for (const Axis& axis : axes_) {
    for (const Case& one_case : axis.cases) {
      for (const Series& series : one_case) {
        all.push_back(&series);
      }
    }
  }
  return all;
}

bool Sweep::has(const KeySpec* key) const {
  return std::ranges::any_of(axes_, [&](const Axis& axis) {
    return std::ranges::any_of(axis.cases, [&](const Case& each) { return sets(each, key); });
  });
}

bool Sweep::always_sets(const KeySpec* key) const {
  return std::ranges::any_of(axes_, [&](const Axis& axis) {
    return std::ranges::all_of(axis.cases, [&](const Case& each) { return sets(each, key); });
  });
}

void Sweep::replace(Series series) {
  const Location where = series.where;
  Axis* own = nullptr;
  for (Axis& axis : axes_) {
    for (Case& one_case : axis.cases) {
      const auto is_same_key = [&](const Series& old) { return old.key == series.key; };
      if (std::erase_if(one_case, is_same_key) > 0 && axis.is_plain) {
        own = &axis;
      }
    }
  }
  Axis& axis = own != nullptr ? *own : axes_.emplace_back();
  axis.cases.resize(1);
  axis.cases.front().push_back(std::move(series));
  count(where);
}

void Sweep::merge(const Sweep& other) {
  for (const Axis& axis : other.axes_) {
    if (axis.is_plain) {
      replace(axis.cases.front().front());
      continue;
    }
    std::erase_if(axes_, [&](const Axis& old) {
      return !old.is_plain || other.has(old.cases.front().front().key);
    });
    axes_.push_back(axis);
    count({"--set"});
  }
}

Node Sweep::to_node() const {
  Node map = Node::map();
  for (const Axis& axis : axes_) {
    Node* list = axis.is_plain ? nullptr : &map.add("cases", Node::list());
    for (const Case& one_case : axis.cases) {
      Node& holder = axis.is_plain ? map : list->children.emplace_back(Node::map());
      for (const Series& series : one_case) {
        holder.add(series.key->name, series_to_node(series));
      }
    }
  }
  return map;
}

}  // namespace hdsim

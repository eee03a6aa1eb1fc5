#include "datasets/groups.hpp"

#include <cmath>

#include <fmt/format.h>

#include "formats/text/strings.hpp"

namespace hdsim::datasets {

void GroupList::add(double number) { add(fmt::format("{}", number == 0 ? 0.0 : number)); }

void GroupList::add(std::string_view text) {
  rows_.push_back(
      index_of_.try_emplace(folded(single_spaced(text)), index_of_.size()).first->second);
}

RowList GroupList::rows_left(RowList rows, std::span<const Label> labels, std::size_t classes,
                             double share, RandomStream random) const {
  std::vector<std::map<Label, double>> members(index_of_.size());
  std::vector<double> all(classes);
  for (const std::size_t row : rows) {
    ++members[rows_[row]][labels[row]];
    ++all[labels[row]];
  }
  std::vector<std::size_t> order = all_rows(members.size());
  random.shuffle(std::span(order));

  std::vector<double> held(classes);
  std::vector<bool> is_held(members.size());
  // Takes each group in turn whose `gain`, summed over its classes, is positive.
  const auto hold_out = [&](const auto& gain) {
    for (const std::size_t group : order) {
      double total = 0;
      bool empties_a_class = false;
      for (const auto& [label, count] : members[group]) {
        total += gain(label, count);
        empties_a_class = empties_a_class || held[label] + count == all[label];
      }
      if (!is_held[group] && total > 0 && !empties_a_class) {
        is_held[group] = true;
        for (const auto& [label, count] : members[group]) {
          held[label] += count;
        }
      }
    }
  };
  hold_out([&](Label label, double count) {
    const double lacking = share * all[label] - held[label];
    return std::abs(lacking) - std::abs(lacking - count);
  });
  hold_out([&](Label label, double /*count*/) { return held[label] == 0 ? 1.0 : 0.0; });

  std::erase_if(rows, [&](std::size_t row) { return is_held[rows_[row]]; });
  return rows;
}

}  // namespace hdsim::datasets

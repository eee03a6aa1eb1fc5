#include "datasets/column_roles.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "formats/limits.hpp"
#include "formats/text/strings.hpp"

namespace hdsim::datasets {
namespace {

constexpr const char* lacks_labels =
    "; if this file has no labels, name theirs in dataset.test_labels, or leave out dataset.test";

/// Positions in the test file, by those in the training file.
using Counterparts = std::map<std::size_t, std::size_t>;

/// Each column is handed out once, so that repeated names pair up in order.
Counterparts match_by_name(const Columns& test, const Columns& train) {
  Counterparts found;
  std::multimap<std::pair<std::string, std::string>, std::size_t> unmatched;
  for (std::size_t at = 0; at < test.all.size(); ++at) {
    unmatched.emplace(std::pair(name_key(test.all[at].name), test.all[at].name), at);
  }
  for (const bool is_exact : {true, false}) {
    for (std::size_t at = 0; at < train.all.size(); ++at) {
      const std::string& name = train.all[at].name;
      const std::string key = name_key(name);
      const auto next = unmatched.lower_bound({key, is_exact ? name : ""});
      if (!found.contains(at) && next != unmatched.end() &&
          (is_exact ? next->first.second == name : next->first.first == key)) {
        found[at] = unmatched.extract(next).mapped();
      }
    }
  }
  return found;
}

/// The same by their order among the columns that hold data.
Counterparts match_by_position(const Columns& test, bool has_label, const Columns& train,
                               const ColumnRoles& train_roles) {
  const std::vector<std::size_t> ours = test.with_data();
  std::vector<std::size_t> theirs = train.with_data();
  std::erase_if(theirs, [&](std::size_t at) { return !has_label && train_roles.is_label(at); });
  if (has_label && !std::ranges::binary_search(theirs, train_roles.label.value_or(SIZE_MAX))) {
    theirs.push_back(train_roles.label.value_or(SIZE_MAX));
  }
  if (ours.size() != theirs.size()) {
    const bool is_short = has_label && ours.size() < theirs.size();
    throw InputError(test.where,
                     fmt::format("has {} columns of data, but {} calls for {}{}", ours.size(),
                                 train.where.file, theirs.size(), is_short ? lacks_labels : ""));
  }
  Counterparts found;
  for (std::size_t index = 0; index < ours.size(); ++index) {
    found[theirs[index]] = ours[index];
  }
  return found;
}

/// A last column with a name and no values may be meant for the labels, or for remarks.
void refuse_empty_labels(const Columns& columns, const ColumnRoles& roles) {
  const Column& chosen = columns.all[*roles.label];
  if (chosen.kind == ColumnKind::Text || is_usual_label_name(chosen.name)) {
    return;
  }
  for (const std::size_t position : roles.presumed_empty) {
    if (position > *roles.label && !columns.all[position].name.empty()) {
      throw InputError(columns.where,
                       columns.title(position) +
                           " is empty; fill in the labels, or name their column in dataset.label");
    }
  }
}

}  // namespace

ColumnRoles choose_roles(const Columns& columns, const std::optional<std::string>& label,
                         const std::vector<std::string>& ignore) {
  std::vector<bool> is_spoken_for(columns.all.size());
  for (const std::string& name : ignore) {
    is_spoken_for[columns.find(name)] = true;
  }
  ColumnRoles roles;
  if (label && !label->empty()) {
    const bool is_name = std::ranges::count(columns.all, *label, &Column::name) > 0;
    const std::size_t dots = is_name ? std::string::npos : label->find("..");
    roles.label = columns.find(label->substr(0, dots));
    if (dots != std::string::npos) {
      roles.label_width +=
          std::max(columns.find(label->substr(dots + 2)), *roles.label) - *roles.label;
    }
    if (is_spoken_for[*roles.label]) {
      throw InputError(columns.where,
                       columns.title(*roles.label) +
                           " is both dataset.label and dataset.group, or in dataset.ignore");
    }
  }
  for (std::size_t position = 0; position < columns.all.size(); ++position) {
    if (is_spoken_for[position] || roles.is_label(position)) {
      continue;
    }
    if (columns.all[position].holds_data()) {
      roles.features.push_back(position);
    } else if (columns.all[position].kind == ColumnKind::Empty) {
      roles.presumed_empty.push_back(position);
    }
  }
  if (label && label->empty() && !roles.features.empty()) {
    roles.label = roles.features.back();
    roles.features.pop_back();
    refuse_empty_labels(columns, roles);
  }
  if (roles.features.empty()) {
    throw InputError(columns.where,
                     "no column is left for features; a row needs at least one beside its label, "
                     "with commas, semicolons, tabs or spaces between");
  }
  if (roles.features.size() > max_features) {
    throw InputError(columns.where, fmt::format("there are {} features; the limit is {}",
                                                roles.features.size(), max_features));
  }
  return roles;
}

ColumnRoles match_roles(const Columns& test, bool has_label, const Columns& train,
                        const ColumnRoles& train_roles) {
  const auto is_named = [&](std::size_t position) { return !train.all[position].name.empty(); };
  const bool by_name = test.are_named() && (!train_roles.label || is_named(*train_roles.label)) &&
                       std::ranges::all_of(train_roles.features, is_named);
  const Counterparts found =
      by_name ? match_by_name(test, train) : match_by_position(test, has_label, train, train_roles);
  const auto counterpart = [&](std::size_t at) {
    if (!found.contains(at)) {
      throw InputError(
          test.where, fmt::format("no column matches {} of {}{}", train.title(at), train.where.file,
                                  at == train_roles.label ? lacks_labels
                                                          : "; give both files the same header"));
    }
    return found.at(at);
  };
  ColumnRoles roles;
  std::ranges::transform(train_roles.features, std::back_inserter(roles.features), counterpart);
  if (has_label) {
    roles.label = train_roles.label ? counterpart(*train_roles.label) : test.with_data().back();
    roles.label_width = std::min(train_roles.label_width, test.all.size() - *roles.label);
  }
  return roles;
}

}  // namespace hdsim::datasets

#include "datasets/column_roles.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "formats/limits.hpp"
#include "formats/text/strings.hpp"

namespace hdsim::datasets {
namespace {

constexpr const char* lacks_labels =
    "if this file has no labels, name theirs in dataset.test_labels, or leave out dataset.test";

/// Hands out the columns of a header by name, each once, so that repeated names pair up in order.
class ColumnsByName {
 public:
  explicit ColumnsByName(const Columns& columns) : taken_(columns.all.size()) {
    for (std::size_t position = 0; position < columns.all.size(); ++position) {
      if (const std::string& name = columns.all[position].name; !name.empty()) {
        exact_.emplace(name, position);
        loose_.emplace(name_key(name), position);
      }
    }
  }

  std::optional<std::size_t> take(const std::string& name) {
    const auto position = take_from(exact_, name);
    return position ? position : take_from(loose_, name_key(name));
  }

 private:
  using Index = std::multimap<std::string, std::size_t>;

  std::optional<std::size_t> take_from(Index& index, const std::string& key) {
    auto entry = index.lower_bound(key);
    while (entry != index.end() && entry->first == key) {
      const std::size_t position = entry->second;
      entry = index.erase(entry);
      if (!taken_[position]) {
        taken_[position] = true;
        return position;
      }
    }
    return std::nullopt;
  }

  Index exact_;
  Index loose_;
  std::vector<bool> taken_;
};

ColumnRoles match_by_name(const Columns& test, bool has_label, const Columns& train,
                          const ColumnRoles& train_roles) {
  ColumnsByName unmatched(test);
  const auto counterpart = [&](std::size_t position) {
    const auto found = unmatched.take(train.all[position].name);
    if (!found) {
      throw InputError(
          test.where,
          fmt::format(
              "no column matches {} of {}; {}", train.title(position), train.where.file,
              position == train_roles.label ? lacks_labels : "give both files the same header"));
    }
    return *found;
  };
  ColumnRoles roles;
  for (const std::size_t position : train_roles.features) {
    roles.features.push_back(counterpart(position));
  }
  if (has_label) {
    roles.label = train_roles.label ? counterpart(*train_roles.label) : test.all.size() - 1;
  }
  return roles;
}

ColumnRoles match_by_position(const Columns& test, bool has_label, const Columns& train,
                              const ColumnRoles& train_roles) {
  const std::vector<std::size_t> ours = test.with_data();
  std::vector<std::size_t> theirs = train.with_data();
  if (train_roles.label && !has_label) {
    std::erase_if(theirs, [&](std::size_t position) { return train_roles.is_label(position); });
  }
  const bool label_is_extra =
      has_label &&
      !std::binary_search(theirs.begin(), theirs.end(), train_roles.label.value_or(SIZE_MAX));
  if (const std::size_t expected = theirs.size() + (label_is_extra ? 1 : 0);
      ours.size() != expected) {
    throw InputError(
        test.where,
        fmt::format("has {} columns of data, but {} calls for {}{}", ours.size(), train.where.file,
                    expected,
                    has_label && ours.size() < expected ? std::string("; ") + lacks_labels : ""));
  }
  const auto counterpart = [&](std::size_t position) {
    return *(ours.begin() +
             (std::lower_bound(theirs.begin(), theirs.end(), position) - theirs.begin()));
  };
  ColumnRoles roles;
  for (const std::size_t position : train_roles.features) {
    roles.features.push_back(counterpart(position));
  }
  if (has_label) {
    roles.label = label_is_extra ? ours.back() : counterpart(*train_roles.label);
  }
  return roles;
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
    const std::size_t dots = std::ranges::count(columns.all, *label, &Column::name) > 0
                                 ? std::string::npos
                                 : label->find("..");
    const std::size_t first = columns.find(label->substr(0, dots));
    const std::size_t last =
        dots == std::string::npos ? first : columns.find(label->substr(dots + 2));
    roles.label = std::min(first, last);
    roles.label_width = std::max(first, last) - *roles.label + 1;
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
  const bool by_name =
      test.are_named() && (!train_roles.label || is_named(*train_roles.label)) &&
      std::all_of(train_roles.features.begin(), train_roles.features.end(), is_named);
  ColumnRoles roles = by_name ? match_by_name(test, has_label, train, train_roles)
                              : match_by_position(test, has_label, train, train_roles);
  if (roles.label) {
    roles.label_width = std::min(train_roles.label_width, test.all.size() - *roles.label);
  }
  return roles;
}

}  // namespace hdsim::datasets

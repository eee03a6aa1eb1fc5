#include "datasets/labels.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "formats/limits.hpp"
#include "formats/text/strings.hpp"
#include "formats/text/text_table.hpp"

namespace hdsim::datasets {
namespace {

constexpr const char* choose_label =
    "if the labels are elsewhere, set dataset.label or dataset.train_labels";

/// Equal for the spellings of one class.
std::string class_key(std::string_view label) {
  // In shorter names, case tends to mean something: the letters a and A, the genotypes Aa and AA.
  constexpr std::size_t shortest_word = 3;
  std::string key = folded(label, false);
  if (key.size() > 1 && key.ends_with('.')) {
    key.pop_back();
  }
  return key.size() < shortest_word ? key : folded(key);
}

std::vector<ClassName> merge_spellings(const std::vector<ClassName>& sorted,
                                       std::vector<std::string>& warnings) {
  std::vector<ClassName> merged;
  std::map<std::string, std::size_t> place_of;
  for (const ClassName& name : sorted) {
    const auto [place, is_new] = place_of.try_emplace(class_key(name.text), merged.size());
    if (is_new) {
      merged.push_back(name);
      continue;
    }
    ClassName& kept = merged[place->second];
    warnings.push_back(fmt::format("{}: {} and {} are taken as one class", name.first_seen.file,
                                   in_quotes(kept.text), in_quotes(name.text)));
    kept.text = name.samples > kept.samples ? name.text : kept.text;
    kept.samples += name.samples;
  }
  return merged;
}

/// A class of one sample among large ones is often a typing error, or a row of totals.
void doubt_lone_sample(const std::vector<ClassName>& classes, std::size_t samples,
                       std::vector<std::string>& warnings) {
  constexpr std::size_t large_class = 5;
  const auto lone =
      std::ranges::find_if(classes, [](const ClassName& name) { return name.samples == 1; });
  if (lone != classes.end() && samples >= large_class * classes.size()) {
    warnings.push_back(fmt::format("{}: no other sample has the label {}",
                                   to_string(lone->first_seen), in_quotes(lone->text)));
  }
}

}  // namespace

LabelList::LabelList(std::string source) : source_(std::move(source)) {}

void LabelList::add(double number, const Location& where) {
  add(fmt::format("{}", number == 0 ? 0.0 : number), number, where);
}

void LabelList::add(std::string_view text, const Location& where) {
  add(single_spaced(text), std::nullopt, where);
}

void LabelList::add_one_hot(std::span<const double> cells, const Location& where) {
  const auto one = std::ranges::find(cells, 1.0);
  if (one == cells.end() || std::ranges::count(cells, 0.0) + 1 != std::ssize(cells)) {
    throw InputError(where, fmt::format("the labels in {} must be one-hot, but row {} is not",
                                        source_, size() + 1));
  }
  add(static_cast<double>(one - cells.begin()), where);
}

void LabelList::add(std::string_view text, std::optional<double> number, const Location& where) {
  auto entry = index_of_.find(text);
  if (entry == index_of_.end()) {
    if (classes_.size() == max_classes) {
      throw InputError(where, fmt::format("{} has more than the limit of {} classes; {}", source_,
                                          max_classes, choose_label));
    }
    require_utf8(text, where);
    entry = index_of_.emplace(text, static_cast<Label>(classes_.size())).first;
    classes_.push_back({std::string(text), number, where});
  }
  ++classes_[entry->second].samples;
  rows_.push_back(entry->second);
}

std::vector<ClassName> LabelList::sorted_classes() const {
  std::vector<ClassName> sorted = classes_;
  std::ranges::sort(sorted, [](const ClassName& a, const ClassName& b) {
    const auto key = [](const ClassName& name) {
      return std::tuple(!name.number, name.number.value_or(0), folded(name.text),
                        std::string_view(name.text));
    };
    return key(a) < key(b);
  });
  return sorted;
}

std::vector<Label> LabelList::indices_in(const std::vector<std::string>& class_names) const {
  std::map<std::string, Label> exact;
  std::multimap<std::string, Label> any_case;
  for (Label index = 0; index < class_names.size(); ++index) {
    exact.emplace(class_key(class_names[index]), index);
    any_case.emplace(folded(class_key(class_names[index])), index);
  }
  std::vector<Label> translation;
  for (const ClassName& name : classes_) {
    const std::string key = class_key(name.text);
    if (const auto entry = exact.find(key); entry != exact.end()) {
      translation.push_back(entry->second);
    } else if (const std::string lower = folded(key); any_case.count(lower) == 1) {
      translation.push_back(any_case.find(lower)->second);
    } else {
      throw InputError(name.first_seen,
                       fmt::format("{} has the label {}, which no training sample has; correct it, "
                                   "delete its rows or add training samples of it",
                                   source_, in_quotes(name.text)));
    }
  }
  std::vector<Label> indices = rows_;
  for (Label& index : indices) {
    index = translation[index];
  }
  return indices;
}

std::vector<std::string> training_classes(const LabelList& labels,
                                          std::vector<std::string>& warnings) {
  // Fractions may well name a few classes, such as doses, but not dozens.
  constexpr std::size_t most_fractional_classes = 20;
  const std::vector<ClassName> classes = merge_spellings(labels.sorted_classes(), warnings);
  const Location& where = classes.front().first_seen;
  if (classes.size() == 1) {
    throw InputError(where,
                     fmt::format("{} has the single class {}, and a classifier needs two; {}",
                                 labels.source(), in_quotes(classes[0].text), choose_label));
  }
  const auto fraction = std::ranges::find_if(classes, [](const ClassName& name) {
    return name.number && std::trunc(*name.number) != *name.number;
  });
  if (fraction != classes.end() && classes.size() > most_fractional_classes) {
    throw InputError(
        fraction->first_seen,
        fmt::format("{} holds {} different values such as {}: measurements, not classes; {}",
                    labels.source(), classes.size(), fraction->text, choose_label));
  }
  if (fraction != classes.end() || 2 * classes.size() > labels.size()) {
    warnings.push_back(fmt::format("{}: {} gives {} classes, such as {}, to {} samples; {}",
                                   where.file, labels.source(), classes.size(),
                                   in_quotes(classes.back().text), labels.size(), choose_label));
  }
  doubt_lone_sample(classes, labels.size(), warnings);
  std::vector<std::string> names(classes.size());
  std::ranges::transform(classes, names.begin(), [](const ClassName& name) { return name.text; });
  return names;
}

}  // namespace hdsim::datasets

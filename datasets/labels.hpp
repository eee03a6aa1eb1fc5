#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/input_error.hpp"
#include "core/samples.hpp"

namespace hdsim::datasets {

/// A class as a file names it.
struct ClassName {
  std::string text;  ///< A number is in its shortest form, so that `1.` and `1` are one class.
  std::optional<double> number;
  Location first_seen;
  std::size_t samples = 0;
};

/// The labels of a file's rows.
class LabelList {
 public:
  /// `source` says in messages where the labels are taken from, such as `column 3`.
  explicit LabelList(std::string source = {});

  /// Each throws InputError past the limit on classes.
  void add(double number, const Location& where);
  void add(std::string_view text, const Location& where);
  /// The class is the position of the only 1 among zeros. Throws InputError for other cells.
  void add_one_hot(std::span<const double> cells, const Location& where);

  [[nodiscard]] const std::string& text(std::size_t row) const { return classes_[rows_[row]].text; }
  [[nodiscard]] const std::string& source() const { return source_; }
  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] std::size_t class_count() const { return classes_.size(); }
  /// Numbers ascending, then text alphabetically: the order of the rows does not matter.
  [[nodiscard]] std::vector<ClassName> sorted_classes() const;

  /// Each row's index in `class_names`. A name that is not there matches one that differs only in
  /// spelling; failing that, this throws InputError.
  [[nodiscard]] std::vector<Label> indices_in(const std::vector<std::string>& class_names) const;

 private:
  void add(std::string_view text, std::optional<double> number, const Location& where);

  std::string source_;
  std::vector<ClassName> classes_;
  std::map<std::string, Label, std::less<>> index_of_;
  std::vector<Label> rows_;
};

/// The names of the classes to train, in the order of their labels. Words that differ only in
/// letter case, Unicode form or a last full stop are one class, under the commonest spelling.
/// Throws InputError if there is only one,
/// or if the labels are plainly measurements. Lesser doubts go to `warnings`.
[[nodiscard]] std::vector<std::string> training_classes(const LabelList& labels,
                                                        std::vector<std::string>& warnings);

}  // namespace hdsim::datasets

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/named.hpp"
#include "report/page.hpp"
#include "reproduce/measure.hpp"

namespace hdsim::reproduce {

/// From worst to best.
enum class Verdict { Incomplete, NotReproduced, WithinTwofold, Reproduced };

constexpr auto names(Verdict) {
  return in_order<Verdict>("incomplete", "not-reproduced", "within-2x", "reproduced");
}

/// Whether any constant was fitted to a claim.
enum class Role { Predicted, Calibrated };

constexpr auto names(Role) { return in_order<Role>("predicted", "calibrated"); }

/// How far from the paper's value a claim still holds.
struct Margin {
  double amount = 0;
  bool relative = false;
  bool at_least = false;  ///< The paper's value is a floor, and any above it holds.
  bool or_within_2x = false;
};

struct Claim {
  std::string name;
  double paper = 0;
  Margin margin;
  Role role = Role::Predicted;
  Verdict expected = Verdict::Reproduced;
  Verdict expected_quick = Verdict::Reproduced;
  std::string note;

  Measure measure;
  /// In place of a measure: the mean absolute error of the earlier claims whose names begin so.
  std::string mean_error_of;
  bool sensitivity = false;  ///< Whether to show how it moves with the assumed constants.
};

/// A study to run, and the `KEY=VALUE` overrides that make it quick.
struct Experiment {
  std::string name;
  std::filesystem::path study;
  std::vector<std::string> quick_overrides;
};

struct Curve {
  std::string name;
  Filter where;  ///< Amends that of the panel's measure.
  std::map<double, double> paper;
};

/// One chart: a bar for each of `claims`, or else curves of `measure` against a setting.
struct Panel {
  std::string title;
  report::Axis x;
  report::Axis y;
  std::string claims;  ///< How their names begin.
  std::string setting;
  Measure measure;
  std::vector<Curve> curves;
};

struct Figure {
  std::string title;
  std::string text;
  std::vector<Panel> panels;
};

/// A file of `configs/claims`: what a publication reports, and how to measure the same.
struct Paper {
  std::string name;  ///< The stem of the file.
  std::string citation;
  Boundary boundary = Boundary::Board;
  std::vector<Experiment> experiments;
  std::vector<Claim> claims;
  std::vector<std::string> fitted_keys;  ///< The constants that the calibrated claims fix.
  std::vector<Figure> figures;
};

/// Throws InputError.
[[nodiscard]] Paper read_paper(const std::filesystem::path& file);

/// The papers of a folder that have these names, or with none all of them. Throws InputError.
[[nodiscard]] std::vector<Paper> read_papers(const std::filesystem::path& folder,
                                             const std::vector<std::string>& wanted);

}  // namespace hdsim::reproduce

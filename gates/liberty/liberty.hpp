#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/input_error.hpp"
#include "gates/liberty/lookup.hpp"
#include "gates/liberty/syntax.hpp"

namespace hdsim::gates {

/// A Liberty file, whose quantities it gives in SI units. All that reads throws InputError.
class Liberty {
 public:
  /// `file` may be compressed.
  [[nodiscard]] static Liberty read(const std::filesystem::path& file);
  Liberty(std::string_view text, std::string file);

  [[nodiscard]] const Statement& root() const { return root_; }
  [[nodiscard]] double supply_v() const { return supply_v_; }
  [[nodiscard]] double temperature_c() const { return number(root_, "nom_temperature", 25); }
  [[nodiscard]] Location where(const Statement& statement) const { return {file_, statement.line}; }
  [[noreturn]] void refuse(const Statement& statement, const std::string& cause) const;

  [[nodiscard]] double number(const Statement& group, std::string_view name,
                              double otherwise) const;
  [[nodiscard]] double area_m2(const Statement& cell) const;
  /// Without a figure for the whole cell, the mean over its states.
  [[nodiscard]] double leakage_w(const Statement& cell) const;
  [[nodiscard]] double capacitance_f(const Statement& pin) const;
  /// The table `name` of a `timing` group, in seconds; empty if it has none.
  [[nodiscard]] Lookup delay_s(const Statement& timing, std::string_view name) const;
  /// That of an `internal_power` group for one edge, in joules.
  [[nodiscard]] Lookup energy_j(const Statement& power, bool rising) const;

 private:
  [[nodiscard]] std::vector<double> numbers(const Statement& statement, double unit) const;
  [[nodiscard]] double unit(std::string_view name, std::string_view symbol,
                            std::string_view usual) const;
  [[nodiscard]] Lookup lookup(const Statement* table, std::string_view shapes, double unit) const;

  std::string file_;
  Statement root_;
  std::map<std::string, std::size_t> shapes_;  ///< Each template's place in the root.
  double second_ = 0;
  double farad_ = 0;
  double volt_ = 0;
  double watt_ = 0;
  double supply_v_ = 0;
};

}  // namespace hdsim::gates

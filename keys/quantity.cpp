#include "keys/quantity.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "keys/spelling.hpp"

namespace hdsim {
namespace {

/// A unit as a base and a power of ten. Letter case is ignored, so `m` is read as what is meant in
/// a chip: mega before hertz, and milli before anything else.
std::pair<std::string, int> split_prefix(std::string_view unit) {
  constexpr std::array<std::string_view, 6> bases{"hz", "v", "s", "j", "w", "js"};
  constexpr std::array<std::pair<std::string_view, int>, 10> prefixes{{{"", 0},
                                                                       {"f", -15},
                                                                       {"p", -12},
                                                                       {"n", -9},
                                                                       {"u", -6},
                                                                       {"\u00b5", -6},
                                                                       {"\u03bc", -6},
                                                                       {"m", -3},
                                                                       {"k", 3},
                                                                       {"g", 9}}};
  const std::string folded = fold(unit);
  if (folded == "mhz") {
    return {"hz", 6};
  }
  for (const auto& [prefix, power] : prefixes) {
    if (folded.starts_with(prefix)) {
      const std::string base = folded.substr(prefix.size());
      if (base == "a" || std::ranges::find(bases, base) != bases.end()) {
        return {base, power};
      }
    }
  }
  return {folded, 0};
}

/// The power of ten that turns a number followed by `suffix` into one of `unit`.
std::optional<int> power_between(std::string_view suffix, std::string_view unit) {
  if (suffix.empty()) {
    return 0;
  }
  if (unit.empty()) {
    return suffix == "%" ? std::optional(-2) : std::nullopt;
  }
  const auto [typed_base, typed_power] = split_prefix(suffix);
  const auto [base, power] = split_prefix(unit);
  const bool is_same = typed_base == base || typed_base + "s" == base;  // 1 bit, 8 bits
  return is_same ? std::optional(typed_power - power) : std::nullopt;
}

/// A unit that is no power of ten of the one that a key has.
struct OtherUnit {
  std::string_view unit;
  std::array<std::string_view, 5> spellings;
  double factor;
};

constexpr auto other_units = std::to_array<OtherUnit>({
    {"s", {"min", "mins", "minute", "minutes"}, 60},
    {"s", {"h", "hr", "hrs", "hour", "hours"}, 3600},
    {"s", {"d", "day", "days"}, 86'400},
    {"s", {"y", "yr", "year", "years"}, 365.25 * 86'400},
    {"m2", {"m²", "m^2"}, 1},
    {"m2", {"mm2", "mm²", "mm^2"}, 1e-6},
    {"m2", {"um2", "um²", "um^2", "\u00b5m²", "\u03bcm²"}, 1e-12},
    {"C", {"°c", "degc", "℃"}, 1},
    {"/bit/s", {"fit/mbit", "fit/mb", "fitpermbit", "fitpermb"}, 1 / fit_per_mbit},
});

/// Moves the decimal point in the number's text, since multiplying would round differently.
double shift_decimal_point(double number, int power) {
  const std::string text = fmt::format("{:.14e}", number);
  const std::size_t mark = text.find('e');
  const std::string shifted =
      fmt::format("{}e{}", text.substr(0, mark), std::stoi(text.substr(mark + 1)) + power);
  double result = HUGE_VAL;
  std::from_chars(shifted.data(), shifted.data() + shifted.size(), result);
  return result;
}

}  // namespace

std::optional<double> parse_quantity(std::string_view text, std::string_view unit) {
  text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
  std::string digits(text);
  std::erase(digits, '_');
  double number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc{} || !std::isfinite(number)) {
    return std::nullopt;
  }
  std::string suffix = digits.substr(static_cast<std::size_t>(end - digits.data()));
  std::erase(suffix, ' ');
  for (const OtherUnit& other : other_units) {
    if (other.unit == unit && !suffix.empty() &&
        std::ranges::count(other.spellings, fold(suffix)) > 0) {
      number *= other.factor;
      suffix.clear();
    }
  }
  const std::optional<int> power = power_between(suffix, unit);
  if (!power) {
    return std::nullopt;
  }
  if (*power != 0) {
    number = shift_decimal_point(number, *power);
  }
  // Adding zero turns -0 into 0.
  return std::isfinite(number) ? std::optional(number + 0.0) : std::nullopt;
}

}  // namespace hdsim

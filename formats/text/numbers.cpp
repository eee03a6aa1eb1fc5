#include "formats/text/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

#include "formats/text/strings.hpp"

namespace hdsim {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

std::optional<double> parse_plain(std::string_view text) {
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) {
    return std::nullopt;
  }
  return value;
}

/// Respells the signs, group marks and exponent letter of typeset numbers and of Fortran.
std::string in_ascii(std::string_view cell) {
  static constexpr std::array<std::array<std::string_view, 2>, 7> spellings{{
      {"\u2212", "-"},
      {"\u2013", "-"},
      {"\u00A0", " "},
      {"\u202F", " "},
      {"\u2019", "'"},
      {"D+", "e+"},
      {"D-", "e-"},
  }};
  std::string text(cell);
  for (const auto& [from, to] : spellings) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at)) {
      text.replace(at, from.size(), to);
    }
  }
  return text;
}

/// Whether `whole` is like `12,345,678`, with one mark throughout.
bool is_grouped(std::string_view whole) {
  const std::size_t first = whole.find_first_not_of(decimal_digits);
  if (first == 0 || first > 3 || whole.front() == '0' || (whole.size() - first) % 4 != 0 ||
      std::string_view(".,' ").find(whole[first]) == std::string_view::npos) {
    return false;
  }
  for (std::size_t at = first; at < whole.size(); at += 4) {
    if (whole[at] != whole[first] ||
        whole.substr(at + 1, 3).find_first_not_of(decimal_digits) != std::string_view::npos) {
      return false;
    }
  }
  return true;
}

/// The number that `cell` is if `point` stands before the decimals.
std::optional<double> parse_with_point(std::string_view cell, char point) {
  constexpr std::size_t longest_number = 400;
  if (cell.size() > longest_number || cell.find_first_of(decimal_digits) == std::string::npos) {
    return std::nullopt;
  }
  std::string text = in_ascii(cell);
  const bool negative = text.front() == '-';
  if (negative || text.front() == '+') {
    text.erase(0, 1);
  }
  const std::size_t split = std::min(text.find(point), text.size());
  std::string whole = text.substr(0, split);
  std::string decimals = text.substr(split);
  if (is_grouped(whole)) {
    const char group_mark = whole[whole.find_first_not_of(decimal_digits)];
    std::erase(whole, group_mark);
  }
  if (whole.starts_with('-') || whole.find('.') != std::string::npos || decimals == ",") {
    return std::nullopt;
  }
  if (!decimals.empty()) {
    decimals.front() = '.';
  }
  return parse_plain((negative ? "-" : "") + whole + decimals);
}

}  // namespace

std::optional<double> parse_number(std::string_view cell, DecimalMark mark) {
  if (mark != DecimalMark::Comma || cell.find('.') == std::string_view::npos) {
    if (const auto plain = parse_plain(cell)) {
      return plain;
    }
  }
  const auto preferred = parse_with_point(cell, mark == DecimalMark::Comma ? ',' : '.');
  if (preferred && mark != DecimalMark::Unknown) {
    return preferred;
  }
  const auto other = parse_with_point(cell, mark == DecimalMark::Comma ? '.' : ',');
  if (preferred && other && cell.find(',') != std::string_view::npos) {
    return std::nullopt;
  }
  return preferred ? preferred : other;
}

std::optional<double> parse_value(std::string_view cell, DecimalMark mark) {
  if (cell.ends_with('%')) {
    const auto percent = parse_number(trim(cell.substr(0, cell.size() - 1)), mark);
    return percent ? std::optional(*percent / 100) : std::nullopt;
  }
  if (const auto number = parse_number(cell, mark)) {
    return number;
  }
  const std::string word = lower_case(cell);
  if (word == "true" || word == "false") {
    return word == "true" ? 1.0 : 0.0;
  }
  return std::nullopt;
}

DecimalMark proven_mark(std::string_view cell) {
  if (cell.ends_with('%')) {
    cell = trim(cell.substr(0, cell.size() - 1));
  }
  if (cell.find_first_of(".,") == std::string_view::npos) {
    return DecimalMark::Unknown;
  }
  const bool with_point = parse_with_point(cell, '.').has_value();
  const bool with_comma = parse_with_point(cell, ',').has_value();
  if (with_point == with_comma) {
    return DecimalMark::Unknown;
  }
  return with_point ? DecimalMark::Point : DecimalMark::Comma;
}

bool is_missing(std::string_view cell) {
  static constexpr std::array<std::string_view, 16> spellings{
      "",     "?",    "-",    "--",   ".",       "na",      "n/a",   "nan",
      "-nan", "null", "none", "#n/a", "#div/0!", "#value!", "#num!", "<na>"};
  return std::ranges::find(spellings, lower_case(cell)) != spellings.end();
}

}  // namespace hdsim

#include "keys/range.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include <fmt/format.h>

namespace hdsim {
namespace {

/// Binary arithmetic gives 0.6 - 0.01 * 3 as 0.5699999999999999. This many digits give it as typed.
constexpr int kept_digits = 12;

double read_real(const Node& node, ValueType type, const std::string& name) {
  type.words.clear();
  type.is_list = false;
  const Value value = parse_value(node, type, name, {});
  const auto* whole = std::get_if<std::uint64_t>(&value);
  return whole != nullptr ? static_cast<double>(*whole) : std::get<double>(value);
}

/// The size of a step, whose sign does not matter. Whole numbers step by 1 unless told otherwise.
double read_step(const Node& range, const KeySpec& key) {
  const Node* node = range.find("step");
  if (node == nullptr && key.type.kind == ValueType::Kind::Integer) {
    return 1;
  }
  if (node == nullptr) {
    throw InputError(range.where,
                     fmt::format("the range of {} needs a step or a factor", key.name));
  }
  Node size = *node;
  size.text.erase(0, size.text.find_first_not_of('-'));
  const ValueType type{.kind = key.type.kind, .excludes_low = true, .unit = key.type.unit};
  return read_real(size, type, "the step of " + key.name);
}

/// The ratio of a value to the one before it, on the way up.
double read_factor(const Node& range, const KeySpec& key, double lower_end) {
  const Node& node = range.at("factor");
  const double factor =
      read_real(node, {.kind = ValueType::Kind::Real}, "the factor of " + key.name);
  if (factor == 0 || factor == 1 || lower_end == 0 || range.find("step") != nullptr) {
    throw InputError(node.where, fmt::format("the range of {} needs ends above 0, a factor that is "
                                             "not 0 or 1, and no step beside it",
                                             key.name));
  }
  return std::max(factor, 1 / factor);
}

}  // namespace

std::vector<Value> expand_range(const Node& range, const KeySpec& key, std::size_t limit) {
  const bool is_whole = key.type.kind == ValueType::Kind::Integer;
  if (!is_whole && key.type.kind != ValueType::Kind::Real) {
    throw InputError(range.where, key.name + " is not a number, so sweep it with a list");
  }
  range.expect_keys({"from", "to", "step", "factor"});
  const double from = read_real(range.at("from"), key.type, key.name);
  const double to = read_real(range.at("to"), key.type, key.name);
  const auto [low, high] = std::minmax(from, to);
  const bool is_geometric = range.find("factor") != nullptr;
  const double stride = is_geometric ? read_factor(range, key, low) : read_step(range, key);

  // The allowance keeps an end that the steps reach but for rounding.
  const double steps = std::floor(
      (is_geometric ? std::log(high / low) / std::log(stride) : (high - low) / stride) + 1e-6);
  if (steps >= static_cast<double>(limit)) {
    throw InputError(range.where, fmt::format("the range of {} is past the limit of {} points",
                                              key.name, limit));
  }
  const int decimals =
      kept_digits - static_cast<int>(std::ceil(std::log10(std::max(high, stride))));
  ValueType type = key.type;
  type.percent_from = HUGE_VAL;  // The ends have shown what is meant.
  std::vector<Value> values;
  for (std::size_t index = 0; index <= static_cast<std::size_t>(steps); ++index) {
    const double taken = (to < from ? -1.0 : 1.0) * static_cast<double>(index);
    const double exact = std::clamp(
        is_geometric ? from * std::pow(stride, taken) : from + stride * taken, low, high);
    const std::string text =
        is_geometric && !is_whole
            ? fmt::format("{:.{}g}", exact, kept_digits)
            : fmt::format("{:.{}f}", exact, is_whole ? 0 : std::max(decimals, 0));
    values.push_back(parse_value(Node::scalar(text, range.where), type, key.name, {}));
  }
  return values;
}

}  // namespace hdsim

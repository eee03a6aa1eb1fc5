#include "gates/liberty/function.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace hdsim::gates {
namespace {

/// Inversion binds most tightly, then ^, then AND (&, * or nothing), then OR (| or +).
class FunctionParser {
 public:
  FunctionParser(std::string_view text, std::span<const std::string> names, const Location& where)
      : text_(text), rest_(text), names_(names), where_(where) {}

  std::optional<Function> whole() {
    const Function result = sum();
    require(!next_is_not(""));
    return all_known_ ? std::optional(result) : std::nullopt;
  }

 private:
  static constexpr std::string_view marks = " \t!'^&*|+()";
  static constexpr int max_depth = 100;

  void require(bool holds) const {
    if (!holds) {
      throw InputError(where_, fmt::format("'{:.60}' is no Boolean expression", text_));
    }
  }

  /// Whether something follows that is none of these marks.
  bool next_is_not(std::string_view these) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
    return !rest_.empty() && these.find(rest_.front()) == std::string_view::npos;
  }

  bool accept(std::string_view any) {
    const bool found = !next_is_not(any) && !rest_.empty();
    rest_.remove_prefix(found ? 1 : 0);
    return found;
  }

  Function sum() {
    Function result = product();
    while (accept("|+")) {
      result |= product();
    }
    return result;
  }

  Function product() {
    Function result = parity();
    while (accept("&*") || next_is_not("|+)")) {
      result &= parity();
    }
    return result;
  }

  Function parity() {
    Function result = operand();
    while (accept("^")) {
      result ^= operand();
    }
    return result;
  }

  Function operand() {
    require(++depth_ < max_depth);
    Function result;
    if (accept("!")) {
      result = ~operand();
    } else if (accept("(")) {
      result = sum();
      require(accept(")"));
    } else {
      result = named();
    }
    while (accept("'")) {
      result.flip();
    }
    --depth_;
    return result;
  }

  Function named() {
    const std::string_view name = rest_.substr(0, rest_.find_first_of(marks));
    require(!name.empty());
    rest_.remove_prefix(name.size());
    if (name == "0" || name == "1") {
      return name == "0" ? Function() : ~Function();
    }
    const auto index = static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin());
    const bool is_known = index < std::min(names_.size(), max_variables);
    all_known_ = all_known_ && is_known;
    return variable(is_known ? index : 0);
  }

  std::string_view text_;
  std::string_view rest_;
  std::span<const std::string> names_;
  const Location& where_;
  int depth_ = 0;
  bool all_known_ = true;
};

}  // namespace

Function variable(std::size_t index) {
  Function table;
  for (std::size_t state = 0; state < table.size(); ++state) {
    table[state] = (state >> index & 1U) != 0;
  }
  return table;
}

std::optional<Function> parse_function(std::string_view text, std::span<const std::string> names,
                                       const Location& where) {
  return FunctionParser(text, names, where).whole();
}

}  // namespace hdsim::gates

#include "gates/liberty/syntax.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/input_error.hpp"
#include "formats/text/strings.hpp"

namespace hdsim::gates {
namespace {

class LibertyParser {
 public:
  LibertyParser(std::string_view text, const std::string& file) : rest_(text), file_(file) {}

  Statement library() {
    take(rest_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    skip_blanks();
    if (!rest_.starts_with("library")) {
      refuse("a Liberty file starts with 'library (NAME) {'; a compiled .db cannot be read");
    }
    Statement library = statement(0);
    skip_blanks();
    if (library.form != Statement::Form::Group) {
      refuse("the library has no '{'");
    }
    if (!rest_.empty()) {
      refuse("text follows the end of the library; there is one '}' too many, or a second library");
    }
    return library;
  }

 private:
  static constexpr int max_depth = 32;

  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError({file_, line_}, cause);
  }

  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    line_ += static_cast<std::size_t>(std::ranges::count(taken, '\n'));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view take_through(std::string_view end, std::size_t from, std::string_view what) {
    const std::size_t found = rest_.find(end, from);
    if (found == std::string_view::npos) {
      refuse(fmt::format("this {} never ends", what));
    }
    return take(found + end.size());
  }

  void skip_blanks() {
    while (true) {
      take(rest_.find_first_not_of(" \t\r\n\f\\"));
      if (rest_.starts_with("/*")) {
        take_through("*/", 2, "comment");
      } else if (rest_.starts_with("//")) {
        take(rest_.find('\n'));
      } else {
        return;
      }
    }
  }

  bool accept(char mark) {
    skip_blanks();
    return rest_.starts_with(mark) && !take(1).empty();
  }

  /// A string, or the text up to one of `ends` or a comment.
  std::string token(std::string_view ends, std::string_view wanted) {
    skip_blanks();
    std::string_view text = rest_.substr(0, rest_.find_first_of(ends));
    text = text.substr(0, std::min(text.find("/*"), text.find("//")));
    text = rest_.starts_with('"') ? take_through("\"", 1, "string")
                                  : take(text.find_last_not_of(" \t") + 1);
    if (text.empty()) {
      refuse(rest_.empty() ? fmt::format("the file ends in place of {}; is it cut short?", wanted)
                           : fmt::format("expected {}, not '{}'", wanted, rest_.front()));
    }
    std::string joined;  // A backslash continues a line.
    std::ranges::copy_if(text, std::back_inserter(joined), [](char letter) {
      return letter != '\\' && letter != '\r' && letter != '\n';
    });
    return joined;
  }

  Statement statement(int depth) {
    Statement result{.name = token(" \t\r\n\\(){}:;,\"", "a name"), .line = line_};
    if (accept(':')) {
      result.values = {token("\r\n\\{};\"", "a value")};
    } else if (accept('(')) {
      result.form = Statement::Form::Complex;
      while (!accept(')')) {
        result.values.push_back(token(" \t\r\n\\(){};,\"", "a value or ')'"));
        accept(',');
      }
      if (accept('{')) {
        read_group(result, depth);
      }
    } else {
      refuse(fmt::format("expected ':' or '(' after '{:.40}'", result.name));
    }
    while (accept(';')) {
    }
    return result;
  }

  void read_group(Statement& group, int depth) {
    if (depth == max_depth) {
      refuse(fmt::format("groups are nested more than {} deep", max_depth));
    }
    group.form = Statement::Form::Group;
    while (!accept('}')) {
      if (rest_.empty()) {
        throw InputError({file_, group.line},
                         fmt::format("this {} has no '}}'; is the file cut short?", group.name));
      }
      group.children.push_back(statement(depth + 1));
    }
  }

  std::string_view rest_;
  const std::string& file_;
  std::size_t line_ = 1;
};

}  // namespace

std::string_view Statement::value(std::size_t index) const {
  const std::string_view text = index < values.size() ? values[index] : std::string_view();
  return text.starts_with('"') ? text.substr(1, text.size() - 2) : text;
}

const Statement* Statement::find(std::string_view child) const {
  const auto found = std::ranges::find(children, child, &Statement::name);
  return found == children.end() ? nullptr : &*found;
}

std::vector<const Statement*> Statement::all(std::string_view child) const {
  std::vector<const Statement*> found;
  for (const Statement& each : children) {
    if (each.name == child) {
      found.push_back(&each);
    }
  }
  return found;
}

std::string_view Statement::operator[](std::string_view child) const {
  const Statement* found = find(child);
  return found == nullptr ? std::string_view() : found->value();
}

Statement parse_liberty(std::string_view text, const std::string& file) {
  return LibertyParser(text, file).library();
}

std::string to_text(const Statement& statement) {
  if (statement.form == Statement::Form::Simple) {
    return fmt::format("{} : {};\n", statement.name, statement.values.front());
  }
  std::string text = fmt::format("{} ({})", statement.name, fmt::join(statement.values, ", "));
  if (statement.form == Statement::Form::Complex) {
    return text + ";\n";
  }
  text += " {\n";
  for (const Statement& child : statement.children) {
    text += to_text(child);
  }
  return text + "}\n";
}

}  // namespace hdsim::gates

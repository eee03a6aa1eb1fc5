#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace hdsim::gates {

/// A statement of a Liberty file: `name : value;`, `name (values);` or `name (values) { ... }`.
struct Statement {
  enum class Form { Simple, Complex, Group };

  Form form = Form::Simple;
  std::string name;
  std::size_t line = 0;
  std::vector<std::string> values{};  ///< As written, with any quotes.
  std::vector<Statement> children{};

  /// Without its quotes; empty if there is none.
  [[nodiscard]] std::string_view value(std::size_t index = 0) const;
  /// The first child of that name; null if there is none.
  [[nodiscard]] const Statement* find(std::string_view child) const;
  [[nodiscard]] std::vector<const Statement*> all(std::string_view child) const;
  /// The value of that child; empty if there is none.
  [[nodiscard]] std::string_view operator[](std::string_view child) const;
};

/// The file's one `library` group. Throws InputError, which names `file` and a line.
[[nodiscard]] Statement parse_liberty(std::string_view text, const std::string& file);

[[nodiscard]] std::string to_text(const Statement& statement);

}  // namespace hdsim::gates

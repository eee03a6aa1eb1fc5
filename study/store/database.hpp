#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

struct sqlite3;

namespace hdsim::study {

/// An SQLite file. Values reach it only as bound parameters, never as part of a statement.
class Database {
 public:
  using Parameter = std::variant<std::int64_t, std::string_view>;
  using Row = std::vector<std::string>;

  /// Opens the file, and creates it if it is absent.
  explicit Database(std::filesystem::path file);

  /// Runs one statement and returns its rows as text.
  std::vector<Row> run(const char* statement,
                       std::initializer_list<Parameter> parameters = {}) const;
  /// Commits all the changes that `change` makes or, if it throws, none.
  void transact(const std::function<void()>& change) const;

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }

 private:
  void check(int status) const;

  std::filesystem::path file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace hdsim::study

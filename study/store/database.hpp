#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

struct sqlite3;

namespace hdsim::study {

/// An SQLite file. Values come and go as text, and are never part of a statement.
class Database {
 public:
  using Row = std::vector<std::string>;

  /// Opens the file, and creates it if it is absent.
  explicit Database(std::filesystem::path file);

  /// Runs one statement and returns its rows. Throws InputError where the file is damaged.
  std::vector<Row> run(const std::string& statement, const Row& parameters = {}) const;
  /// The same, a row at a time.
  void run(const std::string& statement, const Row& parameters,
           const std::function<void(Row)>& take) const;
  /// Commits all the changes that `change` makes or, if it throws, none.
  void transact(const std::function<void()>& change) const;

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }

 private:
  void check(int status) const;

  std::filesystem::path file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace hdsim::study

#include "study/store/database.hpp"

#include <stdexcept>
#include <utility>

#include <sqlite3.h>

#include "core/input_error.hpp"
#include "os/folder_lock.hpp"

namespace hdsim::study {

Database::Database(std::filesystem::path file)
    : file_(std::move(file)), connection_(nullptr, sqlite3_close) {
  sqlite3* connection = nullptr;
  // An absolute path cannot be taken for a `file:` address.
  const std::filesystem::path whole = std::filesystem::absolute(file_);
  const int status =
      sqlite3_open_v2(whole.c_str(), &connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
                      has_file_locks(whole.parent_path()) ? nullptr : "unix-none");
  connection_.reset(connection);
  check(status);
  constexpr int patience_with_readers_ms = 60'000;
  check(sqlite3_busy_timeout(connection, patience_with_readers_ms));
}

std::vector<Database::Row> Database::run(const std::string& statement,
                                         const Row& parameters) const {
  std::vector<Row> rows;
  run(statement, parameters, [&rows](Row row) { rows.push_back(std::move(row)); });
  return rows;
}

void Database::run(const std::string& statement, const Row& parameters,
                   const std::function<void(Row)>& take) const {
  sqlite3_stmt* prepared = nullptr;
  check(sqlite3_prepare_v2(connection_.get(), statement.c_str(), -1, &prepared, nullptr));
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(prepared, sqlite3_finalize);
  for (int position = 0; const std::string& text : parameters) {
    check(
        sqlite3_bind_text64(prepared, ++position, text.data(), text.size(), nullptr, SQLITE_UTF8));
  }

  int status = SQLITE_OK;
  while ((status = sqlite3_step(prepared)) == SQLITE_ROW) {
    Row row;
    for (int column = 0; column < sqlite3_column_count(prepared); ++column) {
      const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(prepared, column));
      row.emplace_back(text == nullptr ? "" : text);
    }
    take(std::move(row));
  }
  check(status);
}

void Database::transact(const std::function<void()>& change) const {
  run("BEGIN IMMEDIATE");
  try {
    change();
    run("COMMIT");
  } catch (...) {
    // This fails harmlessly where SQLite has rolled back by itself, as it may on a full disk.
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

void Database::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_DONE) {
    return;
  }
  const std::string cause = sqlite3_errmsg(connection_.get());
  // The statements are sound, so a plain error means that the tables are not.
  if (status == SQLITE_NOTADB || status == SQLITE_CORRUPT || status == SQLITE_ERROR) {
    throw InputError({file_}, cause);
  }
  throw std::runtime_error(file_.string() + ": " + cause);
}

}  // namespace hdsim::study

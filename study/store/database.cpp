#include "study/store/database.hpp"

#include <stdexcept>
#include <utility>

#include <sqlite3.h>

#include "core/input_error.hpp"

namespace hdsim::study {

Database::Database(std::filesystem::path file)
    : file_(std::move(file)), connection_(nullptr, sqlite3_close) {
  sqlite3* connection = nullptr;
  // An absolute path cannot be taken for a `file:` address.
  const int status = sqlite3_open(std::filesystem::absolute(file_).c_str(), &connection);
  connection_.reset(connection);
  check(status);
  constexpr int patience_with_readers_ms = 60'000;
  check(sqlite3_busy_timeout(connection, patience_with_readers_ms));
}

std::vector<Database::Row> Database::run(const char* statement,
                                         std::initializer_list<Parameter> parameters) const {
  sqlite3_stmt* prepared = nullptr;
  check(sqlite3_prepare_v2(connection_.get(), statement, -1, &prepared, nullptr));
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(prepared, sqlite3_finalize);

  int position = 0;
  for (const Parameter& parameter : parameters) {
    if (const auto* text = std::get_if<std::string_view>(&parameter)) {
      check(sqlite3_bind_text64(prepared, ++position, text->data(), text->size(), nullptr,
                                SQLITE_UTF8));
    } else {
      check(sqlite3_bind_int64(prepared, ++position, std::get<std::int64_t>(parameter)));
    }
  }

  std::vector<Row> rows;
  int status = SQLITE_OK;
  while ((status = sqlite3_step(prepared)) == SQLITE_ROW) {
    Row& row = rows.emplace_back();
    for (int column = 0; column < sqlite3_column_count(prepared); ++column) {
      const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(prepared, column));
      row.emplace_back(text == nullptr ? "" : text);
    }
  }
  check(status);
  return rows;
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
  if (status == SQLITE_NOTADB || status == SQLITE_CORRUPT) {
    throw InputError({file_}, cause);
  }
  throw std::runtime_error(file_.string() + ": " + cause);
}

}  // namespace hdsim::study

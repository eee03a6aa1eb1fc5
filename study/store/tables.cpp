#include "study/store/tables.hpp"

#include <string>
#include <vector>

#include <fmt/ranges.h>

#include "core/input_error.hpp"
#include "formats/checksum.hpp"

namespace hdsim::study {
namespace {

std::string checksum_of(const Database::Row& row) {
  constexpr std::size_t digits = 16;
  return sha256(fmt::to_string(fmt::join(row, "\n"))).substr(0, digits);
}

}  // namespace

int prepare_tables(const Database& database) try {
  if (database.run("SELECT name FROM sqlite_master").empty()) {
    database.transact([&] {
      for (const auto& [name, columns, key] : tables::all) {
        database.run(fmt::format("CREATE TABLE {} ({}, checksum TEXT, {})", name, columns, key));
      }
      database.run(fmt::format("PRAGMA user_version = {}", store_format));
    });
  }
  return std::stoi(database.run("PRAGMA user_version").at(0).at(0));
} catch (const InputError& error) {
  throw InputError({},
                   fmt::format("{}; move the file away, and run the study again", error.what()));
}

void put_row(const Database& database, const StoreTable& table, Database::Row row,
             IfPresent if_present) {
  row.push_back(checksum_of(row));
  database.run(fmt::format("INSERT OR {} INTO {} VALUES ({})",
                           if_present == IfPresent::Keep ? "IGNORE" : "REPLACE", table.name,
                           fmt::join(std::vector(row.size(), '?'), ", ")),
               row);
}

bool take_checksum(Database::Row& row) {
  const std::string stored = std::move(row.back());
  row.pop_back();
  return stored == checksum_of(row);
}

}  // namespace hdsim::study

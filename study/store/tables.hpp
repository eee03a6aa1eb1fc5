#pragma once

#include <array>
#include <string_view>

#include "study/store/database.hpp"

namespace hdsim::study {

/// Format 1 had the same tables, without the checksum that now ends each row.
inline constexpr int store_format = 2;

struct StoreTable {
  std::string_view name;
  std::string_view columns;
  std::string_view key;
};

namespace tables {
inline constexpr StoreTable records{"records", "key TEXT, json TEXT", "PRIMARY KEY (key)"};
inline constexpr StoreTable studies{
    "studies", "number INTEGER, identity TEXT, yaml TEXT, points INTEGER, recency INTEGER",
    "PRIMARY KEY (number), UNIQUE (identity)"};
inline constexpr StoreTable shards{"shards",
                                   "study INTEGER, shard INTEGER, shards INTEGER, finished INTEGER",
                                   "PRIMARY KEY (study, shard, shards)"};
inline constexpr StoreTable points{
    "points", "study INTEGER, position INTEGER, model TEXT, trials TEXT, platform TEXT",
    "PRIMARY KEY (study, position)"};
inline constexpr StoreTable confirmations{"confirmations",
                                          "study INTEGER, position INTEGER, trials TEXT",
                                          "PRIMARY KEY (study, position)"};
/// Each comes after those that it refers to.
inline constexpr std::array all{records, studies, shards, points, confirmations};
}  // namespace tables

/// The format of a store, which is first given its tables if it is empty. Throws InputError if its
/// tables cannot be found.
int prepare_tables(const Database& database);

enum class IfPresent { Keep, Replace };

/// Adds a row with its checksum.
void put_row(const Database& database, const StoreTable& table, Database::Row row,
             IfPresent if_present = IfPresent::Keep);

/// Takes the checksum off the end of a row, and says whether it matched.
[[nodiscard]] bool take_checksum(Database::Row& row);

}  // namespace hdsim::study

#include "study/store/store.hpp"

#include <array>

#include <fmt/format.h>

#include "core/input_error.hpp"

namespace hdsim::study {
namespace {

constexpr std::string_view store_file = "results.sqlite";

constexpr std::array store_schema{
    "CREATE TABLE records (key TEXT PRIMARY KEY, json TEXT NOT NULL)",
    "CREATE TABLE studies (number INTEGER PRIMARY KEY, identity TEXT NOT NULL UNIQUE,"
    " yaml TEXT NOT NULL, points INTEGER NOT NULL, recency INTEGER NOT NULL)",
    "CREATE TABLE shards (study INTEGER, shard INTEGER, shards INTEGER, finished INTEGER,"
    " PRIMARY KEY (study, shard, shards))",
    "CREATE TABLE points (study INTEGER, position INTEGER, model TEXT, trials TEXT, platform TEXT,"
    " PRIMARY KEY (study, position))",
    "CREATE TABLE confirmations (study INTEGER, position INTEGER, trials TEXT,"
    " PRIMARY KEY (study, position))",
};

std::int64_t integer(std::size_t value) { return static_cast<std::int64_t>(value); }

}  // namespace

Store::Store(const std::filesystem::path& folder) : database_(folder / store_file) {
  if (database_.run("SELECT name FROM sqlite_master").empty()) {
    transact([this] {
      for (const char* statement : store_schema) {
        database_.run(statement);
      }
      database_.run(fmt::format("PRAGMA user_version = {}", format_version).c_str());
    });
  }
  const int version = std::stoi(database_.run("PRAGMA user_version").at(0).at(0));
  if (version != format_version) {
    throw InputError(
        {database_.file()},
        version < format_version
            ? "this is not an hdsim results store"
            : fmt::format("a later hdsim wrote this store, in format {}; this one reads "
                          "format {}",
                          version, format_version));
  }
}

Store Store::open(const std::filesystem::path& folder) {
  if (!exists(folder)) {
    throw InputError(
        {folder},
        fmt::format("there is no {} here; name a folder that hdsim run wrote", store_file));
  }
  return Store(folder);
}

bool Store::exists(const std::filesystem::path& folder) {
  return std::filesystem::exists(folder / store_file);
}

std::optional<std::string> Store::record(const std::string& key) const {
  auto rows = database_.run("SELECT json FROM records WHERE key = ?", {key});
  return rows.empty() ? std::nullopt : std::optional(std::move(rows[0][0]));
}

bool Store::has_record(const std::string& key) const {
  return !database_.run("SELECT 1 FROM records WHERE key = ?", {key}).empty();
}

void Store::add_record(const std::string& key, const std::string& body) {
  database_.run("INSERT OR IGNORE INTO records VALUES (?, ?)", {key, body});
}

StoredStudy Store::begin_study(StoredStudy study, Shard shard) {
  transact([&] {
    const auto rows = database_.run(
        "INSERT INTO studies VALUES (NULL, ?, ?, ?, (SELECT 1 + ifnull(max(recency), 0) FROM "
        "studies))"
        " ON CONFLICT (identity) DO UPDATE SET yaml = excluded.yaml, recency = excluded.recency"
        " RETURNING number",
        {study.identity, study.text, integer(study.runs)});
    study.number = std::stoull(rows.at(0).at(0));
    database_.run("INSERT OR IGNORE INTO shards VALUES (?, ?, ?, 0)",
                  {integer(study.number), integer(shard.index), integer(shard.count)});
  });
  return study;
}

std::vector<StoredStudy> Store::studies() const {
  std::vector<StoredStudy> studies;
  for (const auto& row :
       database_.run("SELECT number, identity, yaml, points FROM studies ORDER BY recency")) {
    studies.push_back({std::stoull(row[0]), row[1], row[2], std::stoull(row[3])});
  }
  return studies;
}

void Store::end_shard(const StoredStudy& study, Shard shard) {
  database_.run("UPDATE shards SET finished = 1 WHERE study = ? AND shard = ? AND shards = ?",
                {integer(study.number), integer(shard.index), integer(shard.count)});
}

std::map<Shard, bool> Store::shards(const StoredStudy& study) const {
  std::map<Shard, bool> shards;
  for (const auto& row : database_.run("SELECT shard, shards, finished FROM shards WHERE study = ?",
                                       {integer(study.number)})) {
    shards[{std::stoull(row[0]), std::stoull(row[1])}] = row[2] == "1";
  }
  return shards;
}

std::map<std::size_t, RunRecords> Store::runs(const StoredStudy& study) const {
  std::map<std::size_t, RunRecords> runs;
  for (const auto& row :
       database_.run("SELECT position, model, trials, platform FROM points WHERE study = ?",
                     {integer(study.number)})) {
    runs[std::stoull(row[0])] = {row[1], row[2], row[3]};
  }
  return runs;
}

void Store::add_run(const StoredStudy& study, std::size_t run, const RunRecords& records) {
  database_.run(
      "INSERT OR IGNORE INTO points VALUES (?, ?, ?, ?, ?)",
      {integer(study.number), integer(run), records.model, records.trials, records.platform});
}

std::map<std::size_t, std::string> Store::confirmations(const StoredStudy& study) const {
  std::map<std::size_t, std::string> confirmations;
  for (const auto& row : database_.run("SELECT position, trials FROM confirmations WHERE study = ?",
                                       {integer(study.number)})) {
    confirmations[std::stoull(row[0])] = row[1];
  }
  return confirmations;
}

void Store::add_confirmation(const StoredStudy& study, std::size_t position,
                             const std::string& key) {
  database_.run("INSERT OR IGNORE INTO confirmations VALUES (?, ?, ?)",
                {integer(study.number), integer(position), key});
}

}  // namespace hdsim::study

#include "study/store/store.hpp"

#include <fmt/format.h>

#include "core/input_error.hpp"
#include "study/store/integrity.hpp"
#include "study/store/tables.hpp"

namespace hdsim::study {
namespace {

constexpr std::string_view store_file = "results.sqlite";

std::string damage_in_words(const std::vector<std::string>& damage) {
  return fmt::format("damage was found in {}{}", damage.front(),
                     damage.size() > 1 ? fmt::format(" and {} more", damage.size() - 1) : "");
}

}  // namespace

using std::to_string;

Store::Store(const std::filesystem::path& folder)
    : database_(folder / store_file), format_(prepare_tables(database_)) {
  if (format_ < 1) {
    throw InputError({file()}, "this is not an hdsim results store");
  }
  if (format_ > store_format) {
    throw InputError(
        {file()}, fmt::format("a later hdsim wrote this store, in format {}; this one reads up to "
                              "format {}",
                              format_, store_format));
  }
}

Store Store::open_to_write(const std::filesystem::path& folder, Observer& observer) {
  Store store(folder);
  const std::vector<std::string> damage = find_damage(store.database_, store.format_);
  if (damage.empty() && store.format_ == store_format) {
    return store;
  }
  const std::filesystem::path kept = rewrite_store(store.database_, store.format_);
  observer.note(
      fmt::format("warning: {}: {}; the file as it was is kept in {}", store.file().string(),
                  damage.empty() ? "it is now in a format that hdsim 0.1 does not read"
                                 : damage_in_words(damage) + ", and what is lost is computed again",
                  kept.filename().string()));
  return Store(folder);
}

Store Store::open(const std::filesystem::path& folder) {
  if (!exists(folder)) {
    throw InputError(
        {folder},
        fmt::format("there is no {} here; name a folder that hdsim run wrote", store_file));
  }
  Store store(folder);
  if (const auto damage = find_damage(store.database_, store.format_); !damage.empty()) {
    throw InputError({store.file()},
                     damage_in_words(damage) +
                         "; the command that wrote this folder computes again what is lost");
  }
  return store;
}

bool Store::exists(const std::filesystem::path& folder) {
  return std::filesystem::exists(folder / store_file);
}

std::string Store::record(const std::string& key) const {
  return std::move(database_.run("SELECT json FROM records WHERE key = ?", {key}).at(0).at(0));
}

bool Store::has_record(const std::string& key) const {
  return !database_.run("SELECT 1 FROM records WHERE key = ?", {key}).empty();
}

void Store::add_record(const std::string& key, const std::string& body) {
  put_row(database_, tables::records, {key, body});
}

StoredStudy Store::begin_study(StoredStudy study, Shard shard) {
  transact([&] {
    const Database::Row next = database_
                                   .run(
                                       "SELECT ifnull((SELECT number FROM studies WHERE identity = "
                                       "?), 1 + ifnull(max(number), 0)),"
                                       " 1 + ifnull(max(recency), 0) FROM studies",
                                       {study.identity})
                                   .at(0);
    study.number = std::stoull(next[0]);
    put_row(database_, tables::studies,
            {next[0], study.identity, study.text, to_string(study.runs), next[1]},
            IfPresent::Replace);
    put_row(database_, tables::shards,
            {next[0], to_string(shard.index), to_string(shard.count), "0"}, IfPresent::Replace);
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
  put_row(database_, tables::shards,
          {to_string(study.number), to_string(shard.index), to_string(shard.count), "1"},
          IfPresent::Replace);
}

std::map<Shard, bool> Store::shards(const StoredStudy& study) const {
  std::map<Shard, bool> shards;
  for (const auto& row : database_.run("SELECT shard, shards, finished FROM shards WHERE study = ?",
                                       {to_string(study.number)})) {
    shards[{std::stoull(row[0]), std::stoull(row[1])}] = row[2] == "1";
  }
  return shards;
}

std::map<std::size_t, RunRecords> Store::runs(const StoredStudy& study) const {
  std::map<std::size_t, RunRecords> runs;
  for (const auto& row :
       database_.run("SELECT position, model, trials, platform FROM points WHERE study = ?",
                     {to_string(study.number)})) {
    runs[std::stoull(row[0])] = {row[1], row[2], row[3]};
  }
  return runs;
}

void Store::add_run(const StoredStudy& study, std::size_t run, const RunRecords& records) {
  put_row(
      database_, tables::points,
      {to_string(study.number), to_string(run), records.model, records.trials, records.platform});
}

std::map<std::size_t, std::string> Store::confirmations(const StoredStudy& study) const {
  std::map<std::size_t, std::string> confirmations;
  for (const auto& row : database_.run("SELECT position, trials FROM confirmations WHERE study = ?",
                                       {to_string(study.number)})) {
    confirmations[std::stoull(row[0])] = row[1];
  }
  return confirmations;
}

void Store::add_confirmation(const StoredStudy& study, std::size_t position,
                             const std::string& key) {
  put_row(database_, tables::confirmations, {to_string(study.number), to_string(position), key});
}

}  // namespace hdsim::study

#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/observer.hpp"
#include "study/store/database.hpp"
#include "study/store/records.hpp"
#include "study/store/shard.hpp"

namespace hdsim::study {

/// A study that was run into a folder, in whole or in part.
struct StoredStudy {
  std::size_t number = 0;  ///< From 1, in the order of first runs.
  std::string identity;    ///< Equal exactly when the points and the data are.
  std::string text;        ///< The resolved YAML.
  std::size_t runs = 0;    ///< Its points times their replicates.
};

/// `results.sqlite`. A record's key is a hash of everything that decides its content, so studies
/// share what they have in common, nothing stale is ever found, and nothing is overwritten.
class Store {
 public:
  /// Opens the store of a claimed folder to add to it. It is created if there is none, rid of what
  /// is damaged, and brought to today's format.
  static Store open_to_write(const std::filesystem::path& folder, Observer& observer);
  /// Opens it only to read. Throws InputError if the folder has none, or if it is damaged.
  static Store open(const std::filesystem::path& folder);
  [[nodiscard]] static bool exists(const std::filesystem::path& folder);

  [[nodiscard]] const std::filesystem::path& file() const { return database_.file(); }

  /// Commits the changes made by `change` together.
  void transact(const std::function<void()>& change) { database_.transact(change); }

  /// The JSON of a key that the store has.
  [[nodiscard]] std::string record(const std::string& key) const;
  template <typename Record>
  [[nodiscard]] Record read(const std::string& key) const {
    return parse_record<Record>(record(key), file());
  }
  [[nodiscard]] bool has_record(const std::string& key) const;
  void add_record(const std::string& key, const std::string& body);

  /// Commits a study as the folder's latest, and returns it with its number.
  StoredStudy begin_study(StoredStudy study, Shard shard);
  /// The latest study comes last.
  [[nodiscard]] std::vector<StoredStudy> studies() const;
  void end_shard(const StoredStudy& study, Shard shard);
  /// Those that were begun, and whether each was finished.
  [[nodiscard]] std::map<Shard, bool> shards(const StoredStudy& study) const;

  /// The finished runs, by their number.
  [[nodiscard]] std::map<std::size_t, RunRecords> runs(const StoredStudy& study) const;
  void add_run(const StoredStudy& study, std::size_t run, const RunRecords& records);

  /// The keys of the records of confirmations, by position in the sweep.
  [[nodiscard]] std::map<std::size_t, std::string> confirmations(const StoredStudy& study) const;
  void add_confirmation(const StoredStudy& study, std::size_t position, const std::string& key);

 private:
  explicit Store(const std::filesystem::path& folder);

  Database database_;
  int format_;
};

}  // namespace hdsim::study

#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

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
  static constexpr int format_version = 1;

  /// Opens the store of a folder, and creates it if there is none.
  explicit Store(const std::filesystem::path& folder);
  /// Throws InputError if the folder has no store.
  static Store open(const std::filesystem::path& folder);
  [[nodiscard]] static bool exists(const std::filesystem::path& folder);

  [[nodiscard]] const std::filesystem::path& file() const { return database_.file(); }

  /// Commits the changes made by `change` together.
  void transact(const std::function<void()>& change) { database_.transact(change); }

  [[nodiscard]] std::optional<std::string> record(const std::string& key) const;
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
  Database database_;
};

}  // namespace hdsim::study

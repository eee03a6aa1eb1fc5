#include "cluster/merge.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include <fmt/format.h>

#include "study/results/loading.hpp"
#include "study/run/runner.hpp"

namespace hdsim::cluster {
namespace {

struct ShardStore {
  std::filesystem::path folder;
  study::Store store;
  study::StoredStudy study;
};

std::vector<ShardStore> open_shards(const std::vector<std::filesystem::path>& folders,
                                    Observer& observer) {
  std::vector<ShardStore> shards;
  for (const std::filesystem::path& folder : folders) {
    if (!study::Store::exists(folder) || study::Store::open(folder).studies().empty()) {
      observer.note(fmt::format("warning: {} holds no results", folder.string()));
      continue;
    }
    study::Store store = study::Store::open(folder);
    const study::StoredStudy study = store.studies().back();
    if (!shards.empty() && study.identity != shards.front().study.identity) {
      throw InputError(
          {folder}, fmt::format("this is a shard of another study than that in {}: their settings, "
                                "data or versions of hdsim differ",
                                shards.front().folder.string()));
    }
    shards.push_back({folder, std::move(store), study});
  }
  if (shards.empty()) {
    throw InputError({folders.front()}, "none of the folders to merge holds results");
  }
  return shards;
}

void require_every_point(const std::vector<ShardStore>& shards) {
  std::set<std::size_t> finished;
  std::set<study::Shard> ended;
  std::size_t count = 1;
  for (const ShardStore& shard : shards) {
    for (const auto& [position, keys] : shard.store.runs(shard.study)) {
      finished.insert(position);
    }
    for (const auto& [part, is_finished] : shard.store.shards(shard.study)) {
      count = std::max(count, part.count);
      if (is_finished) {
        ended.insert(part);
      }
    }
  }
  const std::size_t points = shards.front().study.runs;
  if (finished.size() == points) {
    return;
  }
  std::vector<std::string> missing;
  for (std::size_t index = 0; index < count; ++index) {
    if (!ended.contains({index, count})) {
      missing.push_back(fmt::format("{}/{}", index, count));
    }
  }
  throw std::runtime_error(
      fmt::format("missing or unfinished shards: {}; {} of the {} runs are finished",
                  fmt::join(missing, ", "), finished.size(), points));
}

void copy_points(const ShardStore& shard, study::Store& merged, const study::StoredStudy& study) {
  for (const auto& [position, keys] : shard.store.runs(shard.study)) {
    for (const std::string& key : {keys.model, keys.trials, keys.platform}) {
      if (!key.empty() && !merged.has_record(key)) {
        merged.add_record(key, shard.store.record(key).value());
      }
    }
    merged.add_run(study, position, keys);
  }
}

}  // namespace

study::Results merge_shards(const std::vector<std::filesystem::path>& folders,
                            const study::ResultsFolder& folder, Observer& observer) {
  const std::vector<ShardStore> shards = open_shards(folders, observer);
  require_every_point(shards);

  const FolderLock lock = folder.claim(observer);
  study::Store merged(folder.path);
  const study::StoredStudy study = merged.begin_study(shards.front().study, {});
  for (const ShardStore& shard : shards) {
    if (!std::filesystem::equivalent(shard.folder, folder.path)) {
      merged.transact([&] { copy_points(shard, merged, study); });
    }
  }
  merged.end_shard(study, {});

  study::Results results = load_results(merged, study);
  try {
    confirm_stored(results, merged, study, observer);
  } catch (const InputError& error) {
    observer.note(
        fmt::format("warning: the best design cannot be confirmed here: {}", error.what()));
  }
  folder.write(results);
  return results;
}

}  // namespace hdsim::cluster

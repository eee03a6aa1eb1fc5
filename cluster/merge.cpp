#include "cluster/merge.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "study/results/loading.hpp"
#include "study/run/runner.hpp"

namespace hdsim::cluster {
namespace {

struct ShardStore {
  std::filesystem::path folder;
  study::Store store;
  study::StoredStudy study;
};

std::optional<ShardStore> open_shard(const std::filesystem::path& folder,
                                     const std::string& identity) {
  if (!study::Store::exists(folder)) {
    return std::nullopt;
  }
  study::Store store = study::Store::open(folder);
  std::vector<study::StoredStudy> studies = store.studies();
  std::erase_if(studies,
                [&](const auto& study) { return !identity.empty() && study.identity != identity; });
  if (studies.empty()) {
    return std::nullopt;
  }
  return ShardStore{folder, std::move(store), studies.back()};
}

std::vector<ShardStore> open_shards(const MergeRequest& request, Observer& observer) {
  std::vector<ShardStore> shards;
  for (const std::filesystem::path& folder : request.shards) {
    std::optional<ShardStore> shard = open_shard(folder, request.identity);
    if (!shard) {
      observer.note(fmt::format("warning: {} holds no results of the study", folder.string()));
    } else if (shards.empty() || shard->study.identity == shards.front().study.identity) {
      shards.push_back(std::move(*shard));
    } else {
      throw InputError(
          {folder}, fmt::format("this is a shard of another study than that in {}: their settings, "
                                "goals, data or versions of hdsim differ",
                                shards.front().folder.string()));
    }
  }
  if (shards.empty()) {
    throw InputError({request.shards.front()},
                     "none of the folders to merge holds results of the study");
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
        merged.add_record(key, shard.store.record(key));
      }
    }
    merged.add_run(study, position, keys);
  }
}

}  // namespace

study::Results merge_shards(const MergeRequest& request, Observer& observer) {
  const study::ResultsFolder& folder = request.folder;
  const std::vector<ShardStore> shards = open_shards(request, observer);
  require_every_point(shards);

  const FolderLock lock = folder.claim(observer);
  study::Store merged = study::Store::open_to_write(folder.path, observer);
  const study::StoredStudy study = merged.begin_study(shards.front().study, {});
  for (const ShardStore& shard : shards) {
    if (!std::filesystem::equivalent(shard.folder, folder.path)) {
      merged.transact([&] { copy_points(shard, merged, study); });
    }
  }
  merged.end_shard(study, {});

  study::Results results = load_results(merged, study);
  try {
    confirm_stored(results, merged, study, request.jobs, observer);
  } catch (const InputError& error) {
    observer.note(
        fmt::format("warning: the best design cannot be confirmed here: {}", error.what()));
  }
  folder.write(results);
  return results;
}

}  // namespace hdsim::cluster

#include "study/results/replicate.hpp"

namespace hdsim::study {

Pool pool(std::span<const Replicate> replicates, const Tally& (Replicate::*tally)() const) {
  std::vector<const Tally*> seeds;
  for (const Replicate& replicate : replicates) {
    seeds.push_back(&(replicate.*tally)());
  }
  return Pool(std::move(seeds));
}

template <typename Record>
std::shared_ptr<const Record> ReplicateReader::find(Known<Record>& known, const std::string& key) {
  std::shared_ptr<const Record>& record = known[key];
  if (!record && !key.empty()) {
    record = std::make_shared<Record>(store_.read<Record>(key));
  }
  return record;
}

Replicate ReplicateReader::read(const RunRecords& keys, std::uint64_t seed) {
  return {seed, find(models_, keys.model), find(trials_, keys.trials),
          find(platforms_, keys.platform)};
}

std::vector<Replicate> ReplicateReader::read(const std::vector<RunRecords>& runs) {
  std::vector<Replicate> replicates;
  replicates.reserve(runs.size());
  for (const RunRecords& keys : runs) {
    replicates.push_back(read(keys));
  }
  return replicates;
}

}  // namespace hdsim::study

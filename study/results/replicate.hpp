#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "study/simulate/pool.hpp"
#include "study/store/store.hpp"

namespace hdsim::study {

/// The records of one run.
struct Replicate {
  std::uint64_t seed = 0;
  std::shared_ptr<const ModelRecord> model;
  std::shared_ptr<const TrialsRecord> trials{};  ///< Without them, it answers as without faults.
  std::shared_ptr<const PlatformRecord> platform{};

  [[nodiscard]] const Tally& clean() const { return model->clean; }
  [[nodiscard]] const Tally& tested() const { return trials ? *trials : clean(); }
  [[nodiscard]] const Tally& judged() const {
    return trials ? trials->judged() : model->clean.judged();
  }
};

/// One of those three tallies, of each replicate.
[[nodiscard]] Pool pool(std::span<const Replicate> replicates,
                        const Tally& (Replicate::*tally)() const);

/// Parses each record once, however many runs share it.
class ReplicateReader {
 public:
  explicit ReplicateReader(const Store& store) : store_(store) {}

  [[nodiscard]] Replicate read(const RunRecords& keys, std::uint64_t seed = 0);
  [[nodiscard]] std::vector<Replicate> read(const std::vector<RunRecords>& runs);

 private:
  template <typename Record>
  using Known = std::map<std::string, std::shared_ptr<const Record>>;

  template <typename Record>
  std::shared_ptr<const Record> find(Known<Record>& known, const std::string& key);

  const Store& store_;
  Known<ModelRecord> models_;
  Known<TrialsRecord> trials_;
  Known<PlatformRecord> platforms_;
};

}  // namespace hdsim::study

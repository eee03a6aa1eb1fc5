#pragma once

#include <optional>
#include <string>
#include <vector>

#include "datasets/dataset.hpp"
#include "formats/cache.hpp"
#include "hdc/learner.hpp"
#include "study/store/records.hpp"

// Data sets and trained models, as the cache holds them.
namespace hdsim::study {

/// `datasets::load`, unless the same files have been read so before. `settings` must tell apart any
/// two configs and seeds that give other samples.
[[nodiscard]] datasets::Dataset load_data(const datasets::DatasetConfig& config, std::uint64_t seed,
                                          const datasets::Catalogue& catalogue,
                                          const std::string& settings, const Cache& cache);

/// What the cache calls the work behind a record's key. The data's digest in that key leaves out
/// the shape of its images.
[[nodiscard]] std::string cache_key(const std::string& record_key, const InputShape& shape);

/// What pruning and training give.
struct Learning {
  std::vector<hdc::Dimension> kept;  ///< Empty without pruning.
  hdc::TrainedModel model;
};

[[nodiscard]] std::optional<Learning> find_learning(const Cache& cache, const std::string& key);
void keep_learning(const Cache& cache, const std::string& key, const Learning& learning);

}  // namespace hdsim::study

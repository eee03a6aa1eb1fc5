#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "core/observer.hpp"
#include "datasets/dataset.hpp"
#include "formats/cache.hpp"
#include "model_file/model_reader.hpp"
#include "study/keys/point.hpp"
#include "study/store/records.hpp"

namespace hdsim::study {

/// What a point reads: one of the two.
struct Input {
  std::optional<datasets::Dataset> data;
  std::optional<model_file::ImportedModel> imported;

  [[nodiscard]] const std::string& sha256() const { return data ? data->sha256 : imported->sha256; }
  [[nodiscard]] const std::vector<Label>& test_labels() const {
    return data ? data->test.labels : imported->labels;
  }
  /// The queries before they are encoded; null if they are known only encoded.
  [[nodiscard]] const Matrix<Feature>* test_features() const {
    if (data) {
      return &data->test.features;
    }
    return imported->encoding ? &imported->encoding->features : nullptr;
  }
};

/// Loads the inputs of points, and keeps the last few, since a design is confirmed on several.
class Inputs {
 public:
  Inputs(const datasets::Catalogue& catalogue, Observer& observer, Cache cache = {})
      : catalogue_(catalogue), observer_(observer), cache_(std::move(cache)) {}

  /// For whatever else is made from the inputs.
  [[nodiscard]] const Cache& cache() const { return cache_; }

  /// Throws InputError.
  std::shared_ptr<const Input> load(const Point& point);

  /// These remember every input, so they read each once in whatever order the points come.
  [[nodiscard]] const std::string& sha256(const Point& point);
  [[nodiscard]] InputShape shape(const Point& point);

 private:
  struct Summary {
    std::string sha256;
    InputShape shape;
  };
  void warn_once(const std::string& warning);
  void make_room();
  const Summary& summary(const Point& point);

  const datasets::Catalogue& catalogue_;
  Observer& observer_;
  Cache cache_;
  std::map<std::string, Summary> summaries_;
  std::tuple<std::uint64_t, datasets::DatasetConfig, std::filesystem::path> asked_;
  const Summary* asked_summary_ = nullptr;
  std::deque<std::pair<std::string, std::shared_ptr<const Input>>> recent_;
  std::set<std::string> warned_;
};

}  // namespace hdsim::study

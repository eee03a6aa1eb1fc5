#include <doctest/doctest.h>

#include "datasets/dataset.hpp"
#include "study/config/catalogue.hpp"
#include "tests/study/config/loading.hpp"

namespace hdsim::tests {
namespace {

TEST_CASE("every named set can be fetched against a checksum, or says how to get it") {
  const datasets::Catalogue catalogue = study::load_catalogue(configs_folder);
  CHECK(catalogue.sets.size() >= 8);
  for (const datasets::NamedSet& set : catalogue.sets) {
    INFO(set.name);
    CHECK(set.downloads.empty() != set.obtain.empty());
    CHECK_FALSE(set.licence.empty());
    for (const datasets::Download& download : set.downloads) {
      CHECK((download.sha256.size() == 64 || download.md5.size() == 32));
    }
  }
}

TEST_CASE("the named sets have their published shapes" * doctest::test_suite("data")) {
  const datasets::Catalogue catalogue = study::load_catalogue(configs_folder);
  for (const datasets::NamedSet& set : catalogue.sets) {
    if (set.downloads.empty() && !locate(set, catalogue.data_folder)) {
      continue;
    }
    INFO(set.name);
    datasets::DatasetConfig config;
    config.name = set.name;
    const datasets::Dataset data = load(config, 1, catalogue);
    CHECK(data.train.features.columns() == set.shape.features);
    CHECK(data.class_names.size() == set.shape.classes);
    CHECK(data.warnings.empty());
    // A set that users put together themselves has no fixed size.
    if (!set.downloads.empty()) {
      CHECK(data.train.labels.size() == set.shape.train_samples);
      CHECK(data.test.labels.size() == set.shape.test_samples);
    }
  }
}

}  // namespace
}  // namespace hdsim::tests

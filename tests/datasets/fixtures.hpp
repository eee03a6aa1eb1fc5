#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "datasets/dataset.hpp"

namespace hdsim::tests {

using Members = std::vector<std::pair<std::string, std::string>>;

/// `filter` is libarchive's name for it, such as `gzip`.
std::string compressed(std::string_view bytes, const char* filter);
std::string zipped(const Members& members);
std::string tarred_and_gzipped(const Members& members);

/// Loads a training and a test file with these contents, and the other settings of `config`.
datasets::Dataset load_bytes(std::string_view train, std::string_view test,
                             datasets::DatasetConfig config = {});

datasets::DatasetConfig with_label(std::string label, std::vector<std::string> ignore = {});

/// For a first feature that rises with the row on purpose.
datasets::DatasetConfig keeping_first_column();

/// Checks that `action` throws an InputError whose message has each of `parts`.
void check_refused(const std::function<void()>& action, const std::vector<std::string>& parts);

}  // namespace hdsim::tests

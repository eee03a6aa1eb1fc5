#pragma once

#include <map>
#include <string>
#include <vector>

#include "keys/document.hpp"
#include "model_file/model_reader.hpp"

namespace hdsim::study {

/// The version of the layout of a resolved study.
constexpr int study_format = 2;

/// The `recorded` section of a resolved study. It says enough of the study's files to tabulate the
/// points without them.
struct Record {
  int format = study_format;
  std::string hdsim_version;
  std::vector<std::string> data_sha256;
  std::map<std::string, std::string> map_sha256;  ///< Of each fault map, by its path.
  std::map<std::string, double> map_lowest_v;
  std::map<std::string, model_file::ModelOutline> imports;
  /// By key, the values that are written out only because other keys imply them. They go on
  /// following those keys unless they are edited.
  std::map<std::string, std::string> implied;
};

/// Throws InputError, also for a later format.
[[nodiscard]] Record read_record(const Node& node);
[[nodiscard]] Node to_node(const Record& record);

}  // namespace hdsim::study

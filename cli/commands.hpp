#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "datasets/dataset_config.hpp"

namespace hdsim::cli {

enum class ExitStatus { Done = 0, Failed = 1, BadInput = 2 };

/// What the command line said. Each command reads the fields that it has flags for.
struct Arguments {
  std::string file;                ///< A study or a results folder.
  std::vector<std::string> names;  ///< Data sets, papers, or folders to merge.
  std::vector<std::string> overrides;
  std::string output;
  std::size_t jobs = 0;  ///< 0 for one a core.
  std::string shard = "0/1";
  bool trace = false;
  bool progress = false;
  std::size_t study_number = 0;  ///< 0 for the latest.

  std::string hex_folder;
  std::string fault_map;
  std::string rtl_folder;

  std::vector<std::string> liberty_files;
  std::vector<std::string> sram_files;
  std::size_t queries = 0;

  std::string baseline;
  bool update = false;
  std::vector<std::string> tolerances;
  std::vector<std::string> only;
  std::string junit;

  std::size_t shards = 0;
  bool wait = false;
  std::vector<std::string> sbatch_options;
  std::string identity;

  bool quick = false;
  bool calibrate = false;
  bool sensitivity = false;

  bool markdown = false;

  std::string mirror;
  datasets::DataFiles data;
};

ExitStatus run(const Arguments& arguments);
ExitStatus check(const Arguments& arguments);
ExitStatus report(const Arguments& arguments);
ExitStatus export_model(const Arguments& arguments);
ExitStatus gates(const Arguments& arguments);
ExitStatus characterize(const Arguments& arguments);
ExitStatus regress(const Arguments& arguments);
ExitStatus reproduce(const Arguments& arguments);
ExitStatus submit(const Arguments& arguments);
ExitStatus merge(const Arguments& arguments);
ExitStatus schema(const Arguments& arguments);
ExitStatus data_list(const Arguments& arguments);
ExitStatus data_fetch(const Arguments& arguments);
ExitStatus data_info(const Arguments& arguments);

}  // namespace hdsim::cli

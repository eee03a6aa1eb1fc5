#pragma once

#include <filesystem>
#include <ostream>
#include <vector>

#include "os/folder_lock.hpp"
#include "study/results/results.hpp"

namespace hdsim::study {

/// A file that is made from a study's results.
struct Output {
  std::string_view file;
  void (*write)(std::ostream&, const Results&);
};

/// Where a study's store and tables go, and what else its caller has made from them.
struct ResultsFolder {
  ResultsFolder(std::filesystem::path where, std::vector<Output> more = {});

  /// Takes it for this process, waiting for any other that has it. Throws InputError if it holds
  /// files of the same names as hdsim's that hdsim did not write. The `input` that is being run may
  /// be the folder's own resolved study, edited.
  [[nodiscard]] FolderLock claim(Observer& observer, const std::filesystem::path& input = {}) const;
  /// Writes every file that is made from the store, and leaves none of another study.
  void write(const Results& results) const;
  /// Does so for a stored study: the one with this number, or with 0 the latest.
  [[nodiscard]] Results rebuild(std::size_t study_number, Observer& observer) const;

  /// What the names of traces begin with.
  [[nodiscard]] std::filesystem::path trace_stem() const { return path / "trace"; }

  std::filesystem::path path;
  std::vector<Output> outputs;
};

}  // namespace hdsim::study

#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/matrix.hpp"
#include "datasets/dataset.hpp"
#include "formats/binary/npy.hpp"
#include "os/files.hpp"
#include "study/keys/point.hpp"

namespace hdsim::bench {

/// One piece of work to time. Its inputs, answers and times go to a folder of .npy files, from
/// which run.py gives NumPy the same work.
struct Job {
  study::Point point;
  datasets::Dataset data;
  std::filesystem::path folder;
  double budget_s = 0;

  /// Repeats `work` for the budget, and saves its least CPU time, with its child processes', over
  /// `items`.
  void time(const std::string& name, std::size_t items, const std::function<void()>& work) const;

  template <typename T>
  void save(const std::string& name, std::span<const T> values,
            const std::vector<std::size_t>& shape) const {
    write_file(folder / (name + ".npy"), to_npy(values, shape));
  }
  template <typename T>
  void save(const std::string& name, const std::vector<T>& values) const {
    save(name, std::span{values}, {values.size()});
  }
  template <typename T>
  void save(const std::string& name, const Matrix<T>& values) const {
    save(name, values.values(), {values.rows(), values.columns()});
  }
};

/// The work that can be timed, each with the model and the memory that the job's point sets.
void time_encoding(const Job& job);
void time_search(const Job& job);
void time_faults(const Job& job);
void time_platform(const Job& job);
void time_classifier(const Job& job);

}  // namespace hdsim::bench

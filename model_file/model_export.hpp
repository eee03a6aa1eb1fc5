#pragma once

#include <filesystem>
#include <span>

#include "core/samples.hpp"
#include "datasets/dataset.hpp"
#include "hdc/encoder.hpp"
#include "hdc/hypervectors.hpp"
#include "hdc/words.hpp"

namespace hdsim::model_file {

/// What an export is made from. The expected answers are worked out from it, without faults.
struct ModelExport {
  const hdc::Model& model;
  const hdc::Hypervectors& queries;
  std::span<const Label> labels;
  /// What made the queries, if that is known: the encoder, restricted to the kept dimensions, and
  /// the samples.
  const hdc::Encoder* encoder = nullptr;
  const Matrix<Feature>* features = nullptr;
  const datasets::Dataset* data = nullptr;  ///< Null for an imported model.

  /// The oldest that can describe it, so that a reader of that version need not change.
  [[nodiscard]] int format_version() const;
};

/// Throws InputError if `file` is there and is no earlier export.
void require_room_for_model(const std::filesystem::path& file);

/// Writes MODEL.npz, atomically.
void write_model(const std::filesystem::path& file, const ModelExport& exported);

/// Writes the `$readmemh` images and the expected answers for an RTL test bench.
void write_hex_images(const std::filesystem::path& folder, const ModelExport& exported);

}  // namespace hdsim::model_file

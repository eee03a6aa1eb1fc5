#pragma once

#include <cstdint>
#include <filesystem>

#include "core/matrix.hpp"
#include "core/samples.hpp"
#include "faultsim/fault_config.hpp"
#include "hdc/words.hpp"
#include "models/accelerator/config.hpp"

namespace hdsim::rtl {

/// A design with its model, and what to try it on.
struct Handover {
  const models::Blocks& blocks;
  const hdc::Model& model;
  const hdc::Hypervectors& queries;
  const Matrix<Feature>* features;  ///< Null without an encoder.
  faultsim::FaultConfig faults;     ///< Of the classes, for the faulty vectors.
  std::uint64_t trial = 0;
};

/// Throws InputError if a handover would replace a file of `folder` that is not an earlier one's,
/// unedited.
void require_room_for_handover(const std::filesystem::path& folder);

/// Writes a folder that needs no hdsim: sources, images, vectors, a bench and a Makefile.
void write_handover(const std::filesystem::path& folder, const Handover& handover);

}  // namespace hdsim::rtl

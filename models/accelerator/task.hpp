#pragma once

#include <cstdint>

#include <systemc>

#include "models/accelerator/registers.hpp"

namespace hdsim::models {

/// A command and its registers, as they were when it was written.
struct Task {
  Command command = Command::Infer;
  std::uint32_t options = 0;
  std::uint64_t source = 0;
  std::uint64_t source_stride = 0;
  std::uint64_t destination = 0;
  std::uint64_t destination_stride = 0;
  std::uint64_t first = 0;       ///< The number of the first class, piece, or turn of an epoch.
  std::uint64_t first_read = 0;  ///< Numbers its passes over the memory, and so their faults.
  std::uint64_t count = 0;
  std::uint64_t batch = 0;  ///< Samples between refreshes of the stored model.
  sc_core::sc_time start{};
  /// In the second pass of `Retrain`, which only counts the misses of the epoch's final model.
  bool scores_epoch = false;

  [[nodiscard]] bool has(std::uint32_t option) const { return (options & option) != 0; }

  [[nodiscard]] bool moves_model() const {
    return command == Command::LoadModel || command == Command::SaveModel;
  }
  [[nodiscard]] bool counts_classes() const { return moves_model() || command == Command::Scrub; }
  [[nodiscard]] bool loads_items() const { return command == Command::LoadItems; }
  [[nodiscard]] bool predicts() const {
    return command == Command::Infer || command == Command::Learn;
  }
  [[nodiscard]] bool corrects() const {
    return command == Command::Retrain || command == Command::Learn;
  }
  [[nodiscard]] bool labelled() const { return corrects() || command == Command::Bundle; }
  [[nodiscard]] bool takes_samples() const {
    return labelled() || predicts() || command == Command::Encode;
  }
  [[nodiscard]] bool encodes() const { return takes_samples() && !has(option::encoded); }
  [[nodiscard]] bool searches() const { return predicts() || corrects(); }
  [[nodiscard]] bool trains() const {
    return labelled() || command == Command::Quantize || command == Command::Restore;
  }
};

}  // namespace hdsim::models

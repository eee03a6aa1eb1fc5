#pragma once

#include <cstdint>

#include "models/common/config.hpp"
#include "models/hdsim_registers.h"

/// The constants of hdsim_registers.h, with types.
namespace hdsim::models {

/// The byte offsets of the 32-bit registers.
enum class Register : std::uint32_t {
  Identity = HDSIM_REG_IDENTITY,
  Version = HDSIM_REG_VERSION,
  Features = HDSIM_REG_FEATURES,
  Dimensions = HDSIM_REG_DIMENSIONS,
  Classes = HDSIM_REG_CLASSES,
  WordBits = HDSIM_REG_WORD_BITS,
  QueryBits = HDSIM_REG_QUERY_BITS,
  Status = HDSIM_REG_STATUS,
  InterruptEnable = HDSIM_REG_INTERRUPT_ENABLE,
  Acknowledge = HDSIM_REG_ACKNOWLEDGE,
  Source = HDSIM_REG_SOURCE,
  SourceHigh = HDSIM_REG_SOURCE_HIGH,
  Destination = HDSIM_REG_DESTINATION,
  DestinationHigh = HDSIM_REG_DESTINATION_HIGH,
  SourceStride = HDSIM_REG_SOURCE_STRIDE,
  DestinationStride = HDSIM_REG_DESTINATION_STRIDE,
  First = HDSIM_REG_FIRST,
  Count = HDSIM_REG_COUNT,
  Batch = HDSIM_REG_BATCH,
  Options = HDSIM_REG_OPTIONS,
  Command = HDSIM_REG_COMMAND,
  Ready = HDSIM_REG_READY,
  Supply = HDSIM_REG_SUPPLY,
  SupplyNow = HDSIM_REG_SUPPLY_NOW,
  Masked = HDSIM_REG_MASKED,
  Corrected = HDSIM_REG_CORRECTED,
  Detected = HDSIM_REG_DETECTED,
  MaskedLimit = HDSIM_REG_MASKED_LIMIT,
  CorrectedLimit = HDSIM_REG_CORRECTED_LIMIT,
  DetectedLimit = HDSIM_REG_DETECTED_LIMIT,
};

inline constexpr std::uint32_t register_bytes = 4;
inline constexpr std::uint32_t register_map_bytes = HDSIM_MAP_BYTES;

inline constexpr std::uint32_t accelerator_identity = HDSIM_IDENTITY;
inline constexpr std::uint32_t register_map_version = HDSIM_MAP_VERSION;
inline constexpr std::uint32_t max_epoch_samples = HDSIM_MAX_EPOCH_SAMPLES;

enum class Command : std::uint32_t {
  LoadModel = HDSIM_COMMAND_LOAD_MODEL,  ///< Copies classes into the associative memory.
  SaveModel = HDSIM_COMMAND_SAVE_MODEL,  ///< Copies them out.
  Infer = HDSIM_COMMAND_INFER,           ///< Predicts each sample.
  Encode = HDSIM_COMMAND_ENCODE,         ///< Only encodes each sample.
  Bundle = HDSIM_COMMAND_BUNDLE,         ///< Adds each sample to its class of the integer model.
  Quantize = HDSIM_COMMAND_QUANTIZE,  ///< Ends bundling: fixes the divisor and stores every class.
  Retrain = HDSIM_COMMAND_RETRAIN,  ///< Makes one epoch, in shuffled order, then scores its model.
  Restore = HDSIM_COMMAND_RESTORE,  ///< Ends retraining: stores the model of the best epoch.
  Learn = HDSIM_COMMAND_LEARN,      ///< Predicts each sample, then learns from its label.
  Scrub = HDSIM_COMMAND_SCRUB,      ///< Reads classes through the guard, and writes them back.
  LoadItems = HDSIM_COMMAND_LOAD_ITEMS,  ///< Copies pieces of its tables into the encoder.
};

/// The bits of `Register::Status`.
namespace status {
inline constexpr std::uint32_t busy = HDSIM_STATUS_BUSY;
inline constexpr std::uint32_t done = HDSIM_STATUS_DONE;
inline constexpr std::uint32_t refused = HDSIM_STATUS_REFUSED;  ///< A command was not carried out.
inline constexpr std::uint32_t bus_error =
    HDSIM_STATUS_BUS_ERROR;  ///< Memory answered with an error.
inline constexpr std::uint32_t bad_label =
    HDSIM_STATUS_BAD_LABEL;  ///< A sample named no class, and was skipped.
inline constexpr std::uint32_t settled = HDSIM_STATUS_SETTLED;  ///< The stop rule ends retraining.
inline constexpr std::uint32_t supply_moving = HDSIM_STATUS_SUPPLY_MOVING;
inline constexpr std::uint32_t at_limit = HDSIM_STATUS_AT_LIMIT;  ///< An error counter is.
inline constexpr std::uint32_t errors = HDSIM_STATUS_ERRORS;
}  // namespace status

/// The bits of `Register::Options`.
namespace option {
inline constexpr std::uint32_t encoded =
    HDSIM_OPTION_ENCODED;  ///< The samples are encoded already.
inline constexpr std::uint32_t store =
    HDSIM_OPTION_STORE;  ///< Write the encoded samples to memory.
inline constexpr std::uint32_t gated =
    HDSIM_OPTION_GATED;  ///< Fetch only as far as `Register::Ready`.
inline constexpr std::uint32_t dictated =
    HDSIM_OPTION_DICTATED;  ///< Correct as each sample's `Trailer` says.
}  // namespace option

}  // namespace hdsim::models

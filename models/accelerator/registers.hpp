#pragma once

#include <cstdint>

#include "models/common/config.hpp"

/// All that a driver needs to know of the accelerator. docs/registers.md explains it.
namespace hdsim::models {

/// The byte offsets of the 32-bit registers.
enum class Register : std::uint32_t {
  // Read-only.
  Identity = 0x00,
  Version = 0x04,
  Features = 0x08,
  Dimensions = 0x0c,
  Classes = 0x10,
  WordBits = 0x14,
  QueryBits = 0x18,
  Status = 0x1c,
  // Writable.
  InterruptEnable = 0x20,
  Acknowledge = 0x24,
  Source = 0x28,
  SourceHigh = 0x2c,
  Destination = 0x30,
  DestinationHigh = 0x34,
  SourceStride = 0x38,
  DestinationStride = 0x3c,
  First = 0x40,
  Count = 0x44,
  Batch = 0x48,
  Options = 0x4c,
  Command = 0x50,
  Ready = 0x54,
};

inline constexpr std::uint32_t register_bytes = 4;
inline constexpr std::uint32_t first_writable_offset = 0x20;
inline constexpr std::uint32_t register_map_bytes = 0x58;

inline constexpr std::uint32_t accelerator_identity = 0x48444341;  // "HDCA"
inline constexpr std::uint32_t register_map_version = 1;
inline constexpr std::uint32_t max_epoch_samples = 1U << 26U;

enum class Command : std::uint32_t {
  LoadModel = 1,  ///< Copies classes into the associative memory.
  SaveModel = 2,  ///< Copies them out.
  Infer = 3,      ///< Predicts each sample.
  Encode = 4,     ///< Only encodes each sample.
  Bundle = 5,     ///< Adds each sample to its class of the integer model.
  Quantize = 6,   ///< Ends bundling: fixes the divisor and stores every class.
  Retrain = 7,    ///< Makes one epoch, in shuffled order, then scores its model.
  Restore = 8,    ///< Ends retraining: stores the model of the best epoch.
  Learn = 9,      ///< Predicts each sample, then learns from its label.
};

/// The bits of `Register::Status`.
namespace status {
inline constexpr std::uint32_t busy = 1U << 0U;
inline constexpr std::uint32_t done = 1U << 1U;
inline constexpr std::uint32_t refused = 1U << 2U;    ///< A command was not carried out.
inline constexpr std::uint32_t bus_error = 1U << 3U;  ///< Memory answered with an error.
inline constexpr std::uint32_t bad_label = 1U << 4U;  ///< A sample named no class, and was skipped.
inline constexpr std::uint32_t settled = 1U << 5U;    ///< The stop rule ends retraining.
inline constexpr std::uint32_t errors = refused | bus_error | bad_label;
}  // namespace status

/// The bits of `Register::Options`.
namespace option {
inline constexpr std::uint32_t encoded = 1U << 0U;   ///< The samples are encoded already.
inline constexpr std::uint32_t store = 1U << 1U;     ///< Write the encoded samples to memory.
inline constexpr std::uint32_t gated = 1U << 2U;     ///< Fetch only as far as `Register::Ready`.
inline constexpr std::uint32_t dictated = 1U << 3U;  ///< Correct as each sample's `Trailer` says.
}  // namespace option

}  // namespace hdsim::models

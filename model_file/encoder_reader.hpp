#pragma once

#include <cstddef>
#include <optional>

#include "core/matrix.hpp"
#include "core/samples.hpp"
#include "hdc/encoder.hpp"
#include "model_file/model_arrays.hpp"

namespace hdsim::model_file {

/// The encoder that a model file holds, and the test samples that it is to encode.
struct ImportedEncoder {
  hdc::Encoder encoder;  ///< Restricted to the kept dimensions.
  Matrix<Feature> features;
};

/// Nothing unless the file has `features` and names an encoder that hdsim can build.
[[nodiscard]] std::optional<hdc::EncoderKind> encoder_kind_in(const ModelArrays& arrays);

/// Reads that encoder, which must give `kept_dimensions`. Throws InputError.
[[nodiscard]] ImportedEncoder read_encoder(const ModelArrays& arrays, hdc::EncoderKind kind,
                                           std::size_t kept_dimensions);

}  // namespace hdsim::model_file

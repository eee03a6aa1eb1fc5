#pragma once

#include <cstddef>

namespace hdsim {

/// A plain file or a member of a zip archive, whose size is known before it is read.
inline constexpr std::size_t max_file_bytes = std::size_t{2} << 30;
/// What a compressed stream (gz, xz, ...) may unpack to. Only unpacking it shows its size, so the
/// limit is lower, to keep a refusal quick.
inline constexpr std::size_t max_stream_bytes = std::size_t{512} << 20;
inline constexpr std::size_t max_row_bytes = std::size_t{8} << 20;

inline constexpr std::size_t max_features = 200'000;
inline constexpr std::size_t max_classes = 10'000;
/// Of a model, whether it is trained here or imported.
inline constexpr std::size_t max_dimensions = 1'000'000;
/// Samples, or lines of a text file.
inline constexpr std::size_t max_samples = 10'000'000;
/// Features times samples of a synthetic set.
inline constexpr std::size_t max_synthetic_values = 100'000'000;

}  // namespace hdsim

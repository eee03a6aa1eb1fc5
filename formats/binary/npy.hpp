#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "formats/binary/array.hpp"

namespace hdsim {

/// Whether the bytes begin like NumPy's .npy format.
[[nodiscard]] bool is_npy(std::string_view bytes);

/// Reads integers, floats, truth values or text, in either order of axes and bytes. Throws
/// InputError.
[[nodiscard]] Array parse_npy(InputFile file);

/// The .npy file of elements in C order and this machine's byte order.
[[nodiscard]] std::string to_npy(ElementKind kind, std::size_t element_size,
                                 std::span<const std::byte> elements,
                                 const std::vector<std::size_t>& shape);

template <typename T>
[[nodiscard]] std::string to_npy(std::span<const T> values, const std::vector<std::size_t>& shape) {
  const ElementKind integer = std::is_signed_v<T> ? ElementKind::Signed : ElementKind::Unsigned;
  return to_npy(std::is_floating_point_v<T> ? ElementKind::Float : integer, sizeof(T),
                std::as_bytes(values), shape);
}

/// The .npy file of UTF-8 strings, as an array of NumPy's `str` type.
[[nodiscard]] std::string to_npy(const std::vector<std::string>& texts,
                                 const std::vector<std::size_t>& shape);

}  // namespace hdsim

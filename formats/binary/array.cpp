#include "formats/binary/array.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/input_error.hpp"
#include "formats/limits.hpp"
#include "formats/text/strings.hpp"

namespace hdsim {
namespace {

/// IEEE 754 binary16.
struct Half {
  std::uint16_t bits;

  explicit operator double() const {
    const int exponent = (bits >> 10) & 0x1F;
    const int fraction = bits & 0x3FF;
    if (exponent == 0x1F) {
      return std::numeric_limits<double>::quiet_NaN();
    }
    const double magnitude =
        exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 0x400, exponent - 25);
    return (bits & 0x8000) != 0 ? -magnitude : magnitude;
  }
};

using Widener = void (*)(std::string_view bytes, std::span<double> values);

template <typename T>
void widen(std::string_view bytes, std::span<double> values) {
  for (std::size_t index = 0; index < values.size(); ++index) {
    T element;
    std::memcpy(&element, bytes.data() + index * sizeof(T), sizeof(T));
    values[index] = static_cast<double>(element);
  }
}

template <typename... Types>
Widener widener_of_size(std::size_t size) {
  Widener found = nullptr;
  ((found = sizeof(Types) == size ? widen<Types> : found), ...);
  return found;
}

/// Null for text and for sizes that no number has.
Widener widener_for(const ElementType& type) {
  switch (type.kind) {
    case ElementKind::Signed:
      return widener_of_size<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(type.size);
    case ElementKind::Unsigned:
    case ElementKind::Boolean:
      return widener_of_size<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(type.size);
    case ElementKind::Float:
      return widener_of_size<Half, float, double, long double>(type.size);
    default:
      return nullptr;
  }
}

/// Where the element at a flat C-order index of the trailing axes lies among them in Fortran order.
std::size_t fortran_index(std::size_t index, std::span<const std::size_t> axes) {
  std::size_t transposed = 0;
  for (std::size_t axis = axes.size(); axis-- > 0;) {
    transposed = transposed * axes[axis] + index % axes[axis];
    index /= axes[axis];
  }
  return transposed;
}

}  // namespace

Array::Array(InputFile file, ArrayHeader header)
    : file_(std::move(file)), header_(std::move(header)) {
  if (header_.type.size == 0 || (!holds_text() && widener_for(header_.type) == nullptr)) {
    throw InputError({name()},
                     fmt::format("elements of {} bytes are not supported", header_.type.size));
  }
  if (std::ranges::find(shape(), 0) != shape().end()) {
    throw InputError({name()}, "the array is empty: its shape is " + shape_text());
  }
  std::size_t expected = header_.type.size;
  for (const std::size_t length : shape()) {
    if (length > max_file_bytes / expected) {
      throw InputError({name()}, fmt::format("an array of shape {} is beyond the limit of {} MiB",
                                             shape_text(), max_file_bytes >> 20));
    }
    expected *= length;
  }
  if (header_.size + expected != file_.bytes.size()) {
    throw InputError(
        {name()},
        fmt::format("an array of shape {} takes {} bytes, but the file has {}; it is damaged",
                    shape_text(), header_.size + expected, file_.bytes.size()));
  }
  if (rows() > max_samples) {
    throw InputError({name()},
                     fmt::format("the array has {} rows; the limit is {}", rows(), max_samples));
  }
  columns_ = expected / header_.type.size / rows();
}

std::string Array::shape_text() const { return fmt::format("[{}]", fmt::join(shape(), ", ")); }

bool Array::holds_text() const {
  return header_.type.kind == ElementKind::Bytes || header_.type.kind == ElementKind::Unicode;
}

void Array::read_row(std::size_t row, std::span<double> values) const {
  if (holds_text()) {
    throw InputError({name()}, "the array holds text where numbers are needed");
  }
  std::string scratch;
  widener_for(header_.type)(row_bytes(row, scratch), values);
  if (header_.type.kind == ElementKind::Float) {
    const auto bad = std::ranges::find_if(values, [](double v) { return !std::isfinite(v); });
    if (bad != values.end()) {
      throw InputError(
          {name()}, fmt::format("element [{}, {}] is NaN or infinite; fill it in or delete the row",
                                row, bad - values.begin()));
    }
  }
}

std::string Array::text(std::size_t row) const {
  const ElementType& type = header_.type;
  const char* const wide = type.byte_order == std::endian::big ? "UTF-32BE" : "UTF-32LE";
  std::string scratch;
  const auto text = recode(std::string(row_bytes(row, scratch).substr(0, type.size)),
                           type.kind == ElementKind::Unicode ? wide : "UTF-8", "UTF-8");
  if (!text) {
    throw InputError({name()}, fmt::format("element [{}] is not valid Unicode text", row));
  }
  return text->substr(0, text->find('\0'));
}

std::string_view Array::row_bytes(std::size_t row, std::string& scratch) const {
  const std::size_t size = header_.type.size;
  const std::string_view elements = std::string_view(file_.bytes).substr(header_.size);
  const bool is_transposed = header_.fortran_order && columns_ > 1;
  const bool is_swapped =
      size > 1 && !holds_text() && header_.type.byte_order != std::endian::native;
  if (!is_transposed && !is_swapped) {
    return elements.substr(row * columns_ * size, columns_ * size);
  }
  scratch.resize(columns_ * size);
  for (std::size_t column = 0; column < columns_; ++column) {
    const std::size_t index =
        is_transposed ? fortran_index(column, std::span(shape()).subspan(1)) * rows() + row
                      : row * columns_ + column;
    char* const element = scratch.data() + column * size;
    elements.copy(element, size, index * size);
    if (is_swapped) {
      std::reverse(element, element + size);
    }
  }
  return scratch;
}

}  // namespace hdsim

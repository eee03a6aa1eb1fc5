#include "formats/binary/npy.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/input_error.hpp"
#include "core/integers.hpp"
#include "formats/binary/byte_order.hpp"
#include "formats/text/strings.hpp"

namespace hdsim {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
/// NumPy counts the size of Unicode text in code points.
constexpr std::size_t code_point_bytes = 4;

constexpr std::array<std::pair<char, ElementKind>, 6> npy_type_codes{{
    {'i', ElementKind::Signed},
    {'u', ElementKind::Unsigned},
    {'f', ElementKind::Float},
    {'S', ElementKind::Bytes},
    {'U', ElementKind::Unicode},
    {'b', ElementKind::Boolean},
}};

[[noreturn]] void refuse_npy_header(const std::string& file) {
  throw InputError({file}, "the .npy header is damaged");
}

/// The header is a Python dictionary. Returns it from the start of a key's value.
std::string_view npy_value(std::string_view dictionary, std::string_view key,
                           const std::string& file) {
  const std::size_t colon = dictionary.find(':', dictionary.find(key));
  if (colon == std::string_view::npos) {
    refuse_npy_header(file);
  }
  return trim(dictionary.substr(colon + 1));
}

ElementType parse_npy_type(std::string_view value, const std::string& file) {
  if (value.starts_with('[')) {
    throw InputError({file}, "this is a structured array; save a plain array of numbers");
  }
  // A quote, the byte order, a type code and a size, as in '<f8'.
  if (value.size() < 4) {
    refuse_npy_header(file);
  }
  const auto* const code = std::ranges::find_if(
      npy_type_codes, [&](const auto& entry) { return entry.first == value[2]; });
  if (code == npy_type_codes.end()) {
    throw InputError(
        {file}, fmt::format("the array holds {}; convert it with .astype(float), or "
                            ".astype(str) for labels",
                            value[2] == 'O' ? "Python objects" : "neither real numbers nor text"));
  }
  std::uint16_t size = 0;
  if (std::from_chars(value.data() + 3, value.data() + value.size(), size).ec != std::errc()) {
    refuse_npy_header(file);
  }
  return {code->second, size * (code->second == ElementKind::Unicode ? code_point_bytes : 1),
          value[1] == '>' ? std::endian::big : std::endian::little};
}

std::vector<std::size_t> parse_npy_shape(std::string_view value, const std::string& file) {
  constexpr std::size_t most_axes = 64;
  const std::size_t close = value.find(')');
  if (!value.starts_with('(') || close == std::string_view::npos) {
    refuse_npy_header(file);
  }
  std::vector<std::size_t> shape;
  for (std::string_view rest = trim(value.substr(1, close - 1)); !rest.empty();) {
    if (std::from_chars(rest.data(), rest.data() + rest.size(), shape.emplace_back()).ec !=
            std::errc() ||
        shape.size() > most_axes) {
      refuse_npy_header(file);
    }
    const std::size_t comma = rest.find(',');
    rest = comma == std::string_view::npos ? "" : trim(rest.substr(comma + 1));
  }
  return shape;
}

}  // namespace

bool is_npy(std::string_view bytes) { return bytes.starts_with(npy_magic); }

Array parse_npy(InputFile file) {
  const std::string_view bytes = file.bytes;
  const std::size_t length_at = npy_magic.size() + 2;
  if (!is_npy(bytes) || bytes.size() < length_at) {
    throw InputError({file.name}, "this is not a NumPy array");
  }
  const std::size_t length_size = bytes[npy_magic.size()] == 1 ? 2 : 4;
  const std::size_t length =
      unsigned_from(bytes.substr(length_at, length_size), std::endian::little);
  ArrayHeader header;
  header.size = length_at + length_size + length;
  if (header.size > bytes.size()) {
    refuse_npy_header(file.name);
  }
  const std::string_view dictionary = bytes.substr(length_at + length_size, length);
  header.type = parse_npy_type(npy_value(dictionary, "descr", file.name), file.name);
  header.fortran_order = npy_value(dictionary, "fortran_order", file.name).starts_with("True");
  header.shape = parse_npy_shape(npy_value(dictionary, "shape", file.name), file.name);
  return {std::move(file), std::move(header)};
}

std::string to_npy(ElementKind kind, std::size_t element_size, std::span<const std::byte> elements,
                   const std::vector<std::size_t>& shape) {
  constexpr std::size_t alignment = 64;
  constexpr std::size_t preamble = npy_magic.size() + 4;
  const auto* const code =
      std::ranges::find_if(npy_type_codes, [&](const auto& entry) { return entry.second == kind; });
  std::string dictionary =
      fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({}{}), }}",
                  std::endian::native == std::endian::big ? '>' : '<', code->first,
                  element_size / (kind == ElementKind::Unicode ? code_point_bytes : 1),
                  fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
  const std::size_t length =
      ceil_div(preamble + dictionary.size() + 1, alignment) * alignment - preamble;
  dictionary.resize(length - 1, ' ');

  std::string bytes(npy_magic);
  bytes += {1, 0, static_cast<char>(length & 0xFFU), static_cast<char>(length >> 8U)};
  bytes += dictionary + '\n';
  bytes.append(reinterpret_cast<const char*>(elements.data()), elements.size());
  return bytes;
}

std::string to_npy(const std::vector<std::string>& texts, const std::vector<std::size_t>& shape) {
  const char* const wide = std::endian::native == std::endian::big ? "UTF-32BE" : "UTF-32LE";
  std::vector<std::string> converted;
  std::size_t size = code_point_bytes;
  for (const std::string& text : texts) {
    converted.push_back(recode(text, "UTF-8", wide).value());
    size = std::max(size, converted.back().size());
  }
  std::string elements;
  for (std::string& text : converted) {
    text.resize(size, '\0');
    elements += text;
  }
  return to_npy(ElementKind::Unicode, size, std::as_bytes(std::span(elements)), shape);
}

}  // namespace hdsim

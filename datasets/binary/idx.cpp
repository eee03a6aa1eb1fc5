#include "datasets/binary/idx.hpp"

#include <optional>
#include <utility>

#include "core/input_error.hpp"
#include "formats/binary/byte_order.hpp"

namespace hdsim::datasets {
namespace {

/// The header is made of words: two zero bytes, a type code and the rank; then each axis' length.
constexpr std::size_t idx_word_bytes = 4;

std::optional<ElementType> idx_element_type(char code) {
  switch (code) {
    case 0x08:
      return ElementType{ElementKind::Unsigned, 1, std::endian::big};
    case 0x09:
      return ElementType{ElementKind::Signed, 1, std::endian::big};
    case 0x0B:
      return ElementType{ElementKind::Signed, 2, std::endian::big};
    case 0x0C:
      return ElementType{ElementKind::Signed, 4, std::endian::big};
    case 0x0D:
      return ElementType{ElementKind::Float, 4, std::endian::big};
    case 0x0E:
      return ElementType{ElementKind::Float, 8, std::endian::big};
    default:
      return std::nullopt;
  }
}

}  // namespace

bool is_idx(std::string_view bytes) {
  return bytes.size() >= idx_word_bytes && bytes[0] == 0 && bytes[1] == 0 &&
         idx_element_type(bytes[2]) && bytes[3] != 0;
}

Array parse_idx(InputFile file) {
  const std::string_view bytes = file.bytes;
  if (!is_idx(bytes)) {
    throw InputError({file.name}, "this is not an IDX file");
  }
  ArrayHeader header;
  header.type = *idx_element_type(bytes[2]);
  header.size = idx_word_bytes * (1 + static_cast<unsigned char>(bytes[3]));
  if (bytes.size() < header.size) {
    throw InputError({file.name}, "the IDX header is cut short; the file is damaged");
  }
  for (std::size_t at = idx_word_bytes; at < header.size; at += idx_word_bytes) {
    header.shape.push_back(unsigned_from(bytes.substr(at, idx_word_bytes), std::endian::big));
  }
  return {std::move(file), std::move(header)};
}

}  // namespace hdsim::datasets

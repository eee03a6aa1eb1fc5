#pragma once

#include <bit>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/input_file.hpp"

namespace hdsim {

enum class ElementKind { Signed, Unsigned, Float, Boolean, Bytes, Unicode };

struct ElementType {
  ElementKind kind = ElementKind::Unsigned;
  std::size_t size = 1;  ///< In bytes.
  std::endian byte_order = std::endian::little;
};

/// What the header of a binary file says of the array that follows it.
struct ArrayHeader {
  ElementType type;
  std::vector<std::size_t> shape;
  bool fortran_order = false;
  std::size_t size = 0;  ///< Of the header itself, in bytes.
};

/// An array of any element type, kept as its file stores it. Its first axis gives the rows, and the
/// others, flattened in C order, the columns.
class Array {
 public:
  /// Throws InputError unless the elements fill the rest of the file exactly.
  Array(InputFile file, ArrayHeader header);

  [[nodiscard]] const std::string& name() const { return file_.name; }
  [[nodiscard]] const std::vector<std::size_t>& shape() const { return header_.shape; }
  /// `[26, 10000]`, for messages.
  [[nodiscard]] std::string shape_text() const;
  [[nodiscard]] std::size_t rows() const { return shape().empty() ? 1 : shape().front(); }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] ElementKind kind() const { return header_.type.kind; }
  [[nodiscard]] bool holds_text() const;

  /// Fills `values` from the start of a row. Throws InputError unless all are finite numbers.
  void read_row(std::size_t row, std::span<double> values) const;
  /// The first element of a row of an array that holds text.
  [[nodiscard]] std::string text(std::size_t row) const;

 private:
  /// The bytes of a row's elements in C order and this machine's byte order, in `scratch` if need
  /// be.
  [[nodiscard]] std::string_view row_bytes(std::size_t row, std::string& scratch) const;

  InputFile file_;
  ArrayHeader header_;
  std::size_t columns_ = 1;
};

}  // namespace hdsim

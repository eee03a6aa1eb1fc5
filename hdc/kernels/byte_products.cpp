#include "hdc/kernels/byte_products.hpp"

#include <cstring>
#include <stdexcept>

namespace hdsim::hdc::kernels {

ByteMatrix::ByteMatrix(std::size_t rows, std::size_t columns)
    : rows_(rows),
      columns_(columns),
      quads_(ceil_div(rows, panel_rows) * panel_rows * ceil_div(columns, 4)),
      biases_(padded(rows)) {
  if (columns > max_columns) {
    throw std::invalid_argument("a row of bytes is too long for 32-bit sums");
  }
}

std::int8_t ByteMatrix::at(std::size_t row, std::size_t column) const {
  return static_cast<std::int8_t>(quads_[index(row, column / 4)] >> (column % 4 * 8));
}

void ByteMatrix::set_row(std::size_t row, std::span<const std::int8_t> values, std::int32_t bias) {
  biases_[row] = bias;
  Quad* quad = quads_.data() + index(row, 0);
  const std::size_t whole = values.size() / 4;
  for (std::size_t i = 0; i < whole; ++i) {
    std::memcpy(quad + i * panel_rows, &values[i * 4], sizeof(Quad));
  }
  if (values.size() % 4 != 0) {
    std::memcpy(quad + whole * panel_rows, &values[whole * 4], values.size() % 4);
  }
}

void ByteMatrix::multiply(std::span<const std::uint8_t> inputs, std::int32_t* products) const {
  const std::size_t stride = padded(columns_);
  multiply_panels({quads_.data(), biases_.data(), rows_, ceil_div(columns_, 4)}, inputs.data(),
                  stride, inputs.size() / stride, products);
}

}  // namespace hdsim::hdc::kernels

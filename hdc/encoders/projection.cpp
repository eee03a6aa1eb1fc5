#include "hdc/encoders/projection.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include <fmt/format.h>

#include "hdc/kernels/aligned.hpp"
#include "hdc/kernels/bitwise.hpp"

namespace hdsim::hdc {

void Projection::signs(std::span<const Feature> samples, std::uint64_t* signs) const {
  const std::size_t count = samples.size() / features_ * kernels::padded(dimensions_);
  const kernels::Scratch<std::int32_t> values(count);
  sums(samples, values.data());
  kernels::pack_signs({values.data(), count}, signs);
}

unsigned Projection::sum_bits(std::uint64_t terms) const {
  return signed_bits(terms << (feature_bits_ - 1));
}

const Matrix<std::int8_t>& require_table(const EncoderTables& tables, std::string_view name,
                                         std::size_t rows, std::size_t columns, bool has_zeros) {
  const auto found = tables.find(name);
  if (found == tables.end() || found->second.values().empty()) {
    throw std::invalid_argument(fmt::format("it needs the array {}", name));
  }
  const Matrix<std::int8_t>& table = found->second;
  rows = rows == 0 ? table.rows() : rows;
  columns = columns == 0 ? table.columns() : columns;
  if (table.rows() != rows || table.columns() != columns) {
    throw std::invalid_argument(fmt::format("{} has shape [{}, {}] in place of [{}, {}]", name,
                                            table.rows(), table.columns(), rows, columns));
  }
  if (std::ranges::any_of(table.values(),
                          [&](int value) { return value == 0 ? !has_zeros : value * value > 1; })) {
    throw std::invalid_argument(
        fmt::format("{} may hold only -1{} and +1", name, has_zeros ? ", 0" : ""));
  }
  return table;
}

unsigned signed_bits(std::uint64_t magnitude) {
  return static_cast<unsigned>(std::bit_width(magnitude)) + 1;
}

void draw_signs(RandomStream& random, std::span<std::int8_t> signs) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < signs.size(); ++i) {
    bits = i % 64 == 0 ? random.next() : bits >> 1;
    signs[i] = static_cast<std::int8_t>((bits & 1U) * 2 - 1);
  }
}

}  // namespace hdsim::hdc

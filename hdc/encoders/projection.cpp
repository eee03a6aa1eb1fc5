#include "hdc/encoders/projection.hpp"

#include <bit>
#include <numeric>

#include "hdc/kernels/bitwise.hpp"
#include "hdc/kernels/byte_products.hpp"

namespace hdsim::hdc {

void Projection::signs(std::span<const Feature> samples, std::uint64_t* signs) const {
  const std::size_t count = samples.size() / features_ * kernels::padded(dimensions_);
  const kernels::Scratch<std::int32_t> values(count);
  sums(samples, values.data());
  kernels::pack_signs({values.data(), count}, signs);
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

std::int32_t offset_bias(std::span<const std::int8_t> weights) {
  return -kernels::feature_offset * std::accumulate(weights.begin(), weights.end(), 0);
}

}  // namespace hdsim::hdc

#include "hdc/hypervectors.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <vector>

#include "hdc/config.hpp"
#include "hdc/kernels/bitwise.hpp"
#include "hdc/kernels/lanewise.hpp"
#include "hdc/words.hpp"

namespace hdsim::hdc {
namespace {

std::vector<Word> expanded(const HypervectorView& vector) {
  std::vector<Word> elements(vector.dimensions);
  expand(vector, elements);
  return elements;
}

}  // namespace

Hypervectors::Hypervectors(std::size_t rows, std::size_t dimensions, unsigned bits)
    : dimensions_(dimensions),
      bits_(bits),
      signs_(rows, binary() ? ceil_div(dimensions, 64) : 0),
      values_(rows, binary() ? 0 : dimensions) {
  if (bits < 1 || bits > max_encoded_bits) {
    throw std::invalid_argument("a hypervector's elements have 1 to 16 bits");
  }
}

void Hypervectors::assign(std::size_t index, std::span<const std::int32_t> sums) {
  if (binary()) {
    kernels::pack_signs(sums.first(dimensions_), signs_.row(index).data());
  } else {
    kernels::narrow(sums.first(dimensions_), bits_, values_.row(index).data());
  }
}

void Hypervectors::assign(std::size_t index, const HypervectorView& vector) {
  std::copy_n(vector.signs.data(), vector.signs.size(), signs_.row(index).data());
  std::copy_n(vector.values.data(), vector.values.size(), values_.row(index).data());
}

void Hypervectors::assign_packed(std::size_t index, std::span<const std::uint8_t> packed) {
  if (binary()) {
    assign_signs(index, 1, [&](std::uint64_t* signs) {
      std::memcpy(signs, packed.data(), packed_bytes(dimensions_, 1));
    });
  } else {
    std::vector<Word> elements(dimensions_);
    unpack_words(packed, bits_, elements);
    assign(index, elements);
  }
}

Hypervectors Hypervectors::select(std::span<const Dimension> kept) const {
  Hypervectors selected(rows(), kept.size(), bits_);
  std::vector<std::int32_t> all(dimensions_);
  std::vector<std::int32_t> chosen(kept.size());
  for (std::size_t index = 0; index < rows(); ++index) {
    expand(row(index), all);
    std::transform(kept.begin(), kept.end(), chosen.begin(), [&](Dimension d) { return all[d]; });
    selected.assign(index, chosen);
  }
  return selected;
}

void pack(const HypervectorView& vector, std::span<std::uint8_t> packed) {
  if (vector.binary()) {
    std::memcpy(packed.data(), vector.signs.data(), packed_bytes(vector.dimensions, 1));
  } else {
    pack_words(expanded(vector), vector.bits, packed);
  }
}

void expand(const HypervectorView& vector, std::span<std::int32_t> elements) {
  std::fill_n(elements.begin(), vector.dimensions, 0);
  kernels::accumulate(vector, 1, elements.data());
}

std::uint64_t squared_norm(const HypervectorView& vector) {
  return vector.binary()
             ? vector.dimensions
             : static_cast<std::uint64_t>(kernels::summarize(expanded(vector)).sum_of_squares);
}

}  // namespace hdsim::hdc

#include "hdc/words.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "hdc/kernels/bitwise.hpp"
#include "hdc/kernels/lanewise.hpp"

namespace hdsim::hdc {

void pack_words(std::span<const Word> words, unsigned bits, std::span<std::uint8_t> packed) {
  if (bits == 1) {
    std::vector<std::uint64_t> signs(ceil_div(words.size(), 64));
    kernels::pack_signs(words, signs.data());
    std::memcpy(packed.data(), signs.data(), packed_bytes(words.size(), 1));
    return;
  }
  if (bits == max_word_bits) {
    std::memcpy(packed.data(), words.data(), words.size_bytes());
    return;
  }
  std::uint8_t* next = packed.data();
  std::uint64_t pending = 0;
  unsigned pending_bits = 0;
  for (const Word word : words) {
    pending |= std::uint64_t{to_code(word, bits)} << pending_bits;
    pending_bits += bits;
    if (pending_bits >= 32) {
      std::memcpy(next, &pending, 4);
      next += 4;
      pending >>= 32;
      pending_bits -= 32;
    }
  }
  for (unsigned bit = 0; bit < pending_bits; bit += 8) {
    *next++ = static_cast<std::uint8_t>(pending >> bit);
  }
}

void unpack_words(std::span<const std::uint8_t> packed, unsigned bits, std::span<Word> words) {
  if (bits > 1) {
    kernels::unpack(packed, bits, words);
    return;
  }
  for (std::size_t i = 0; i < words.size(); ++i) {
    words[i] = from_code(packed[i / 8] >> (i % 8), 1);
  }
}

std::vector<std::uint8_t> pack_sample(std::span<const Feature> sample, unsigned bits) {
  if (bits == max_feature_bits) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(sample.data());
    return {bytes, bytes + sample.size()};
  }
  std::vector<std::uint8_t> packed(packed_bytes(sample.size(), bits));
  pack_words(std::vector<Word>(sample.begin(), sample.end()), bits, packed);
  return packed;
}

void unpack_sample(std::span<const std::uint8_t> packed, unsigned bits, std::span<Feature> sample) {
  if (bits == max_feature_bits) {
    std::memcpy(sample.data(), packed.data(), sample.size());
    return;
  }
  std::vector<Word> words(sample.size());
  unpack_words(packed, bits, words);
  std::ranges::transform(words, sample.begin(),
                         [](Word word) { return static_cast<Feature>(word); });
}

}  // namespace hdsim::hdc

#include "hdc/score.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "hdc/kernels/bitwise.hpp"
#include "hdc/kernels/lanewise.hpp"
#include "hdc/kernels/scores.hpp"

namespace hdsim::hdc {
namespace {

/// The high and low halves of a 256-bit product, which compare as the product does.
std::pair<UInt128, UInt128> wide_product(UInt128 a, UInt128 b) {
  const auto low_half = [](UInt128 value) { return UInt128{static_cast<std::uint64_t>(value)}; };
  const UInt128 low = low_half(a) * low_half(b);
  const UInt128 middle = (a >> 64) * low_half(b) + (low >> 64);
  const UInt128 other_middle = low_half(a) * (b >> 64) + low_half(middle);
  return {(a >> 64) * (b >> 64) + (middle >> 64) + (other_middle >> 64),
          (other_middle << 64) | low_half(low)};
}

UInt128 square_of(std::int64_t value) { return static_cast<UInt128>(Int128{value} * value); }

/// The cosine times its magnitude, up to the query's norm, within a few roundings.
double rough_rank(const Score& score) {
  // Two signed conversions, since an unsigned or a 128-bit one branches or calls a library.
  const auto part = [&](int shift) {
    return static_cast<double>(static_cast<std::int64_t>(score.norm >> shift) & INT64_MAX);
  };
  const double norm = part(0) + part(63) * 0x1p63;
  const auto dot = static_cast<double>(score.dot);
  return norm == 0 ? 0 : dot * std::abs(dot) / norm;
}

Score score_one_bit(const HypervectorView& query, std::span<const std::uint8_t> words,
                    std::span<const std::uint8_t> dropped) {
  const std::uint8_t* signs = kernels::bytes_of(query.signs).data();
  const std::size_t count = query.dimensions;
  const std::int64_t dot =
      dropped.empty()
          ? static_cast<std::int64_t>(count - 2 * kernels::hamming(signs, words.data(), count))
          : kernels::masked_dot(signs, words.data(), dropped.data(), count);
  return {dot, count};
}

/// Unpacks a piece at a time, so that the words never leave the nearest cache.
Score score_in_pieces(const HypervectorView& query, std::span<const std::uint8_t> words,
                      unsigned bits, std::span<const std::uint8_t> dropped) {
  alignas(64) std::array<Word, 2048> room;
  Score score;
  for (std::size_t first = 0; first < query.dimensions; first += room.size()) {
    const std::span<Word> piece(room.data(), std::min(room.size(), query.dimensions - first));
    unpack_words(words.subspan(first * bits / 8), bits, piece);
    for (std::size_t i = 0; !dropped.empty() && i < piece.size(); ++i) {
      piece[i] *= 1 - ((dropped[(first + i) / 8] >> (i % 8)) & 1);
    }
    const Score part = kernels::score_words(query, first, std::as_bytes(piece));
    score.dot += part.dot;
    score.norm += bits == 1 ? piece.size() : part.norm;
  }
  return score;
}

}  // namespace

bool outranks(const Score& a, const Score& b) {
  // A stored norm can be 0 while faults give the class a dot product.
  const std::int64_t dot_a = a.norm == 0 ? 0 : a.dot;
  const std::int64_t dot_b = b.norm == 0 ? 0 : b.dot;
  const bool positive = dot_a > 0 && dot_b > 0;
  if (a.norm == b.norm || !(positive || (dot_a < 0 && dot_b < 0))) {
    return dot_a > dot_b;
  }
  const Score& larger = positive ? a : b;
  const Score& smaller = positive ? b : a;
  const UInt128 left = square_of(larger.dot);
  const UInt128 right = square_of(smaller.dot);
  if (((left | right | a.norm | b.norm) >> 64) == 0) {
    return left * smaller.norm > right * larger.norm;
  }
  return wide_product(left, smaller.norm) > wide_product(right, larger.norm);
}

Label best_class(std::span<const Score> scores) {
  // Doubles settle all but near ties, with no branch to mispredict.
  constexpr double near_tie = 1e-12;
  double first = -std::numeric_limits<double>::infinity();
  double second = first;
  Label best = 0;
  for (Label label = 0; label < scores.size(); ++label) {
    const double rank = rough_rank(scores[label]);
    best += (label - best) * static_cast<Label>(rank > first);
    second = std::max(second, std::min(first, rank));
    first = std::max(first, rank);
  }
  if (first - second > near_tie * std::abs(first)) {
    return best;
  }
  const auto exact = std::min_element(scores.begin(), scores.end(), outranks);
  return static_cast<Label>(exact - scores.begin());
}

void add_bias(std::span<const std::int64_t> bias, std::span<Score> scores) {
  for (std::size_t label = 0; label < bias.size(); ++label) {
    scores[label].dot += bias[label];
  }
}

UInt128 squared_norm(std::span<const Word> words) {
  return kernels::summarize(words).sum_of_squares;
}

Score score_packed(const HypervectorView& query, std::span<const std::uint8_t> words, unsigned bits,
                   std::span<const std::uint8_t> dropped) {
  if (bits == 1 && query.binary()) {
    return score_one_bit(query, words, dropped);
  }
  if (bits == max_word_bits) {
    return kernels::score_words(query, 0,
                                std::as_bytes(words.first(query.dimensions * sizeof(Word))));
  }
  const std::optional<Score> narrow = kernels::score_narrow(query, words, bits);
  return narrow ? *narrow : score_in_pieces(query, words, bits, dropped);
}

}  // namespace hdsim::hdc

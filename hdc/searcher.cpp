#include "hdc/searcher.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "core/input_error.hpp"
#include "hdc/kernels/bitwise.hpp"
#include "hdc/kernels/lanewise.hpp"
#include "hdc/kernels/scores.hpp"

namespace hdsim::hdc {
namespace {

/// Queries that are multiplied together.
constexpr std::size_t search_block = 8;

/// How many signed digits of so many bits the widest of the words takes.
std::size_t digits_needed(const kernels::WordSummary& words, unsigned bits) {
  std::size_t digits = 1;
  for (std::int64_t unit = 1;
       words.lowest < lowest_word(bits) * unit || words.highest > highest_word(bits) * unit;
       unit = (unit << bits) + 1) {
    ++digits;
  }
  return digits;
}

/// Calls `use(first, scores)` on one run of queries after another.
template <typename Use>
void for_each_run(const Searcher& searcher, const Hypervectors& queries, const Use& use) {
  constexpr std::size_t run = 8 * search_block;
  std::vector<HypervectorView> views;
  for (std::size_t first = 0; first < queries.rows(); first += run) {
    views.clear();
    for (std::size_t row = first; row < std::min(first + run, queries.rows()); ++row) {
      views.push_back(queries.row(row));
    }
    use(first, searcher.scores(views));
  }
}

}  // namespace

Searcher::Searcher(const Model& model, unsigned query_bits)
    : dimensions_(model.dimensions()),
      query_bits_(query_bits),
      by_hamming_(model.bits == 1 && query_bits == 1),
      norms_(model.classes()),
      bias_(model.bias),
      digit_bits_(query_bits == 1 ? 8 : std::min(16U, kernels::max_factor_bits - query_bits)) {
  const unsigned headroom_bits = bias_.empty() ? 0 : 2;
  if (const std::uint64_t most = max_exact_dimensions(model.bits + headroom_bits, query_bits);
      dimensions_ > most) {
    throw InputError({}, fmt::format("{}-bit words and {}-bit queries allow {} dimensions, not {}",
                                     model.bits, query_bits, most, dimensions_));
  }
  rebuild(model);
}

void Searcher::rebuild(const Model& model) {
  if (by_hamming_) {
    signs_ = {model.classes(), ceil_div(dimensions_, 64)};
  } else {
    digits_ = digits_needed(kernels::summarize(model.words.values()), digit_bits_);
    const std::size_t rows = model.classes() * digits_;
    if (query_bits_ == 1) {
      byte_rows_ = {rows, dimensions_};
      byte_sums_.resize(rows);
    } else {
      short_rows_.resize(rows * kernels::padded(dimensions_));
    }
  }
  for (Label label = 0; label < model.classes(); ++label) {
    store(model, label);
  }
}

bool Searcher::store(const Model& model, Label label) {
  const std::span<const Word> words = model.words.row(label);
  if (by_hamming_) {
    kernels::pack_signs(words, signs_.row(label).data());
    return true;
  }
  const kernels::WordSummary summary = kernels::summarize(words);
  if (digits_needed(summary, digit_bits_) > digits_) {
    return false;
  }
  norms_[label] = model.similarity == Similarity::Dot ? dimensions_ : summary.sum_of_squares;
  std::vector<Word> rest(words.begin(), words.end());
  std::vector<std::int8_t> bytes(query_bits_ == 1 ? dimensions_ : 0);
  std::int64_t sum = summary.sum;
  for (std::size_t place = 0; place < digits_; ++place) {
    const std::size_t row = label * digits_ + place;
    if (query_bits_ > 1) {
      kernels::take_digits(rest, digit_bits_, &short_rows_[row * kernels::padded(dimensions_)]);
      continue;
    }
    kernels::take_digits(rest, bytes.data());
    byte_rows_.set_row(row, bytes);
    byte_sums_[row] = std::exchange(sum, 0);  // The lowest digits answer for the whole words.
  }
  return true;
}

void Searcher::update(const Model& model, std::span<const Label> changed) {
  for (const Label label : changed) {
    if (!store(model, label)) {
      rebuild(model);
      return;
    }
  }
}

void Searcher::score_by_hamming(std::span<const HypervectorView> queries,
                                std::span<Score> scores) const {
  std::vector<std::uint32_t> distances(signs_.rows());
  auto score = scores.begin();
  for (const HypervectorView& query : queries) {
    kernels::hamming_rows(query.signs, signs_.values().data(), distances);
    for (const std::int64_t distance : distances) {
      *score++ = {static_cast<std::int64_t>(dimensions_) - 2 * distance, dimensions_};
    }
  }
}

// An element is twice its bit, less one.
void Searcher::multiply_binary(std::span<const HypervectorView> queries,
                               std::span<std::int64_t> dots) const {
  const std::size_t length = kernels::padded(dimensions_);
  const std::size_t rows = byte_rows_.rows();
  const kernels::Scratch<std::uint8_t> inputs(queries.size() * length);
  const kernels::Scratch<std::int32_t> products(queries.size() * kernels::padded(rows));
  for (std::size_t query = 0; query < queries.size(); ++query) {
    kernels::spread_bits(queries[query].signs, inputs.data() + query * length);
  }
  byte_rows_.multiply({inputs.data(), queries.size() * length}, products.data());
  for (std::size_t query = 0; query < queries.size(); ++query) {
    const std::int32_t* own = products.data() + query * kernels::padded(rows);
    for (std::size_t row = 0; row < rows; ++row) {
      dots[query * rows + row] = 2 * std::int64_t{own[row]} - byte_sums_[row];
    }
  }
}

void Searcher::multiply_integer(std::span<const HypervectorView> queries,
                                std::span<std::int64_t> dots) const {
  const std::size_t length = kernels::padded(dimensions_);
  const kernels::Scratch<std::int16_t> inputs(queries.size() * length);
  for (std::int16_t* input = inputs.data(); const HypervectorView& query : queries) {
    input =
        std::fill_n(std::copy_n(query.values.data(), dimensions_, input), length - dimensions_, 0);
  }
  std::ranges::fill(dots, 0);
  kernels::multiply_rows({short_rows_.data(), norms_.size() * digits_},
                         {inputs.data(), queries.size()}, length, dots.data());
}

void Searcher::score_by_digits(std::span<const HypervectorView> queries,
                               std::span<Score> scores) const {
  std::vector<std::int64_t> dots(search_block * norms_.size() * digits_);
  auto score = scores.begin();
  for (std::size_t first = 0; first < queries.size(); first += search_block) {
    const auto block = queries.subspan(first, std::min(search_block, queries.size() - first));
    query_bits_ == 1 ? multiply_binary(block, dots) : multiply_integer(block, dots);
    auto dot = dots.begin();
    for (std::size_t query = 0; query < block.size(); ++query) {
      for (const UInt128 norm : norms_) {
        std::uint64_t total = 0;  // It may wrap on the way, and still comes out exact.
        for (std::size_t place = 0; place < digits_; ++place) {
          total += static_cast<std::uint64_t>(*dot++) << (place * digit_bits_);
        }
        *score++ = {static_cast<std::int64_t>(total), norm};
      }
    }
  }
}

Matrix<Score> Searcher::scores(std::span<const HypervectorView> queries) const {
  for (const HypervectorView& query : queries) {
    if (query.dimensions != dimensions_ || query.bits != query_bits_) {
      throw std::invalid_argument("a query does not have the searcher's shape");
    }
  }
  Matrix<Score> all(queries.size(), norms_.size());
  if (by_hamming_) {
    score_by_hamming(queries, all.values());
  } else {
    score_by_digits(queries, all.values());
  }
  for (std::size_t row = 0; !bias_.empty() && row < all.rows(); ++row) {
    add_bias(bias_, all.row(row));
  }
  return all;
}

Matrix<Score> Searcher::scores(const Hypervectors& queries) const {
  Matrix<Score> all(queries.rows(), norms_.size());
  for_each_run(*this, queries, [&](std::size_t first, const Matrix<Score>& run) {
    std::copy(run.values().begin(), run.values().end(), all.row(first).data());
  });
  return all;
}

std::vector<Label> Searcher::predict(const Hypervectors& queries) const {
  std::vector<Label> predictions(queries.rows());
  for_each_run(*this, queries, [&](std::size_t first, const Matrix<Score>& run) {
    for (std::size_t row = 0; row < run.rows(); ++row) {
      predictions[first + row] = best_class(run.row(row));
    }
  });
  return predictions;
}

double accuracy(std::span<const Label> predictions, std::span<const Label> labels) {
  std::size_t correct = 0;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    correct += predictions[i] == labels[i] ? 1 : 0;
  }
  return static_cast<double>(correct) / static_cast<double>(labels.size());
}

}  // namespace hdsim::hdc

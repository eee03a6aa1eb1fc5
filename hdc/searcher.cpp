#include "hdc/searcher.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "core/input_error.hpp"
#include "hdc/kernels/bitwise.hpp"
#include "hdc/kernels/lanewise.hpp"

namespace hdsim::hdc {
namespace {

/// Queries that are spread into bytes and multiplied together.
constexpr std::size_t search_block = 8;

/// How many signed base-256 digits the widest of the words takes.
std::size_t digits_needed(const kernels::WordSummary& words) {
  std::size_t digits = 1;
  for (std::int64_t unit = 1; words.lowest < -128 * unit || words.highest > 127 * unit;
       unit = unit * 256 + 1) {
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
      sums_(model.classes()),
      bias_(model.bias) {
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
    digits_ = digits_needed(kernels::summarize(model.words.values()));
    digit_rows_ = {model.classes() * digits_, dimensions_};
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
  if (digits_needed(summary) > digits_) {
    return false;
  }
  norms_[label] = model.similarity == Similarity::Dot ? dimensions_ : summary.sum_of_squares;
  sums_[label] = summary.sum;
  std::vector<Word> rest(words.begin(), words.end());
  std::vector<std::int8_t> digits(dimensions_);
  for (std::size_t place = 0; place < digits_; ++place) {
    kernels::take_digits(rest, digits.data());
    digit_rows_.set_row(label * digits_ + place, digits);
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

// An element is scale * u - offset, where u is unsigned and takes one or two bytes. The sums below
// may wrap, as unsigned numbers do, and the dot product still comes out exact because it fits.
void Searcher::score_by_digits(std::span<const HypervectorView> queries,
                               std::span<Score> scores) const {
  const std::uint64_t scale = query_bits_ == 1 ? 2 : 1;
  const auto offset = static_cast<std::uint16_t>(1U << (query_bits_ - 1));
  const std::size_t query_bytes = ceil_div(query_bits_, 8);
  const std::size_t input_stride = kernels::padded(dimensions_);
  const std::size_t product_stride = kernels::padded(digit_rows_.rows());
  const std::size_t classes = norms_.size();
  // With one byte a query, the high bytes land in the next query's row, or in the spare one.
  const kernels::Scratch<std::uint8_t> inputs((search_block * query_bytes + 1) * input_stride);
  const kernels::Scratch<std::int32_t> products(search_block * query_bytes * product_stride);
  std::vector<std::uint64_t> totals;

  for (std::size_t first = 0; first < queries.size(); first += search_block) {
    const std::size_t count = std::min(search_block, queries.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      std::uint8_t* input = inputs.data() + i * query_bytes * input_stride;
      if (query_bits_ == 1) {
        kernels::spread_bits(queries[first + i].signs, input);
      } else {
        kernels::split_bytes(queries[first + i].values, offset, input, input + input_stride);
      }
    }
    totals.assign(count * classes, 0);
    for (std::size_t column = 0; column < dimensions_;
         column += kernels::ByteMatrix::safe_columns) {
      digit_rows_.multiply({inputs.data(), count * query_bytes * input_stride}, column,
                           std::min(column + kernels::ByteMatrix::safe_columns, dimensions_),
                           products.data());
      for (std::size_t row = 0; row < count * query_bytes; ++row) {
        std::uint64_t* total = &totals[row / query_bytes * classes];
        for (std::size_t place = 0; place < digits_; ++place) {
          const std::int32_t* product = products.data() + row * product_stride + place;
          const std::size_t shift = 8 * (place + row % query_bytes);
          for (std::size_t label = 0; label < classes; ++label) {
            total[label] += static_cast<std::uint64_t>(product[label * digits_]) << shift;
          }
        }
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t label = 0; label < classes; ++label) {
        const std::uint64_t dot =
            scale * totals[i * classes + label] - offset * static_cast<std::uint64_t>(sums_[label]);
        scores[(first + i) * classes + label] = {static_cast<std::int64_t>(dot), norms_[label]};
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

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/random.hpp"
#include "core/samples.hpp"
#include "hdc/hypervectors.hpp"
#include "hdc/words.hpp"

namespace hdsim::hdc {

/// Uniform words, of which about one in eight is an end of the range.
inline Matrix<Word> random_words(std::size_t rows, std::size_t columns, unsigned bits,
                                 RandomStream& random) {
  Matrix<Word> words(rows, columns);
  for (Word& word : words.values()) {
    const std::uint64_t draw = random.next();
    word = from_code(static_cast<std::uint32_t>(draw), bits);
    if (draw >> 61 == 0) {
      word = word < 0 ? lowest_word(bits) : highest_word(bits);
    }
  }
  return words;
}

inline Hypervectors as_hypervectors(const Matrix<Word>& elements, unsigned bits) {
  Hypervectors vectors(elements.rows(), elements.columns(), bits);
  for (std::size_t row = 0; row < elements.rows(); ++row) {
    vectors.assign(row, elements.row(row));
  }
  return vectors;
}

inline Matrix<Word> elements_of(const Hypervectors& vectors) {
  Matrix<Word> elements(vectors.rows(), vectors.dimensions());
  for (std::size_t row = 0; row < vectors.rows(); ++row) {
    const HypervectorView vector = vectors.row(row);
    Word* element = elements.row(row).data();
    for (std::size_t d = 0; d < vector.dimensions; ++d) {
      element[d] = vector[d];
    }
  }
  return elements;
}

inline Matrix<Feature> random_features(std::size_t rows, std::size_t columns,
                                       RandomStream& random) {
  const Matrix<Word> words = random_words(rows, columns, 8, random);
  return {rows, columns, std::vector<Feature>(words.values().begin(), words.values().end())};
}

/// Classes that overlap, so that retraining has work to do.
inline Samples noisy_classes(std::size_t rows, std::size_t features, std::size_t classes,
                             RandomStream& random) {
  const Matrix<Feature> centres = random_features(classes, features, random);
  Samples samples{random_features(rows, features, random), std::vector<Label>(rows)};
  for (std::size_t row = 0; row < rows; ++row) {
    samples.labels[row] = static_cast<Label>(row % classes);
    for (std::size_t i = 0; i < features; ++i) {
      Feature& feature = samples.features.row(row)[i];
      feature = static_cast<Feature>((3 * feature + centres.row(row % classes)[i]) / 4);
    }
  }
  return samples;
}

}  // namespace hdsim::hdc

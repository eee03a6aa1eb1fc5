#pragma once

#include <optional>
#include <span>

#include "core/matrix.hpp"
#include "hdc/config.hpp"
#include "hdc/hypervectors.hpp"
#include "hdc/learner.hpp"

namespace hdsim::hdc {

/// A model trained elsewhere, from finite values, a row a class. Whole numbers that fit 32 bits are
/// the integer model as they are. Any others are first scaled to the word: for the cosine a class
/// at a time, and for the dot product all alike. Only that takes a `bias`, which is scaled with
/// them and fitted to the dot products of queries of `query_bits`.
[[nodiscard]] TrainedModel import_model(const Matrix<double>& classes,
                                        const QuantizerConfig& config,
                                        std::span<const double> bias = {}, unsigned query_bits = 1);

/// The narrowest word that holds these values as they are; none if they are not all whole numbers
/// of up to 32 bits. One bit holds -1 and +1.
[[nodiscard]] std::optional<unsigned> import_bits(const Matrix<double>& vectors);

/// Queries encoded elsewhere, from finite values. They are binary if every value is -1 or +1.
/// Whole numbers that fit 16 bits are kept; any others are scaled to 16 bits, a query at a time.
[[nodiscard]] Hypervectors import_queries(const Matrix<double>& queries);

}  // namespace hdsim::hdc

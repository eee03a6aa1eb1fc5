#include "datasets/synthetic.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/random.hpp"
#include "datasets/synthetic_shape.hpp"

namespace hdsim::datasets {
namespace {

/// The typical distance between two centres, in standard deviations of the noise. The best possible
/// classifier confuses two classes this far apart once in 2,000 times; a trained one does worse.
constexpr double centre_distance = 6.5;

/// A bell-shaped value of mean 0 and variance 1, from integers alone so that no math library sways
/// it: the sum of a word's four 16-bit parts.
double bell(RandomStream& random) {
  constexpr double mean = 4 * 32767.5;
  const double deviation = 65536 * std::sqrt(4.0 / 12);
  const std::uint64_t bits = random.next();
  const std::uint64_t sum =
      (bits & 0xFFFF) + (bits >> 16 & 0xFFFF) + (bits >> 32 & 0xFFFF) + (bits >> 48);
  return (static_cast<double>(sum) - mean) / deviation;
}

}  // namespace

RawSamples generate(const SyntheticConfig& config, std::uint64_t seed) {
  if (const std::string problem = shape_problem(config); !problem.empty()) {
    throw InputError({}, problem);
  }
  const double spread = centre_distance / std::sqrt(2 * static_cast<double>(config.features));
  RandomStream random(seed, "synthetic data");
  Matrix<float> centres(config.classes, config.features);
  for (float& coordinate : centres.values()) {
    coordinate = static_cast<float>(spread * bell(random));
  }

  RawSamples samples;
  samples.columns.where.file = "dataset.synthetic";
  samples.columns.all.resize(config.features);
  samples.roles = choose_roles(samples.columns, std::nullopt, {});
  samples.labels = LabelList("the generator");
  std::vector<double> values(config.features);
  for (std::size_t sample = 0; sample < config.samples; ++sample) {
    const std::size_t label = sample % config.classes;
    const std::span centre = centres.row(label);
    std::ranges::transform(centre, values.begin(), [&](float coordinate) {
      return static_cast<float>(coordinate + bell(random));
    });
    samples.rows.append(values);
    samples.labels.add(static_cast<double>(label), samples.columns.where);
  }
  return samples;
}

}  // namespace hdsim::datasets

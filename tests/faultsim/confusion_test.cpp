#include "faultsim/confusion.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <doctest/doctest.h>

#include "core/random.hpp"
#include "faultsim/statistics.hpp"

namespace hdsim::faultsim {

TEST_CASE("a confusion holds the counts that a plain map does, and no zeros") {
  RandomStream random(1, "answers");
  Confusion confusion;
  std::map<std::pair<Label, Label>, std::int64_t> plain;
  for (int step = 0; step < 500; ++step) {
    const auto label = static_cast<Label>(random.below(5));
    const auto predicted = static_cast<Label>(random.below(7));
    const std::int64_t count = plain[{label, predicted}] > 0 && random.below(2) == 0 ? -1 : 1;
    confusion.add(label, predicted, count);
    plain[{label, predicted}] += 2 * count;
  }
  confusion += Confusion(confusion);
  std::erase_if(plain, [](const auto& entry) { return entry.second == 0; });

  std::map<std::pair<Label, Label>, std::int64_t> held;
  for (Label label = 0; label < confusion.classes.size(); ++label) {
    for (const auto& [predicted, count] : confusion.classes[label]) {
      held[{label, predicted}] = count;
    }
  }
  CHECK(held == plain);
}

TEST_CASE("Wilson's interval is that of Newcombe's example, and Student's that of the tables") {
  CHECK(share_of_samples(81.0 / 263, 263).low == doctest::Approx(0.2553).epsilon(1e-4));
  CHECK(share_of_samples(81.0 / 263, 263).high == doctest::Approx(0.3662).epsilon(1e-4));
  CHECK(share_of_samples(0, 20).high == doctest::Approx(0.1611).epsilon(1e-4));

  for (const auto& [count, t] : {std::pair{2U, 12.706}, {6U, 2.571}, {10U, 2.262}, {30U, 2.045}}) {
    std::vector<double> values(count, 1);
    std::fill_n(values.begin(), count / 2, -1);
    CHECK(mean_of(values).high == doctest::Approx(t / std::sqrt(count - 1)).epsilon(1e-3));
  }
}

}  // namespace hdsim::faultsim

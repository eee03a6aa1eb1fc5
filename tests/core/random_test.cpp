#include "core/random.hpp"

#include <cmath>
#include <map>

#include <doctest/doctest.h>

namespace hdsim {

TEST_CASE("a random stream depends on its seed, purpose and index, and on nothing else") {
  const std::uint64_t first = RandomStream(1, "a", {2, 3, 4}).next();
  CHECK(RandomStream(1, "a", {2, 3, 4}).next() == first);
  CHECK(RandomStream(2, "a", {2, 3, 4}).next() != first);
  CHECK(RandomStream(1, "b", {2, 3, 4}).next() != first);
  CHECK(RandomStream(1, "a", {2, 3, 5}).next() != first);
}

TEST_CASE("a shuffle gives every order equally often") {
  constexpr int rounds = 6000;
  RandomStream random(1, "test");
  std::map<std::array<int, 3>, int> seen;
  for (int round = 0; round < rounds; ++round) {
    std::array order{0, 1, 2};
    random.shuffle<int>(order);
    ++seen[order];
  }
  CHECK(seen.size() == 6);
  for (const auto& [order, count] : seen) {
    CHECK(std::abs(count - rounds / 6) < 4 * std::sqrt(rounds * 5.0 / 36));
  }
}

}  // namespace hdsim

#include "datasets/stratified.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>

namespace hdsim::datasets {
namespace {

/// Shares out `count` places one at a time, each to the class with the most rows for the places it
/// has (Sainte-Laguë's method), after a first place for each.
std::vector<std::size_t> apportion(const std::vector<RowList>& classes, std::size_t count) {
  std::vector<std::size_t> places(classes.size());
  const auto has_weaker_claim = [&](std::size_t a, std::size_t b) {
    if ((places[a] == 0) != (places[b] == 0)) {
      return places[b] == 0;
    }
    const std::size_t claim_a = classes[a].size() * (2 * places[b] + 1);
    const std::size_t claim_b = classes[b].size() * (2 * places[a] + 1);
    return claim_a != claim_b ? claim_a < claim_b : a > b;
  };
  std::priority_queue<std::size_t, std::vector<std::size_t>, decltype(has_weaker_claim)> claims(
      has_weaker_claim);
  for (std::size_t label = 0; label < classes.size(); ++label) {
    if (!classes[label].empty()) {
      claims.push(label);
    }
  }
  for (; count > 0; --count) {
    const std::size_t label = claims.top();
    claims.pop();
    if (++places[label] < classes[label].size()) {
      claims.push(label);
    }
  }
  return places;
}

/// Takes each class's share of `count` from the front of its rows, once `arrange` has ordered them.
RowList first_of_each_class(const RowList& rows, std::span<const Label> labels, std::size_t count,
                            const std::function<void(RowList&)>& arrange) {
  if (count >= rows.size()) {
    return rows;
  }
  std::vector<RowList> classes(*std::ranges::max_element(labels) + 1);
  for (const std::size_t row : rows) {
    classes[labels[row]].push_back(row);
  }
  const std::vector<std::size_t> places = apportion(classes, count);
  RowList drawn;
  for (std::size_t label = 0; label < classes.size(); ++label) {
    arrange(classes[label]);
    classes[label].resize(places[label]);
    drawn.insert(drawn.end(), classes[label].begin(), classes[label].end());
  }
  std::ranges::sort(drawn);
  return drawn;
}

}  // namespace

RowList all_rows(std::size_t count) {
  RowList rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

RowList stratified_sample(const RowList& rows, std::span<const Label> labels, std::size_t count,
                          RandomStream random) {
  return first_of_each_class(rows, labels, count,
                             [&](RowList& own) { random.shuffle(std::span(own)); });
}

RowList stratified_block(const RowList& rows, std::span<const Label> labels, std::size_t count,
                         RandomStream random) {
  return first_of_each_class(rows, labels, count, [start = random.unit()](RowList& own) {
    const auto skipped = static_cast<std::ptrdiff_t>(start * static_cast<double>(own.size()));
    std::rotate(own.begin(), own.begin() + skipped, own.end());
  });
}

}  // namespace hdsim::datasets

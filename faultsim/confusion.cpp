#include "faultsim/confusion.hpp"

#include <algorithm>

namespace hdsim::faultsim {

Confusion::Confusion(std::span<const Label> labels, std::span<const Label> predictions) {
  for (std::size_t query = 0; query < labels.size(); ++query) {
    add(labels[query], predictions[query]);
  }
}

void Confusion::add(Label label, Label predicted, std::int64_t count) {
  classes.resize(std::max<std::size_t>(classes.size(), label + 1));
  Answers& answers = classes[label];
  auto cell = std::ranges::lower_bound(answers, predicted, {}, &Answers::value_type::first);
  if (cell == answers.end() || cell->first != predicted) {
    cell = answers.insert(cell, {predicted, 0});
  }
  cell->second += count;
  if (cell->second == 0) {
    answers.erase(cell);
  }
}

Confusion& Confusion::operator+=(const Confusion& other) {
  for (Label label = 0; label < other.classes.size(); ++label) {
    for (const auto& [predicted, count] : other.classes[label]) {
      add(label, predicted, count);
    }
  }
  return *this;
}

}  // namespace hdsim::faultsim

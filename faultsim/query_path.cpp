#include "faultsim/query_path.hpp"

#include <algorithm>
#include <stdexcept>

namespace hdsim::faultsim {

QueryPath::QueryPath(const Baseline& clean, const FaultConfig& faults, const Sites& sites,
                     std::uint64_t seed)
    : clean_(clean),
      samples_(sites.samples),
      queries_(clean.queries),
      struck_(clean.model, queries_, clean.labels),
      searcher_(clean.model, queries_.bits()) {
  for (const Banks& banks : sites.banks) {
    if (banks.site == Site::Query) {
      store_.emplace(queries_.dimensions(), queries_.bits(), banks, seed).set_faults(faults);
    } else if (banks.site == Site::Items && sites.encoder && samples_ != nullptr) {
      items_.emplace(*sites.encoder, banks, seed).set_faults(faults);
    } else if (banks.site == Site::Items) {
      throw std::invalid_argument("faults in the items need the encoder and its samples");
    }
  }
}

std::uint64_t QueryPath::run(std::uint64_t trial, QueryRange queries) {
  std::uint64_t total = 0;
  std::vector<std::size_t> struck;
  std::vector<hdc::HypervectorView> views;
  for (std::size_t query = queries.first; query < queries.first + queries.count; ++query) {
    queries_.assign(query, clean_.queries.row(query));
    std::uint64_t flips = 0;
    if (items_) {
      flips += items_->reencode(trial, query, samples_->row(query), queries_, query);
    }
    if (store_) {
      flips += store_->pass(trial, query, queries_, query);
    }
    if (flips > 0) {
      struck.push_back(query);
      views.push_back(queries_.row(query));
    } else {
      std::ranges::copy(clean_.scores.row(query), struck_.scores.row(query).begin());
      struck_.predictions[query] = clean_.predictions[query];
    }
    total += flips;
  }
  const Matrix<hdc::Score> scores = searcher_.scores(views);
  for (std::size_t index = 0; index < struck.size(); ++index) {
    std::ranges::copy(scores.row(index), struck_.scores.row(struck[index]).begin());
    struck_.predictions[struck[index]] = hdc::best_class(scores.row(index));
  }
  return total;
}

std::optional<double> QueryPath::expected_flips() {
  std::optional<double> sum = items_ ? items_->expected_flips() : 0;
  const std::size_t rows = clean_.queries.rows();
  for (std::size_t query = 0; sum && store_ && query < rows; ++query) {
    store_->write(clean_.queries.row(query));
    const std::optional<double> own = store_->expected_flips();
    sum = own ? std::optional(*sum + *own / static_cast<double>(rows)) : std::nullopt;
  }
  return sum;
}

std::vector<NamedFault> QueryPath::lasting_faults(std::uint64_t trial) {
  std::vector<NamedFault> faults;
  if (items_) {
    faults = items_->lasting_faults(trial);
  }
  if (store_) {
    std::ranges::copy(store_->lasting_faults(trial), std::back_inserter(faults));
  }
  return faults;
}

}  // namespace hdsim::faultsim

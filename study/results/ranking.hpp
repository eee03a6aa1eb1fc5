#pragma once

#include <map>
#include <memory>
#include <string>

#include "study/simulate/tolerance.hpp"

namespace hdsim::study {

/// A model, to be compared with the others of its study.
struct Entrant {
  Entrant(Point run, std::shared_ptr<const ModelRecord> record);

  std::shared_ptr<const ModelRecord> model;
  bool is_imported;
  std::string data;    ///< The same for every seed,
  std::string recipe;  ///< as is this.
};

/// Where a model stands, with all its seeds together.
struct Rank {
  std::size_t task = 0;   ///< Equal for models that are tested on the same data.
  std::size_t model = 0;  ///< Equal for models that differ only in their seed.
  Marks marks;
};

/// Both maps are by the key of the model's record.
[[nodiscard]] std::map<std::string, Rank> rank_models(
    const std::map<std::string, Entrant>& entrants);

}  // namespace hdsim::study

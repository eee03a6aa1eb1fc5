#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/random.hpp"
#include "core/samples.hpp"
#include "datasets/stratified.hpp"

namespace hdsim::datasets {

/// The subject or machine that each row of a file comes from.
class GroupList {
 public:
  /// Numbers match by value, and text whatever its spacing and letter case.
  void add(double number);
  void add(std::string_view text);

  [[nodiscard]] bool empty() const { return rows_.empty(); }

  /// Those of `rows` that are left when whole groups are held out: as near to `share` of each class
  /// as they allow, some of every class that two groups have, and never all of a class.
  [[nodiscard]] RowList rows_left(RowList rows, std::span<const Label> labels, std::size_t classes,
                                  double share, RandomStream random) const;

 private:
  std::map<std::string, std::size_t> index_of_;
  std::vector<std::size_t> rows_;
};

}  // namespace hdsim::datasets

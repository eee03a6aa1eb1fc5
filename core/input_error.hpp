#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace hdsim {

/// Where a piece of input came from.
struct Location {
  std::string file;      ///< A path, or a flag such as `--set`.
  std::size_t line = 0;  ///< From 1; 0 where there are no lines.
};

/// `file:line`, or as much of it as is known.
[[nodiscard]] std::string to_string(const Location& where);

/// A fault in what the user gave, which the user can mend. The program exits with status 2.
class InputError : public std::runtime_error {
 public:
  InputError(const Location& where, const std::string& cause);
};

}  // namespace hdsim

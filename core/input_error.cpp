#include "core/input_error.hpp"

namespace hdsim {

std::string to_string(const Location& where) {
  return where.line == 0 ? where.file : where.file + ":" + std::to_string(where.line);
}

InputError::InputError(const Location& where, const std::string& cause)
    : std::runtime_error(where.file.empty() ? cause : to_string(where) + ": " + cause) {}

}  // namespace hdsim

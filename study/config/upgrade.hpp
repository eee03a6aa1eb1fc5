#pragma once

#include "study/config/description.hpp"

namespace hdsim::study {

/// Like `read_description`, for a resolved study of an earlier format too. One that is only to be
/// tabulated, and not `to_run`, keeps the very points that it had.
[[nodiscard]] Description read_any_format(Node root, const std::filesystem::path& file,
                                          const std::filesystem::path& configs, bool to_run);

}  // namespace hdsim::study

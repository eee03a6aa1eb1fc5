#pragma once

#include <string>

#include "formats/text/separator.hpp"

namespace hdsim {

/// Rewrites the first lines that Weka, R and scikit-learn write as a plain header or title. Throws
/// InputError for LIBSVM's format.
void make_top_plain(Preview& top, const std::string& file);

}  // namespace hdsim

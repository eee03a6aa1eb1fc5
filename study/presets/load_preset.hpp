#pragma once

#include <string>

#include "platforms/config.hpp"

namespace hdsim::study {

/// The hardware, technology and error curve of `fdx22`, `kc705`, or a YAML file such as
/// `platform.preset` takes. The shipped presets are compiled in. Throws InputError.
[[nodiscard]] platforms::PlatformConfig load_preset(const std::string& name_or_path);

}  // namespace hdsim::study

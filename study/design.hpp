#pragma once

#include <map>
#include <optional>
#include <string>

#include "hdc/encoder.hpp"
#include "platforms/design.hpp"
#include "study/config/point.hpp"
#include "study/store/records.hpp"

namespace hdsim::study {

/// Builds the hardware of points. It remembers the last few encoders, which are slow to draw.
class Designer {
 public:
  [[nodiscard]] platforms::Design design(const Point& point, const ModelRecord& model);

 private:
  std::map<std::string, hdc::Encoder> encoders_;
};

/// Why a design cannot run, if it cannot: it does not fit its device, or its memory crashes.
[[nodiscard]] std::optional<std::string> infeasibility(const platforms::Design& design);

/// `point` at the voltage that its search found, if it had one.
[[nodiscard]] Point at_found_voltage(const Point& point, const TrialsRecord& trials);

}  // namespace hdsim::study

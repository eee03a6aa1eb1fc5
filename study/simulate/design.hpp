#pragma once

#include <map>
#include <optional>
#include <string>

#include "hdc/encoder.hpp"
#include "platforms/design.hpp"
#include "study/keys/point.hpp"
#include "study/store/records.hpp"

namespace hdsim::study {

/// Builds the hardware of points. It remembers the last few encoders, which are slow to draw.
/// Imported tables, thresholds and biases are stood in for by others of the same size and work.
class Designer {
 public:
  /// With the record of its `run`, it has the hardware that ran.
  [[nodiscard]] platforms::Design design(const Point& point, const ModelRecord& model,
                                         const PlatformRecord* run = nullptr);

 private:
  [[nodiscard]] hdc::Encoder encoder(const Point& point, const ModelRecord& model);

  std::map<std::string, hdc::Encoder> encoders_;
};

/// The encoder that a point draws for its data.
[[nodiscard]] hdc::EncoderConfig encoder_config(const Point& point, const InputShape& shape);

/// The design of a point but for its encoder, which is quick to make.
[[nodiscard]] platforms::Design design_without_encoder(const Point& point, const InputShape& shape,
                                                       std::size_t dimensions);

/// Why a point cannot run, if it cannot: it does not fit its device, its logic misses the clock, or
/// its memory has a `memory_shortfall`.
[[nodiscard]] std::optional<std::string> infeasibility(const Point& point,
                                                       const platforms::Design& design,
                                                       const platforms::Footprint& footprint);

/// Why the memory cannot be simulated at its supply, if it cannot: it crashes there, or the study
/// does not say what happens to it.
[[nodiscard]] std::optional<std::string> memory_shortfall(const Point& point);

/// Whether the memory's supply is lowered past the end of its curve.
[[nodiscard]] bool is_beyond_curve(const Point& point);

/// Why nothing vouches for a point's figures at its supply, though it is simulated: it is beyond
/// its curve, or has no fault that follows the voltage.
[[nodiscard]] std::optional<std::string> doubt_of_supply(const Point& point);

/// `point` at the voltage that its search found, if it had one.
[[nodiscard]] Point at_found_voltage(const Point& point, const TrialsRecord& trials);

}  // namespace hdsim::study

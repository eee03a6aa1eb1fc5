#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "models/accelerator/config.hpp"

namespace hdsim::rtl {

/// Why the RTL cannot be built for this hardware, if it cannot.
[[nodiscard]] std::optional<std::string> lack(const models::HardwareConfig& hardware,
                                              std::optional<hdc::EncoderKind> encoder,
                                              unsigned query_bits);

using Parameters = std::vector<std::pair<std::string_view, std::uint64_t>>;

/// Those of `hdsim_top`, for blocks of which the RTL lacks nothing.
[[nodiscard]] Parameters parameters_of(const models::Blocks& blocks);

/// The width of a norm in `hdsim_top`.
[[nodiscard]] std::size_t norm_bits(const models::ModelShape& model);

}  // namespace hdsim::rtl

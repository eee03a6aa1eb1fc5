#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hdsim {

/// A name in lower case without spaces, hyphens and underscores: `Bit_Mask` and `bit-mask` agree.
[[nodiscard]] std::string fold(std::string_view name);

/// The name that `typed` spells, once both are folded.
[[nodiscard]] std::optional<std::string_view> match(std::string_view typed,
                                                    const std::vector<std::string_view>& names);

/// The name most like `typed`, unless none is near. A dotted name is also near to one that ends
/// alike, which finds a key put in the wrong section.
[[nodiscard]] std::optional<std::string_view> nearest(std::string_view typed,
                                                      const std::vector<std::string_view>& names);

/// The end of a message about a wrong name: the nearest one, and all that there are.
[[nodiscard]] std::string suggest_among(std::string_view typed,
                                        const std::vector<std::string_view>& names);

}  // namespace hdsim

#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hdsim {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Without the blanks around it, no-break and zero-width spaces included.
[[nodiscard]] std::string_view trim(std::string_view text);

/// Trimmed, and with one space for each run of blanks within it.
[[nodiscard]] std::string single_spaced(std::string_view text);

/// With its ASCII letters in lower case.
[[nodiscard]] std::string lower_case(std::string_view text);

/// In Unicode's compatibility form, and if asked in one letter case: equal where texts look alike.
[[nodiscard]] std::string folded(std::string_view text, bool folds_case = true);

/// What is left of a name to compare once letter case, spaces and punctuation are set aside.
[[nodiscard]] std::string name_key(std::string_view name);

/// In quotation marks for a message: cut short, and with control characters replaced.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// Converts between encodings as iconv names them; nothing if the bytes are not valid in `from`.
[[nodiscard]] std::optional<std::string> recode(std::string bytes, const char* from,
                                                const char* to);

}  // namespace hdsim

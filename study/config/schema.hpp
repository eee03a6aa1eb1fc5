#pragma once

#include <string>

namespace hdsim::study {

/// A JSON Schema of a study, for editors. It knows each key's name, type and range, but not the
/// looser spellings of names that the parser also takes.
[[nodiscard]] std::string json_schema();

/// Markdown tables of every key, as docs/study-keys.md holds them.
[[nodiscard]] std::string key_reference();

}  // namespace hdsim::study

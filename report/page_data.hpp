#pragma once

#include "core/json.hpp"
#include "report/page.hpp"

// A page as its scripts read it.
template <>
struct nlohmann::adl_serializer<hdsim::Cell> {
  static void to_json(json& data, const hdsim::Cell& cell) {
    std::visit(
        [&]<typename T>(const T& value) {
          if constexpr (!std::is_same_v<T, std::monostate>) {
            data = value;
          }
        },
        cell);
  }
};

namespace hdsim {
inline void to_json(nlohmann::json& data, const Table& table) {
  data = {{"columns", table.columns}, {"rows", table.rows}};
}
}  // namespace hdsim

namespace hdsim::report {

/// `assets/page.html` with its style and scripts inside it. The build writes the definition.
[[nodiscard]] std::string_view page_template();

/// Writes a page that also explores a study. `assets/study.js` reads `study`.
void write_page(std::ostream& stream, const Page& page, nlohmann::json study);

}  // namespace hdsim::report

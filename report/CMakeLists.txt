hdsim_add_library(report PUBLIC hdsim::study PRIVATE nlohmann_json::nlohmann_json)

# Compiles in assets/page.html, with each @name@ in it replaced by the asset of that name.
find_file(HDSIM_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED)
file(GLOB assets CONFIGURE_DEPENDS assets/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets} "${HDSIM_CHART_JS}")
foreach(asset ${assets})
  cmake_path(GET asset FILENAME name)
  file(READ "${asset}" ${name})
endforeach()
file(READ "${HDSIM_CHART_JS}" chart_js)
string(CONFIGURE "${page.html}" page @ONLY)

file(CONFIGURE OUTPUT page_template.cpp @ONLY CONTENT [[
#include "report/page_data.hpp"

constexpr const char* embedded_page = R"hdsim_page(@page@)hdsim_page";

std::string_view hdsim::report::page_template() { return embedded_page; }
]])
target_sources(hdsim_report PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/page_template.cpp")

find_file(HDSIM_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED)

# Compiles the report's template into a target: page.html of the folder, with each @name@ in it
# replaced by the folder's file of that name, and @chart_js@ by Chart.js.
function(hdsim_embed_page target folder)
  file(GLOB assets CONFIGURE_DEPENDS "${folder}/*")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets} "${HDSIM_CHART_JS}")
  foreach(asset ${assets})
    cmake_path(GET asset FILENAME name)
    file(READ "${asset}" ${name})
  endforeach()
  file(READ "${HDSIM_CHART_JS}" chart_js)
  string(CONFIGURE "${page.html}" page @ONLY)

  file(CONFIGURE OUTPUT page_template.cpp @ONLY CONTENT [[
#include "study/report/page_template.hpp"

constexpr const char* embedded_page = R"hdsim_page(@page@)hdsim_page";

std::string_view hdsim::study::report::page_template() { return embedded_page; }
]])
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/page_template.cpp")
endfunction()

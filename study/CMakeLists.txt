# A platform of one's own loads presets without linking the readers of data or the store.
hdsim_add_library(presets FOLDERS keys presets PUBLIC hdsim::keys hdsim::energy hdsim::faultsim PRIVATE hdsim::models)
set(configs "${PROJECT_SOURCE_DIR}/configs")
file(GLOB_RECURSE files RELATIVE "${configs}" CONFIGURE_DEPENDS
     "${configs}/platforms/*.yaml" "${configs}/technologies/*.yaml")
foreach(file ${files})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${configs}/${file}")
  file(READ "${configs}/${file}" yaml)
  string(APPEND entries "{\"${file}\", R\"yaml(${yaml})yaml\"},\n")
endforeach()
file(CONFIGURE OUTPUT shipped.cpp @ONLY CONTENT [[
#include "study/presets/shipped.hpp"

#include <array>

constexpr auto shipped_files = std::to_array<std::pair<std::string_view, std::string_view>>({@entries@});

const std::map<std::filesystem::path, std::string_view>& hdsim::study::shipped_presets() {
  static const std::map<std::filesystem::path, std::string_view> presets(shipped_files.begin(), shipped_files.end());
  return presets;
}
]])
target_sources(hdsim_presets PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/shipped.cpp")

hdsim_add_library(study FOLDERS analysis config results run sign_off simulate store
  PUBLIC hdsim::presets hdsim::model_file hdsim::platforms
  PRIVATE hdsim::gates hdsim::rtl nlohmann_json::nlohmann_json SQLite::SQLite3)
target_compile_definitions(hdsim_study PRIVATE HDSIM_VERSION="${PROJECT_VERSION}")

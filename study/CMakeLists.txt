# A platform of one's own loads presets without linking the readers of data or the store.
hdsim_add_library(presets FOLDERS keys presets PUBLIC hdsim::keys hdsim::energy hdsim::faultsim PRIVATE hdsim::models)
foreach(folder platforms technologies technologies/curves)
  file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/configs/${folder}/*.yaml")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  string(APPEND folders "{\"${folder}\", {")
  foreach(file ${files})
    cmake_path(GET file STEM name)
    file(READ "${file}" yaml)
    string(APPEND folders "{\"${name}\", R\"yaml(${yaml})yaml\"},")
  endforeach()
  string(APPEND folders "}},")
endforeach()
file(CONFIGURE OUTPUT shipped.cpp @ONLY CONTENT [[
#include "study/presets/shipped.hpp"

hdsim::study::ShippedPresets hdsim::study::shipped_presets(std::string_view folder) {
  return std::map<std::string_view, ShippedPresets>{@folders@}.at(folder);
}
]])
target_sources(hdsim_presets PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/shipped.cpp")

hdsim_add_library(study FOLDERS analysis config results run simulate store
  PUBLIC hdsim::presets hdsim::model_file hdsim::platforms
  PRIVATE nlohmann_json::nlohmann_json SQLite::SQLite3)
target_compile_definitions(hdsim_study PRIVATE HDSIM_VERSION="${PROJECT_VERSION}")

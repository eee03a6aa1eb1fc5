hdsim_add_library(study
  PUBLIC hdsim::datasets hdsim::platforms
  PRIVATE PkgConfig::HDSIM_YAML nlohmann_json::nlohmann_json SQLite::SQLite3 ${HDSIM_CSV_LIBRARY}
          Threads::Threads)
target_compile_definitions(hdsim_study PRIVATE HDSIM_VERSION="${PROJECT_VERSION}")

include("${PROJECT_SOURCE_DIR}/cmake/PageTemplate.cmake")
hdsim_embed_page(hdsim_study "${CMAKE_CURRENT_SOURCE_DIR}/report/assets")

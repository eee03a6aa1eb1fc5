hdsim_add_library(study
  PUBLIC hdsim::datasets hdsim::platforms
  PRIVATE PkgConfig::HDSIM_YAML nlohmann_json::nlohmann_json SQLite::SQLite3 ${HDSIM_CSV_LIBRARY}
          Threads::Threads)
target_compile_definitions(hdsim_study PRIVATE HDSIM_VERSION="${PROJECT_VERSION}")

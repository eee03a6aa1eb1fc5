hdsim_add_library(study
  PUBLIC hdsim::keys hdsim::model_file hdsim::platforms
  PRIVATE nlohmann_json::nlohmann_json SQLite::SQLite3)
target_compile_definitions(hdsim_study PRIVATE HDSIM_VERSION="${PROJECT_VERSION}")

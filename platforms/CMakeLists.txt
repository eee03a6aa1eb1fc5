hdsim_add_library(platforms
  PUBLIC hdsim::energy hdsim::faultsim hdsim::hdc hdsim::core
  PRIVATE hdsim::models hdsim::rtl hdsim::os nlohmann_json::nlohmann_json)

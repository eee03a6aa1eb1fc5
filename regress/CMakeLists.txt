hdsim_add_library(regress PUBLIC hdsim::study PRIVATE nlohmann_json::nlohmann_json)

hdsim_add_library(keys PUBLIC hdsim::core PRIVATE PkgConfig::HDSIM_YAML)

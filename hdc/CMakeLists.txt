hdsim_add_library(hdc PUBLIC hdsim::core PRIVATE PkgConfig::HDSIM_HIGHWAY)

hdsim_add_library(faultsim PUBLIC hdsim::hdc PRIVATE PkgConfig::HDSIM_HIGHWAY)

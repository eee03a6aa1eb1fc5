hdsim_add_library(models PUBLIC hdsim::faultsim hdsim::hdc hdsim::core hdsim::systemc)

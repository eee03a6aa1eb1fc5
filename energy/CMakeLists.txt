hdsim_add_library(energy PUBLIC hdsim::core)

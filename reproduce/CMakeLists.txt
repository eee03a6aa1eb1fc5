hdsim_add_library(reproduce PUBLIC hdsim::report)

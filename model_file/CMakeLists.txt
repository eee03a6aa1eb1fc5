hdsim_add_library(model_file PUBLIC hdsim::datasets hdsim::hdc)

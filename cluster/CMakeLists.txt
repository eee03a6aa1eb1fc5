hdsim_add_library(cluster PUBLIC hdsim::study)

hdsim_add_library(os PUBLIC hdsim::core PRIVATE Threads::Threads)

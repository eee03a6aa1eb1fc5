hdsim_add_library(datasets PUBLIC hdsim::formats PRIVATE CURL::libcurl)

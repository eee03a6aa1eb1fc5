hdsim_add_library(faultsim PUBLIC hdsim::hdc PRIVATE PkgConfig::HDSIM_HIGHWAY)

# Packing scattered loads into vectors is slower than storing them one by one.
set_source_files_properties(rescorer.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)

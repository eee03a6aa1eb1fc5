hdsim_add_library(energy PUBLIC hdsim::core)
# An operation without a price must not cost nothing, in any build.
target_compile_options(hdsim_energy PRIVATE -Werror=switch)

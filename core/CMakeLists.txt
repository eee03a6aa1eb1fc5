hdsim_add_library(core PUBLIC fmt::fmt)
target_include_directories(hdsim_core SYSTEM PUBLIC $<BUILD_INTERFACE:${HDSIM_RANDOM123_INCLUDE_DIR}>)

hdsim_add_library(rtl PUBLIC hdsim::models PRIVATE hdsim::formats hdsim::os ${CMAKE_DL_LIBS})
hdsim_embed(hdsim_rtl rtl/sources.hpp "hdsim::rtl::Files hdsim::rtl::shipped_files()" . *.sv bench/*)

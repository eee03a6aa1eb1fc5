hdsim_add_library(rtl PUBLIC hdsim::models PRIVATE hdsim::formats hdsim::os ${CMAKE_DL_LIBS})

# Compiles in the RTL and its bench, so that the program needs no other file.
file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.sv bench/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
set(entries "")
foreach(file ${files})
  file(READ ${file} text)
  string(APPEND entries "{\"${file}\", R\"hdsim_rtl(${text})hdsim_rtl\"},\n")
endforeach()
file(CONFIGURE OUTPUT shipped_files.cpp @ONLY CONTENT [[
#include "rtl/sources.hpp"

hdsim::rtl::Files hdsim::rtl::shipped_files() { return {@entries@}; }
]])
target_sources(hdsim_rtl PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/shipped_files.cpp")

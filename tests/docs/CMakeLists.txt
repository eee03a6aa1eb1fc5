# The manual's C++ snippets, each as <page>.inc.
file(GLOB_RECURSE pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page ${pages})
  file(READ "${page}" text)
  if(text MATCHES "```cpp\n([^`]*)```")
    cmake_path(GET page STEM name)
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "@CMAKE_MATCH_1@" @ONLY)
  endif()
endforeach()

hdsim_add_tests(docs hdsim::models hdsim::platforms hdsim::presets)
target_sources(test_docs PRIVATE ../models/simulation.cpp)
target_include_directories(test_docs PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

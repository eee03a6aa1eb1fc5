find_package(CLI11 REQUIRED)

hdsim_folder_sources(sources)
add_executable(hdsim ${sources})
target_link_libraries(hdsim PRIVATE hdsim::cluster hdsim::regress hdsim::reproduce CLI11::CLI11)
target_compile_definitions(hdsim PRIVATE HDSIM_VERSION="${PROJECT_VERSION}")
hdsim_set_options(hdsim)
set_target_properties(hdsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
# CLI11 is slow to optimise and runs once.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)

# The program looks for its presets beside itself. A link keeps edits to them in force.
if(NOT PROJECT_BINARY_DIR STREQUAL PROJECT_SOURCE_DIR)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/configs" "${PROJECT_BINARY_DIR}/configs" SYMBOLIC)
endif()

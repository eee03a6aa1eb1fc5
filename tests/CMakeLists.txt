find_package(doctest REQUIRED)

# Tests take longer to optimise than to run.
add_compile_options(-O0)

add_library(hdsim_test_support STATIC support/main.cpp support/scratch_folder.cpp support/data_folder.cpp)
target_link_libraries(hdsim_test_support PUBLIC doctest::doctest hdsim::os)
target_compile_definitions(hdsim_test_support PUBLIC
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS HDSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
hdsim_set_options(hdsim_test_support)

# Makes the current folder the program test_<name>, linked with the other arguments. CTest runs its
# cases of the doctest suite "slow" apart, so that a sanitizer build can leave them out.
function(hdsim_add_tests name)
  hdsim_folder_sources(sources)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE hdsim_test_support ${ARGN})
  hdsim_set_options(test_${name})
  add_test(NAME ${name} COMMAND test_${name} --test-suite-exclude=slow,data)
endfunction()

# Registers the cases of one doctest suite of test_<name>: "slow", or "data" for those that need the
# data sets in $HDSIM_DATA.
function(hdsim_add_suite name suite)
  add_test(NAME ${name}.${suite} COMMAND test_${name} --test-suite=${suite})
  set_tests_properties(${name}.${suite} PROPERTIES LABELS slow SKIP_RETURN_CODE 77)
endfunction()

file(GLOB test_folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file ${test_folders})
  cmake_path(GET list_file PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

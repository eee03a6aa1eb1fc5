cmake_minimum_required(VERSION 3.22)
project(hdsim VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "SystemC simulator of a voltage-scaled hyperdimensional-computing accelerator")

option(HDSIM_TESTS "Build the tests, benchmarks and examples" ${PROJECT_IS_TOP_LEVEL})
option(HDSIM_WERROR "Treat compiler warnings as errors" OFF)
option(HDSIM_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

# One unity file a target compiles the libraries' templates the fewest times. It is the default in
# other projects too, so that users build just what CI has built.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

include(GNUInstallDirs)
set(hdsim_parts model preset study)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

set(hdsim_model_libraries core hdc faultsim energy models)
set(hdsim_preset_libraries keys presets)
set(hdsim_study_libraries os formats datasets model_file rtl gates platforms study)
foreach(folder ${hdsim_model_libraries} keys ${hdsim_study_libraries} report reproduce regress cluster cli)
  add_subdirectory(${folder})
endforeach()

if(HDSIM_TESTS)
  enable_testing()
  foreach(folder tests bench examples)
    add_subdirectory(${folder})
  endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()

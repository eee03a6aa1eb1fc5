# This builds within hdsim, against an installed hdsim, or after FetchContent_MakeAvailable(hdsim).
cmake_minimum_required(VERSION 3.22)
project(foreign_platform LANGUAGES CXX)

if(NOT TARGET hdsim::models)
  find_package(hdsim REQUIRED)
endif()

add_executable(foreign_platform main.cpp)
target_link_libraries(foreign_platform PRIVATE hdsim::models)

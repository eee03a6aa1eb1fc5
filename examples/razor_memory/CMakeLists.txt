cmake_minimum_required(VERSION 3.22)
project(razor_memory LANGUAGES CXX)

if(NOT TARGET hdsim::models)
  find_package(hdsim REQUIRED COMPONENTS models)
endif()

add_executable(razor_memory main.cpp)
target_link_libraries(razor_memory PRIVATE hdsim::models)

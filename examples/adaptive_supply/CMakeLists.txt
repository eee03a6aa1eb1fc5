cmake_minimum_required(VERSION 3.22)
project(adaptive_supply LANGUAGES CXX)

if(NOT TARGET hdsim::presets)
  find_package(hdsim REQUIRED COMPONENTS presets)
endif()

add_executable(adaptive_supply main.cpp)
target_link_libraries(adaptive_supply PRIVATE hdsim::models hdsim::presets)

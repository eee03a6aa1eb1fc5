# Read by find_package(hdsim). The libraries are static, so what they link must be found again.
string(COMPARE EQUAL "${hdsim_FIND_COMPONENTS}" models hdsim_only_models)
include("${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/hdsim-model.cmake")
if(NOT hdsim_only_models)
  include("${CMAKE_CURRENT_LIST_DIR}/hdsim-study.cmake")
endif()

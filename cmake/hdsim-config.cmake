# Read by find_package(hdsim). The libraries are static, so what they link must be found again.
include("${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/hdsim-targets.cmake")

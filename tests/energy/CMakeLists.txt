hdsim_add_tests(energy hdsim::energy)

# Compiles the prices, as a user's build does, against one operation more.
file(READ "${PROJECT_SOURCE_DIR}/core/action.hpp" actions)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/core/action.hpp")
string(REPLACE "enum class Operation {" "enum class Operation { Unpriced," actions "${actions}")
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/core/action.hpp" "${actions}")
add_test(NAME energy.unpriced COMMAND_EXPAND_LISTS COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only
  "$<FILTER:$<TARGET_PROPERTY:hdsim_energy,COMPILE_OPTIONS>,EXCLUDE,^-Werror$>"
  "-I${CMAKE_CURRENT_BINARY_DIR}" "-I${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/energy/prices.cpp")
set_tests_properties(energy.unpriced PROPERTIES PASS_REGULAR_EXPRESSION "error: enumeration value .*Unpriced")

# Defines hdsim::systemc. A SystemC library links only with code that claims the C++ standard it was
# built with. Distributions differ and do not record it, so each value is tried.
if(TARGET hdsim::systemc)
  return()
endif()

include(CheckCXXSourceCompiles)
pkg_check_modules(HDSIM_SYSTEMC REQUIRED IMPORTED_TARGET systemc)

function(hdsim_find_systemc)
  set(CMAKE_CXX_STANDARD 20)
  foreach(standard 201703L 202002L 201402L 201103L)
    set(CMAKE_REQUIRED_DEFINITIONS -DSC_CPLUSPLUS=${standard})
    set(CMAKE_REQUIRED_LIBRARIES PkgConfig::HDSIM_SYSTEMC)
    check_cxx_source_compiles("#include <systemc>\nint sc_main(int, char**) { return 0; }"
                              HDSIM_SYSTEMC_LINKS_${standard})
    if(HDSIM_SYSTEMC_LINKS_${standard})
      add_library(hdsim::systemc INTERFACE IMPORTED)
      target_link_libraries(hdsim::systemc INTERFACE PkgConfig::HDSIM_SYSTEMC)
      target_compile_definitions(hdsim::systemc INTERFACE SC_CPLUSPLUS=${standard}
                                                          SC_INCLUDE_DYNAMIC_PROCESSES)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "SystemC ${HDSIM_SYSTEMC_VERSION} links with no known value of SC_CPLUSPLUS")
endfunction()
hdsim_find_systemc()

# Installs the program, its presets, the libraries and the Python package, and describes the Debian package.
include(CMakePackageConfigHelpers)

# The program finds its presets at this path from itself, so these two are not configurable.
set(program_folder bin)
set(data_folder share/hdsim)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hdsim)

install(TARGETS hdsim DESTINATION ${program_folder})
install(DIRECTORY configs DESTINATION ${data_folder})
install(DIRECTORY python/hdsim DESTINATION lib/python3/dist-packages PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

set(schema "${PROJECT_BINARY_DIR}/study.schema.json")
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:hdsim>\" schema OUTPUT_FILE \"${schema}\"
                              COMMAND_ERROR_IS_FATAL ANY)")
install(FILES "${schema}" DESTINATION ${data_folder})

foreach(part ${hdsim_parts})
  list(TRANSFORM hdsim_${part}_libraries PREPEND hdsim_ OUTPUT_VARIABLE targets)
  install(TARGETS ${targets} EXPORT hdsim-${part})
  install(EXPORT hdsim-${part} NAMESPACE hdsim:: DESTINATION ${package_folder})
endforeach()

# The headers that the manual and the examples name, and those that they include.
set(pending core/random hdc/searcher hdc/training faultsim/trial_runner models/common/wiring
  models/accelerator/accelerator models/dram/ddr3 models/encoder/locality_encoder
  models/guard/razor_guard models/memory/sram models/search/hamming_search models/trainer/trainer
  platforms/pricing platforms/simulate datasets/dataset study/run/runner
  energy/bill models/bus/stream_buffer study/presets/load_preset)
list(TRANSFORM pending APPEND .hpp)
while(pending)
  list(POP_FRONT pending header)
  list(APPEND installed ${header})
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/hdsim/${folder})
  file(STRINGS ${header} includes REGEX "^#include \"")
  string(REGEX MATCHALL "[a-z0-9_/]+\\.h(pp)?" includes "${includes}")
  list(APPEND pending ${includes})
  list(REMOVE_ITEM pending ${installed})
endwhile()
write_basic_package_version_file(hdsim-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/hdsim-config.cmake cmake/Dependencies.cmake cmake/SystemC.cmake
              "${PROJECT_BINARY_DIR}/hdsim-config-version.cmake"
        DESTINATION ${package_folder})

# Its paths start from its own, so that the prefix can move.
file(RELATIVE_PATH pc_to_prefix "/${CMAKE_INSTALL_LIBDIR}/pkgconfig" /)
get_target_property(systemc_definitions hdsim::systemc INTERFACE_COMPILE_DEFINITIONS)
list(JOIN systemc_definitions " -D" systemc_definitions)
configure_file(cmake/hdsim.pc.in hdsim.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/hdsim.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# Only those who link the libraries need the development packages.
file(STRINGS scripts/packages.txt development_packages REGEX "^(z?lib.*-dev|nlohmann.*|pkg-config)$")
list(JOIN development_packages ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS dataset-fashion-mnist python3-numpy python3-pandas
       python3-yaml verilator make g++ yosys opensta iverilog)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The hdsim project")
set(CPACK_PACKAGE_DESCRIPTION
    "Gives the accuracy, latency and energy of a hyperdimensional classifier at a chosen
voltage, word width and protection, and finds the cheapest design.")
set(CPACK_STRIP_FILES ON)
include(CPack)

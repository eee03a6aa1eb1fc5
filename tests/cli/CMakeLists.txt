# These drive the program as a user would. Debian's Python comes first, since it has Debian's modules.
find_program(HDSIM_PYTHON python3 HINTS /usr/bin REQUIRED)

add_library(no_locks MODULE no_locks.cpp)
target_compile_options(no_locks PRIVATE -Wall -Wextra -Wconversion)

foreach(name run defaults stored bad_input damage outputs resume cluster slurm decision confirmation regress block safety power rtl gates docs papers python linear cache)
  add_test(NAME cli.${name} COMMAND ${HDSIM_PYTHON} -B "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py")
  set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT "HDSIM=$<TARGET_FILE:hdsim>"
                                              SKIP_RETURN_CODE 77)
endforeach()
set_property(TEST cli.block APPEND PROPERTY ENVIRONMENT
  "HDSIM_ADAPTIVE_SUPPLY=$<TARGET_FILE:adaptive_supply>")
set_property(TEST cli.cluster APPEND PROPERTY ENVIRONMENT "HDSIM_NO_LOCKS=$<TARGET_FILE:no_locks>")
set_tests_properties(cli.resume cli.rtl cli.gates cli.safety cli.power cli.block cli.damage cli.outputs cli.slurm cli.decision cli.confirmation cli.defaults cli.docs
                     cli.papers cli.python cli.linear cli.cache PROPERTIES LABELS slow)

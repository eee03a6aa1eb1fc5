# These drive the program as a user would. Debian's Python comes first, since it has Debian's modules.
find_program(HDSIM_PYTHON python3 HINTS /usr/bin REQUIRED)

foreach(name run defaults stored bad_input resume cluster slurm decision confirmation regress docs papers)
  add_test(NAME cli.${name} COMMAND ${HDSIM_PYTHON} -B "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py")
  set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT "HDSIM=$<TARGET_FILE:hdsim>"
                                              SKIP_RETURN_CODE 77)
endforeach()
set_tests_properties(cli.resume cli.slurm cli.decision cli.confirmation cli.defaults cli.docs
                     cli.papers PROPERTIES LABELS slow)

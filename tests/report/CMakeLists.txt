hdsim_add_tests(report hdsim::report)

find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
  foreach(name browser firefox)
    add_test(NAME report.${name}
      COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py" $<TARGET_FILE:hdsim>)
    set_tests_properties(report.${name} PROPERTIES LABELS slow SKIP_RETURN_CODE 77 TIMEOUT 300)
  endforeach()
endif()

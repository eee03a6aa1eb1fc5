hdsim_add_tests(report hdsim::report)

find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME report.browser
    COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/browser_test.py" $<TARGET_FILE:hdsim>)
  set_tests_properties(report.browser PROPERTIES LABELS slow SKIP_RETURN_CODE 77 TIMEOUT 300)
endif()

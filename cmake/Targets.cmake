# The compiler settings of everything built here. They do not reach a project that links hdsim.
function(hdsim_set_options target)
  # Without contraction, a floating-point result does not depend on the CPU having fused multiply-add.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -ffp-contract=off)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
    # GCC 12 warns falsely inside std::string in C++20 (its bug 105329).
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(HDSIM_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(HDSIM_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
  endif()
endfunction()

# Lists the sources in and below the current folder, or those of its folders that follow `result`.
function(hdsim_folder_sources result)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  if(NOT patterns)
    set(patterns *.cpp)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${result} ${sources} PARENT_SCOPE)
  # Highway compiles a kernel file once a SIMD target by having it include itself.
  list(FILTER sources INCLUDE REGEX "_simd\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Makes the current folder the library hdsim::<name>, or only its FOLDERS. PUBLIC and PRIVATE name the
# libraries that it links.
function(hdsim_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "" "FOLDERS;PUBLIC;PRIVATE")
  hdsim_folder_sources(sources ${_FOLDERS})
  add_library(hdsim_${name} STATIC ${sources})
  add_library(hdsim::${name} ALIAS hdsim_${name})
  set_target_properties(hdsim_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(hdsim_${name} PUBLIC cxx_std_20)
  target_include_directories(hdsim_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/hdsim>)
  target_link_libraries(hdsim_${name} PUBLIC ${_PUBLIC} PRIVATE ${_PRIVATE})
  hdsim_set_options(hdsim_${name})
endfunction()

# Compiles files into a target, so that the program needs no other. The function `signature` gives their
# texts by their paths below `folder`. The patterns of the files follow.
function(hdsim_embed target header signature folder)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE patterns)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE "${folder}" ${patterns})
  foreach(file ${files})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${file}")
    file(READ "${folder}/${file}" text)
    string(APPEND entries "{\"${file}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded.cpp @ONLY CONTENT "#include \"@header@\"\n\n// NOLINTNEXTLINE(readability-function-size)\n@signature@ { return {@entries@}; }\n")
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")
endfunction()

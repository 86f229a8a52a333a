# CMake cannot read TOML, so a small program built with toml++ reads it for the build.

set(toml_reader "${PROJECT_BINARY_DIR}/toml_to_cmake")
if("${CMAKE_CURRENT_LIST_DIR}/toml_to_cmake.cpp" IS_NEWER_THAN "${toml_reader}")
  try_compile(compiled "${PROJECT_BINARY_DIR}/toml" "${CMAKE_CURRENT_LIST_DIR}/toml_to_cmake.cpp"
              LINK_LIBRARIES tomlplusplus::tomlplusplus COPY_FILE "${toml_reader}"
              OUTPUT_VARIABLE log)
  if(NOT compiled)
    message(FATAL_ERROR "A program that uses toml++ does not build:\n${log}")
  endif()
endif()

# Sets a variable for each key, such as <prefix>.presets or <prefix>.cuda.gpu.vendor. A table's own
# variable lists its keys. If the file is not valid TOML, <prefix>_error says why.
macro(lockstep_read_toml file prefix)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  execute_process(COMMAND "${toml_reader}" "${file}" "${prefix}" OUTPUT_VARIABLE assignments
                  ERROR_VARIABLE ${prefix}_error)
  cmake_language(EVAL CODE "${assignments}")
endmacro()

# What a user may set, and the flags that every target shares.

# A cache option that the environment variable of the same name also sets. -D wins over a variable
# that has not changed since the last run.
function(lockstep_setting name default help)
  if(NOT "$ENV{${name}}" STREQUAL "${${name}_FROM_ENVIRONMENT}" AND NOT "$ENV{${name}}" STREQUAL ""
     AND (DEFINED ${name}_FROM_ENVIRONMENT OR NOT DEFINED ${name}))
    set(${name} "$ENV{${name}}" CACHE STRING "${help}" FORCE)
  endif()
  set(${name} "${default}" CACHE STRING "${help}")
  set(${name}_FROM_ENVIRONMENT "$ENV{${name}}" CACHE INTERNAL "")
endfunction()

set(LOCKSTEP_PRESET openmp CACHE STRING "tools, or an entry of cmake/presets.toml")
lockstep_setting(LOCKSTEP_KOKKOS_SOURCE ""
  "installed, upstream or distribution; empty for the first that is available")
lockstep_setting(LOCKSTEP_CPU_ARCH native "The CPU to compile answers for, as -march names it")
lockstep_setting(LOCKSTEP_WERROR OFF "Make warnings in the course's own code errors")
option(LOCKSTEP_KERNELS "Get Kokkos Kernels, which a few labs need" ON)
option(LOCKSTEP_BUILD_STUDENT "Build the students' files by default" ON)

if(NOT LOCKSTEP_KOKKOS_SOURCE MATCHES "^(installed|upstream|distribution)?$")
  message(FATAL_ERROR "LOCKSTEP_KOKKOS_SOURCE is \"${LOCKSTEP_KOKKOS_SOURCE}\". "
                      "Choose installed, upstream or distribution, or leave it empty.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Conda's compiler needs conda's libraries: one from /usr would bring the system's older libstdc++.
set(conda "$ENV{CONDA_PREFIX}")
cmake_path(IS_PREFIX conda "${CMAKE_CXX_COMPILER}" from_conda)
if(conda AND from_conda)
  list(PREPEND CMAKE_PREFIX_PATH "${conda}")
endif()

# Everywhere, because a precompiled header serves only files that agree with it about this.
add_compile_options(-pthread)
add_link_options(-pthread)
add_compile_options(-Wall -Wextra $<$<BOOL:${LOCKSTEP_WERROR}>:-Werror>)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|ppc64")
  set(LOCKSTEP_CPU_FLAG -mcpu=${LOCKSTEP_CPU_ARCH})
else()
  set(LOCKSTEP_CPU_FLAG -march=${LOCKSTEP_CPU_ARCH})
endif()

# Adds "key=value" lines to toolchain.txt in the build folder, which the grader reads.
function(lockstep_record key)
  foreach(value IN LISTS ARGN)
    set_property(GLOBAL APPEND_STRING PROPERTY LOCKSTEP_RECORD "${key}=${value}\n")
  endforeach()
endfunction()

function(lockstep_write_record)
  get_property(record GLOBAL PROPERTY LOCKSTEP_RECORD)
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/toolchain.txt" CONTENT "${record}")
endfunction()

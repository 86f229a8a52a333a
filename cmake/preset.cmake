# Reads the chosen entry of presets.toml into preset.<key>, and runs the preset's own
# backends/<preset>/backend.cmake if it has one. That file may set:
#   gpu                  the architecture, if the user has not named one
#   sanitizer_flags      for Kokkos and all that links it
#   backend_definitions  macros for all that links Kokkos
#   LOCKSTEP_RUN_PREFIX  the words that start a program

lockstep_read_toml("${CMAKE_CURRENT_LIST_DIR}/presets.toml" presets)
if(NOT LOCKSTEP_PRESET IN_LIST presets)
  message(FATAL_ERROR "There is no preset \"${LOCKSTEP_PRESET}\". See cmake --list-presets. "
                      "${presets_error}")
endif()
foreach(key runs_on threads instrumented kokkos_options gpu.compiler gpu.toolkit gpu.toolkit_folders
            gpu.toolkit_variables gpu.architecture_variable gpu.architecture_example)
  set(preset.${key} "${presets.${LOCKSTEP_PRESET}.${key}}")
endforeach()
set(backend_folder "${CMAKE_CURRENT_LIST_DIR}/backends/${LOCKSTEP_PRESET}")

# Lets an answer's compiler and driver read the installation that this program belongs to.
function(lockstep_record_installation program)
  file(REAL_PATH "${program}" real)
  cmake_path(GET real PARENT_PATH bin)
  cmake_path(GET bin PARENT_PATH prefix)
  lockstep_record(reads "${prefix}")
endfunction()
lockstep_record_installation("${CMAKE_CXX_COMPILER}")

set(LOCKSTEP_LINE_TABLES -g1)
if(preset.runs_on STREQUAL "gpu")
  set(hints "")
  foreach(variable IN LISTS preset.gpu.toolkit_variables)
    list(APPEND hints ENV ${variable})
  endforeach()
  find_program(LOCKSTEP_GPU_COMPILER ${preset.gpu.compiler} HINTS ${hints}
               PATHS ${preset.gpu.toolkit_folders} PATH_SUFFIXES bin)
  if(NOT LOCKSTEP_GPU_COMPILER)
    message(FATAL_ERROR "There is no ${preset.gpu.compiler}. Install ${preset.gpu.toolkit}, or load "
                        "its module.")
  endif()
  # A launcher, so that only the targets that link Kokkos pay for the GPU's compiler.
  set(LOCKSTEP_DEVICE_COMPILER "${backend_folder}/compile" "${LOCKSTEP_GPU_COMPILER}")
  lockstep_record(reads "${backend_folder}")
  lockstep_record_installation("${LOCKSTEP_GPU_COMPILER}")
  cmake_path(GET LOCKSTEP_GPU_COMPILER PARENT_PATH compiler_folder)
  set(ENV{PATH} "${compiler_folder}:$ENV{PATH}")

  lockstep_setting(${preset.gpu.architecture_variable} ""
                   "The GPU, such as ${preset.gpu.architecture_example}; empty to detect it")
  set(gpu "${${preset.gpu.architecture_variable}}")
else()
  # From DWARF 5, addr2line 2.40 can give a header's line under the name of the file that includes it.
  list(PREPEND LOCKSTEP_LINE_TABLES -gdwarf-4)
endif()

include("${backend_folder}/backend.cmake" OPTIONAL)

if(LOCKSTEP_DEVICE_COMPILER AND NOT gpu)
  message(FATAL_ERROR "No GPU was found. To build for one that is elsewhere, name it: "
                      "${preset.gpu.architecture_variable}=${preset.gpu.architecture_example}")
elseif(gpu)
  message(STATUS "Compiling for the GPU ${gpu}")
endif()
if(sanitizer_flags)
  # Older sanitizers cannot start under the wide address randomisation of newer kernels.
  execute_process(COMMAND setarch -R true RESULT_VARIABLE refused OUTPUT_QUIET ERROR_QUIET)
  if(NOT refused)
    list(APPEND LOCKSTEP_RUN_PREFIX setarch -R)
  endif()
endif()
lockstep_record(run_prefix ${LOCKSTEP_RUN_PREFIX})
lockstep_record(gpu ${gpu})

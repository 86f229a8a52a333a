if(NOT gpu)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE report ERROR_QUIET TIMEOUT 20)
  if(report MATCHES "(^|\n)([0-9]+)\\.([0-9])")
    set(gpu sm_${CMAKE_MATCH_2}${CMAKE_MATCH_3})
  endif()
endif()

# Unlike __CUDA_ARCH__, the host's code sees this too.
if(gpu MATCHES "^sm_([0-9]+)$")
  set(backend_definitions LOCKSTEP_SM=${CMAKE_MATCH_1})
endif()

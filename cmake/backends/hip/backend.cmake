if(NOT gpu)
  execute_process(COMMAND rocminfo OUTPUT_VARIABLE report ERROR_QUIET TIMEOUT 20)
  string(REGEX MATCH "gfx[1-9][0-9a-f]+" gpu "${report}")
endif()

# ThreadSanitizer sees OpenMP's own synchronisation only through Archer, which is part of LLVM.
file(REAL_PATH "${CMAKE_CXX_COMPILER}" clang)
cmake_path(GET clang PARENT_PATH clang_folder)
find_library(LOCKSTEP_ARCHER archer HINTS "${clang_folder}/../lib")
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR NOT LOCKSTEP_ARCHER)
  message(FATAL_ERROR "The tsan preset needs Clang and its libarcher. "
                      "Run: scripts/install-packages tsan")
endif()

set(sanitizer_flags -fsanitize=thread)
# The judge turns a report's addresses into lines, so the sanitizer need not find a symbolizer.
set(LOCKSTEP_RUN_PREFIX env "OMP_TOOL_LIBRARIES=${LOCKSTEP_ARCHER}"
    "TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1:symbolize=0")

# The package that scripts/package makes: a student's copy of the course, and the command `lab`.

install(PROGRAMS lab DESTINATION bin)
install(CODE "set(root [[${PROJECT_SOURCE_DIR}]])")
install(CODE [[
  execute_process(COMMAND_ERROR_IS_FATAL ANY OUTPUT_QUIET
    COMMAND "${CMAKE_COMMAND}" -E env "LOCKSTEP_ROOT=${root}" "$<TARGET_FILE:publish>"
            init "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/lockstep")
]])

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_NAME lockstep)
set(CPACK_PACKAGE_FILE_NAME lockstep-${PROJECT_VERSION})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "A graded course in portable parallel programming")
include(CPack)

# A group may use only the groups before it in groups.txt. scripts/check-layers enforces that.
file(STRINGS groups.txt groups)
if(NOT LOCKSTEP_PRESET STREQUAL "tools")
  list(REMOVE_ITEM groups study teaching commands)
endif()
foreach(group IN LISTS groups)
  add_subdirectory(${group})
endforeach()

# Sends the calls that journal_calls.def lists through their wrappers. Fortification would give some of them other names.
set(journal_calls ${CMAKE_CURRENT_LIST_DIR}/journal_calls.def)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${journal_calls})
file(STRINGS ${journal_calls} rows REGEX "^(CALL|ACTION|SPECIAL)\\(")
list(TRANSFORM rows REPLACE "^[A-Z]+\\(([a-z_0-9]+).*" "LINKER:--wrap=\\1")
target_link_options(commands INTERFACE ${rows})

file(GLOB host_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
set_property(SOURCE ${host_sources} APPEND PROPERTY COMPILE_OPTIONS -U_FORTIFY_SOURCE)

# docs/testing.md describes the tests. A build without cmocka or Python still gives mpa.

# Each unit/NAME_test.c is one executable. The other C files there are shared by them.
find_library(CMOCKA_LIBRARY cmocka)
if(CMOCKA_LIBRARY)
  file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
  file(GLOB unit_support CONFIGURE_DEPENDS unit/*.c)
  list(REMOVE_ITEM unit_support ${unit_tests})
  add_library(unit_support STATIC ${unit_support})
  target_link_libraries(unit_support PUBLIC megapascal ${CMOCKA_LIBRARY})
  foreach(source ${unit_tests})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE unit_support)
    add_test(NAME ${name} COMMAND ${name})
  endforeach()
else()
  message(STATUS "cmocka is missing, so the unit tests are left out")
endif()

find_program(PYTHON python3)
if(NOT PYTHON)
  message(STATUS "python3 is missing, so the tests of mpa are left out")
  return()
endif()

add_test(NAME layers COMMAND ${PYTHON} -B tests/check_layers.py WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

function(add_script_test name script)
  add_test(NAME ${name} COMMAND ${PYTHON} -B tests/${script} --mpa $<TARGET_FILE:mpa> ${ARGN}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

# The sanitizers see only mpa's own code, so one mode that uses both engines is enough for them.
if(MPA_SANITIZE)
  set(modes --modes image switch-7 paged-8)
endif()
file(GLOB case_folders CONFIGURE_DEPENDS cases/*)
foreach(folder ${case_folders})
  get_filename_component(name ${folder} NAME)
  add_script_test(cases/${name} run_cases.py ${folder} ${modes})
endforeach()
add_script_test(examples run_cases.py examples ${modes})
add_script_test(benchmarks run_cases.py bench/programs ${modes})
add_script_test(random run_random.py ${modes})
add_script_test(commands run_commands.py)

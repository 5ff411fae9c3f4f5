# docs/testing.md describes the tests. A build without cmocka or Python still gives mpa.

# Each unit/NAME_test.c is one executable. The other C files there are shared by them.
find_library(CMOCKA_LIBRARY cmocka)
if(CMOCKA_LIBRARY)
  file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
  file(GLOB unit_support CONFIGURE_DEPENDS unit/*.c)
  list(REMOVE_ITEM unit_support ${unit_tests})
  find_library(UNICORN_LIBRARY unicorn)
  if(NOT UNICORN_LIBRARY)
    message(STATUS "Unicorn is missing, so the x86 core is not compared with it")
    list(FILTER unit_tests EXCLUDE REGEX "/x86_test.c")
  endif()
  add_library(unit_support STATIC ${unit_support})
  target_link_libraries(unit_support PUBLIC megapascal ${CMOCKA_LIBRARY})
  foreach(source ${unit_tests})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE unit_support)
    add_test(NAME ${name} COMMAND ${name})
  endforeach()
  if(UNICORN_LIBRARY)
    target_link_libraries(x86_test PRIVATE ${UNICORN_LIBRARY})
  endif()
else()
  message(STATUS "cmocka is missing, so the unit tests are left out")
endif()

add_subdirectory(fuzz)

find_program(PYTHON python3)
if(NOT PYTHON)
  message(STATUS "python3 is missing, so the tests of mpa are left out")
  return()
endif()

add_test(NAME layers COMMAND ${PYTHON} -B tests/check_layers.py WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME journal COMMAND ${PYTHON} -B tests/check_journal.py $<TARGET_OBJECTS:megapascal> COMMAND_EXPAND_LISTS
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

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
add_script_test(schedules run_schedules.py)
add_test(NAME replay COMMAND ${PYTHON} -B tests/run_replay.py --replay $<TARGET_FILE:replay>
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_script_test(commands run_commands.py)
if(NOT MPA_SANITIZE)
  add_script_test(scaling ../bench/scaling.py)
endif()

# One library of targets, with a main program for libFuzzer and one that only replays.
file(GLOB target_sources CONFIGURE_DEPENDS *.c)
list(FILTER target_sources EXCLUDE REGEX "_main.c$")
add_library(fuzz_targets OBJECT ${target_sources})
target_link_libraries(fuzz_targets PUBLIC commands)
target_link_options(fuzz_targets INTERFACE LINKER:--wrap=pc_needs_attention,--wrap=pc_attend,--wrap=terminal_wait
                                           LINKER:--wrap=adapter_send_events,--wrap=worker_run,--wrap=link_receive)

add_executable(replay replay_main.c)
target_link_libraries(replay PRIVATE fuzz_targets commands)

# Known to every build, so that clang-tidy has its command line.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer_main.c)
target_link_libraries(fuzzer PRIVATE fuzz_targets commands)
if(MPA_FUZZ)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

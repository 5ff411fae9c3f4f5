# One library of targets, with a main program for libFuzzer and one that only replays.
file(GLOB target_sources CONFIGURE_DEPENDS *.c)
list(FILTER target_sources EXCLUDE REGEX "_main.c$")
set(cli ${PROJECT_SOURCE_DIR}/src/cli)
add_library(fuzz_targets OBJECT ${target_sources} ${cli}/diagnostics.c ${cli}/diagnostics_json.c ${cli}/json.c)
target_link_libraries(fuzz_targets PUBLIC megapascal)
target_link_options(fuzz_targets INTERFACE LINKER:--wrap=pc_needs_attention,--wrap=pc_attend,--wrap=terminal_wait)

add_executable(replay replay_main.c)
target_link_libraries(replay PRIVATE fuzz_targets)

# Known to every build, so that clang-tidy has its command line.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer_main.c)
target_link_libraries(fuzzer PRIVATE fuzz_targets)
if(MPA_FUZZ)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

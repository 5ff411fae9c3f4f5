cmake_minimum_required(VERSION 3.18)
project(Megapascal VERSION 0.2.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1")
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A new warning from a compiler that we do not test with must not stop a user's build.
if("${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}" MATCHES "^(GNU 12|Clang 14)\\.")
  set(strictness -Werror)
endif()

# The operations in src/ops rely on unfused floating point; generated code is compiled the same way.
# -Wno-psabi drops GCC's note about how its releases before 4.4 passed a Node.
add_compile_options(-Wall -Wextra ${strictness} -Wno-psabi -ffp-contract=off -fno-math-errno)
add_compile_definitions(_GNU_SOURCE MPA_VERSION="${PROJECT_VERSION}" MPA_SOURCE_DIR="${PROJECT_SOURCE_DIR}/src")
add_compile_definitions($<$<CONFIG:Release>:MPA_RELEASE>)

option(MPA_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(MPA_FUZZ "Build the fuzzers, with clang's libFuzzer and the sanitizers" OFF)
if(MPA_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(MPA_SANITIZE OR MPA_FUZZ)
  add_compile_definitions($<$<C_COMPILER_ID:Clang>:__SANITIZE_ADDRESS__>) # GCC defines it by itself
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER core_sources EXCLUDE REGEX "/src/cli/")
add_library(megapascal STATIC ${core_sources})
target_include_directories(megapascal PUBLIC src)
target_link_libraries(megapascal PUBLIC m ${CMAKE_DL_LIBS})

# These two files embed others (base/embed.h), which the compiler's dependency scan does not see.
file(GLOB_RECURSE standard_units CONFIGURE_DEPENDS src/units/*.pas src/units/*.inc)
file(GLOB native_headers CONFIGURE_DEPENDS src/ops/*.h src/native/prelude.h)
set_source_files_properties(src/units/units.c PROPERTIES OBJECT_DEPENDS "${standard_units}")
set_source_files_properties(src/native/prelude.c PROPERTIES OBJECT_DEPENDS "${native_headers}")

# The interpreter's handlers pass control by tail calls, whatever the build type. The sanitizers' checks of addresses
# would make those real calls, since they keep a handler's locals in its frame.
file(GLOB handler_sources CONFIGURE_DEPENDS src/interp/handlers*.c src/x86/handlers.c)
set(handler_options -O2 -g1 -foptimize-sibling-calls -fomit-frame-pointer -fno-stack-protector -fcf-protection=none
  -fno-sanitize=address,null,alignment,object-size,pointer-overflow)
if(MPA_FUZZ)
  list(APPEND handler_options -fno-sanitize=fuzzer-no-link)
endif()
set_source_files_properties(${handler_sources} PROPERTIES COMPILE_OPTIONS "${handler_options}")

# Linked statically, because each shared library adds to the start-up time of every run.
find_library(JANSSON_ARCHIVE libjansson.a)
find_path(XXHASH_HEADERS xxhash.h)
if(NOT JANSSON_ARCHIVE OR NOT XXHASH_HEADERS)
  message(FATAL_ERROR "Jansson and xxHash are needed. On Debian, run ./make.sh build, or install libjansson-dev and libxxhash-dev.")
endif()

foreach(library ncursesw tinfo png16 z)
  find_library(${library}_ARCHIVE lib${library}.a)
  if(NOT ${library}_ARCHIVE)
    message(FATAL_ERROR "lib${library}.a is needed. On Debian, run ./make.sh build, or install libncurses-dev and libpng-dev.")
  endif()
  target_link_libraries(megapascal PUBLIC ${${library}_ARCHIVE})
endforeach()
target_link_libraries(megapascal PUBLIC ${JANSSON_ARCHIVE} m)

find_path(FONT_DIR Uni2-VGA16.psf.gz PATHS /usr/share/consolefonts)
if(FONT_DIR)
  set_source_files_properties(src/host/font.c PROPERTIES COMPILE_DEFINITIONS MPA_FONT_DIR="${FONT_DIR}")
else()
  message(WARNING "Pictures have no letters, and screenshots cannot be PNG files, without the fonts of Debian's console-setup-linux.")
endif()

find_path(HERSHEY_DIR rowmant.jhf PATHS /usr/share/hershey-fonts)
if(HERSHEY_DIR)
  set_source_files_properties(src/graph/typefaces.c PROPERTIES COMPILE_DEFINITIONS MPA_HERSHEY_DIR="${HERSHEY_DIR}")
else()
  message(WARNING "Unit Graph's built-in stroke fonts are blank without Debian's hershey-fonts-data.")
endif()

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS src/cli/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/src/cli/main.c$")
add_library(commands OBJECT ${cli_sources})
target_link_libraries(commands PUBLIC megapascal)
add_executable(mpa src/cli/main.c)
target_link_libraries(mpa PRIVATE commands)
include(packaging/install.cmake)
include(src/os9/pascalerrs.cmake)
include(src/trace/page.cmake)
include(src/host/journal.cmake)
include(packaging/packages.cmake)

enable_testing()
add_subdirectory(tests)

#!/bin/sh
# The front to CMake. Each task first installs the Debian packages that it lacks.
set -eu
cd "$(dirname "$0")"

usage() {
    cat <<'TEXT'
Usage: ./make.sh TASK...
  build      build build/mpa
  example    build, then run an example as native code
  install    build, then install under PREFIX, by default /usr/local
  package    build, then make a .deb and a tarball in build/packages
  test       build, then run the tests
  sanitize   run the tests under AddressSanitizer and UndefinedBehaviorSanitizer
  fuzz       fuzz each parser and the engines, for ten minutes of processor time each
  coverage   run the tests, and count the lines of src that they run
  lint       check the format and style of all code, and that clang compiles it
  page       build, then test the trace page in Chromium
  editors    build the VS Code extension, build/megapascal.vsix, and test it; needs Node 20
  bench      build, then time the benchmarks beside Free Pascal
TEXT
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# Away from Debian this does nothing, and CMake names what is missing.
need() {
    command -v dpkg-query >/dev/null || return 0
    for package; do
        shift
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || set -- "$@" "$package"
    done
    [ $# -gt 0 ] || return 0
    echo "Installing $*"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
}

need_to_build() {
    need gcc libc6-dev make cmake libjansson-dev libxxhash-dev libncurses-dev libpng-dev libzydis-dev console-setup-linux \
        hershey-fonts-data "$@"
}

need_to_test() {
    need_to_build libcmocka-dev libunicorn-dev python3 tmux libedit2 neovim xvfb xdotool libsdl2-2.0-0 \
        dpkg-dev file zsh fish mandoc strace time clang mtools nasm "$@"
}

# Debian's Node is too old for these tools, so it is not installed here.
need_node_packages() {
    command -v npm >/dev/null || { echo "This task needs Node 20 or later, with npm" >&2 && exit 1; }
    cmp -s package-lock.json node_modules/.installed-from && return 0
    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
    cp package-lock.json node_modules/.installed-from
}

# configure FOLDER [OPTION...]
configure() {
    cmake --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF -S . -B "$@"
}

build() {
    need_to_build
    configure build
    cmake --build build --parallel "$(nproc)" --target mpa
}

install_it() {
    build
    prefix=${PREFIX:-/usr/local}
    set -- cmake --install build --strip --prefix "$prefix"
    if mkdir -p "$prefix" 2>/dev/null && [ -w "$prefix" ]; then "$@"; else as_root "$@"; fi
}

package() {
    build
    need dpkg-dev file
    cpack --config build/CPackConfig.cmake
}

# run_tests FOLDER [OPTION...]
run_tests() {
    need_to_test
    configure "$@"
    cmake --build "$1" --parallel "$(nproc)"
    (cd "$1" && ctest --output-on-failure)
}

page() {
    build
    need chromium fonts-dejavu-core
    need_node_packages
    node --test tests/page/*.test.js
}

editors() {
    build
    need_node_packages
    mkdir -p build/vscode
    cp editors/vscode/*.json editors/vscode/README.md LICENSE build/vscode
    npx esbuild editors/vscode/source/extension.ts --bundle --platform=node --external:vscode --minify \
        --log-level=warning --outdir=build/vscode
    (cd build/vscode && npx vsce package --no-dependencies --allow-missing-repository --out ../megapascal.vsix)
    npx esbuild editors/vscode/test/*.ts --format=cjs --log-level=warning --outdir=build/vscode/test
    node --test build/vscode/test/*.js
}

fuzz() {
    need_to_test clang libclang-rt-dev llvm
    build
    configure build-fuzz -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug -DMPA_FUZZ=ON
    cmake --build build-fuzz --parallel "$(nproc)" --target fuzzer
    nice -n 19 python3 -B tests/run_fuzzers.py
}

# The counters are in a mapped file, so a process counts however it ends: by _exit, by a signal or inside the sandbox.
coverage() {
    need_to_test clang libclang-rt-dev llvm
    counts=$PWD/build-coverage/counts
    counting="-fprofile-instr-generate=$counts/%m%c.profraw -fprofile-update=atomic -mllvm -runtime-counter-relocation"
    configure build-coverage -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS="$counting -fcoverage-mapping -Qunused-arguments"
    cmake --build build-coverage --parallel "$(nproc)"
    rm -rf "$counts"
    # Some tests run mpa as another user, who must be able to count too.
    (umask 0 && build-coverage/mpa --version)
    status=0
    # Counting makes the interpreter up to a hundred times slower.
    (cd build-coverage && TEST_TIMEOUT=1200 ctest --output-on-failure --exclude-regex 'benchmarks|scaling') ||
        status=$?
    llvm-profdata merge "$counts" -o build-coverage/merged
    set -- --instr-profile build-coverage/merged build-coverage/mpa src
    llvm-cov show --format html --output-dir build-coverage/report "$@"
    llvm-cov report "$@" | awk '/^TOTAL/ { print $10 " of " $8 " lines, and " $7 " of " $5 " functions" }'
    echo "See build-coverage/report/index.html"
    return "$status"
}

lint() {
    need_to_test clang clang-format clang-tidy shellcheck flake8 mypy
    find src tests -name '*.[ch]' -exec clang-format --dry-run --Werror {} +
    shellcheck make.sh .ci/run packaging/completions/mpa.bash tests/manual/*.sh tests/quick/cc
    flake8 tests bench
    mypy --strict --cache-dir build-lint/mypy tests bench
    need_node_packages
    npm run --silent lint
    npm run --silent lint-editors
    # clang-tidy also gives clang's own warnings, which -Werror makes errors.
    configure build-lint -DCMAKE_C_COMPILER=clang
    find src tests -name '*.c' -print0 | xargs -0 -n 4 -P "$(nproc)" clang-tidy --quiet -p build-lint
}

[ $# -gt 0 ] || set -- --help
for task; do
    case $task in
    build) build ;;
    example)
        build
        build/mpa run --engine native examples/mandelbrot.pas
        ;;
    install) install_it ;;
    package) package ;;
    test) run_tests build ;;
    sanitize) run_tests build-sanitize -DCMAKE_BUILD_TYPE=Debug -DMPA_SANITIZE=ON ;;
    fuzz) fuzz ;;
    coverage) coverage ;;
    page) page ;;
    editors) editors ;;
    lint) lint ;;
    bench)
        need python3 time fp-compiler spin fp-units-gfx xvfb libsdl2-2.0-0 libx11-dev libxext-dev libxfixes-dev libxi-dev \
            libxrandr-dev libxxf86dga-dev libxxf86vm-dev
        build
        python3 -B bench/run.py
        python3 -B bench/assembler.py
        python3 -B bench/scaling.py
        python3 -B bench/overlays.py
        python3 -B bench/processes.py
        python3 -B bench/screen.py
        python3 -B bench/video.py
        python3 -B bench/graph.py
        python3 -B bench/editor.py
        python3 -B bench/debugger.py
        need_node_packages
        node bench/trace.js
        ;;
    -h | --help) usage ;;
    *) usage >&2 && exit 2 ;;
    esac
done

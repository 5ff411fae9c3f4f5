// The worker process that runs the C compiler.
#include "host/toolchain.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"
#include "host/file.h"
#include "host/folder.h"
#include "host/path.h"

// The worker's outcome is a library or a message, and then one of these, so that a part of one is never taken for it.
enum { OUTCOME_LIBRARY = 'L', OUTCOME_PROBLEM = 'P' };
enum { LARGEST_OUTCOME = 1 << 30, LONGEST_MESSAGE = 2000 };

static sigset_t worker_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGCHLD);
    return signals;
}

// cc gets a process group of its own, so that the passes that it starts can be stopped with it.
static int spawn_compiler(pid_t *compiler, const char *const *arguments, const char *log) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log, O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    return posix_spawnp(compiler, arguments[0], &files, &attributes, (char *const *)arguments, environ);
}

static bool await_compiler(pid_t compiler) {
    sigset_t signals = worker_signals();
    int status = 0;
    while (waitpid(compiler, &status, WNOHANG) == 0)
        if (sigwaitinfo(&signals, NULL) == SIGTERM) kill(-compiler, SIGKILL);
    while (wait(NULL) > 0) continue; // its passes, which could still be writing to the folder
    return status == 0;
}

static bool compile_in(const char *folder, Buffer *source, const char *const *options, Buffer *outcome) {
    Arena arena = {0};
    const char *source_path = path_in(&arena, folder, "program.c"), *log = path_in(&arena, folder, "log");
    const char *library = path_in(&arena, folder, "program.so");
    if (!host_replace_file(source_path, source->bytes, source->size, false)) {
        buffer_printf(outcome, "cannot write %s: %s", source_path, strerror(errno));
        return false;
    }
    ARRAY(const char *) arguments = {0};
    const char *const fixed[] = {"cc", "-shared", "-fPIC", "-nostartfiles", "-pipe", "-w",
                                 "-s", "-o",      library, source_path,     "-lm"};
    for (size_t i = 0; i < COUNT_OF(fixed); i++) ARRAY_PUSH(arguments, fixed[i]);
    do ARRAY_PUSH(arguments, *options);
    while (*options++);

    setenv("TMPDIR", folder, true);
    pid_t compiler;
    int cause = spawn_compiler(&compiler, arguments.items, log);
    ARRAY_FREE(arguments);
    if (cause) {
        buffer_printf(outcome, "native code needs a C compiler, but 'cc' cannot be run: %s", strerror(cause));
        return false;
    }
    if (await_compiler(compiler) && host_read_file(library, LARGEST_OUTCOME, outcome)) return true;
    outcome->size = 0;
    buffer_puts(outcome, "the C compiler 'cc' failed:\n");
    host_read_file(log, LARGEST_OUTCOME, outcome);
    if (outcome->size > LONGEST_MESSAGE) outcome->size = LONGEST_MESSAGE;
    while (outcome->bytes[outcome->size - 1] == '\n' || outcome->bytes[outcome->size - 1] == ':') outcome->size--;
    return false;
}

static bool compile(Buffer *source, const char *const *options, Buffer *outcome) {
    Buffer name = {0};
    bool is_made = host_make_temporary_folder(&name);
    const char *folder = buffer_text(&name);
    if (!is_made) {
        buffer_printf(outcome, "cannot make the temporary folder %s: %s", folder, strerror(errno));
        return false;
    }
    bool built = compile_in(folder, source, options, outcome);
    host_remove_tree(folder);
    return built;
}

// The worker starts with every signal blocked, and must run none of the program's handlers or hold any of its files.
static _Noreturn void work(pid_t parent, int outcome_file, BuildOrder order) {
    for (int number = 1; number < NSIG; number++) (void)signal(number, number == SIGXFSZ ? SIG_IGN : SIG_DFL);
    setpgid(0, 0); // Ctrl-C reaches it only through the parent's end, so that it can tidy up
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent) _exit(1);
    enum { OUTCOME_FILE = STDERR_FILENO + 1 };
    dup2(outcome_file, OUTCOME_FILE);
    closefrom(OUTCOME_FILE + 1);
    int nothing = open("/dev/null", O_RDWR);
    for (int standard = 0; standard < OUTCOME_FILE; standard++) dup2(nothing, standard);

    sigset_t signals;
    sigemptyset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    Buffer source = {0}, outcome = {0};
    order.write_source(order.context, &source);
    signals = worker_signals();
    sigprocmask(SIG_SETMASK, &signals, NULL);
    bool built = compile(&source, order.options, &outcome);
    buffer_byte(&outcome, built ? OUTCOME_LIBRARY : OUTCOME_PROBLEM);
    if (host_write_all(OUTCOME_FILE, outcome.bytes, outcome.size) != outcome.size) _exit(ftruncate(OUTCOME_FILE, 0));
    _exit(0);
}

bool host_build_start(HostBuild *build, BuildOrder order, Buffer *problem) {
    int outcome = memfd_create("mpa-build", MFD_CLOEXEC);
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    pid_t parent = getpid(), worker = outcome < 0 ? -1 : fork();
    if (worker == 0) work(parent, outcome, order);
    if (worker < 0) buffer_printf(problem, "cannot start the C compiler: %s", strerror(errno));
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (worker < 0 && outcome >= 0) close(outcome);
    *build = (HostBuild){worker < 0 ? 0 : worker, outcome};
    return worker > 0;
}

bool host_build_is_done(const HostBuild *build) {
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)build->worker, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0;
}

static void reap(HostBuild *build) {
    while (waitpid(build->worker, NULL, 0) < 0 && errno == EINTR) continue;
    build->worker = 0;
}

bool host_build_finish(HostBuild *build, Buffer *library, Buffer *problem) {
    reap(build);
    Buffer outcome = {0};
    off_t size = lseek(build->outcome, 0, SEEK_END);
    bool is_whole = size > 0 && pread(build->outcome, buffer_reserve(&outcome, (size_t)size), (size_t)size, 0) == size;
    close(build->outcome);
    bool built = is_whole && outcome.bytes[size - 1] == OUTCOME_LIBRARY;
    if (is_whole)
        buffer_append(built ? library : problem, outcome.bytes, (size_t)size - 1);
    else
        buffer_puts(problem, "the build of native code was cut short");
    buffer_free(&outcome);
    return built;
}

void host_build_cancel(HostBuild *build) {
    if (!build->worker) return;
    kill(build->worker, SIGTERM);
    reap(build);
    close(build->outcome);
}

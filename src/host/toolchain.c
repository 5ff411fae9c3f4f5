// The worker process that runs the C compiler.
#include "host/toolchain.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/bounds.h"
#include "host/block.h"
#include "host/cache.h"
#include "host/file.h"
#include "host/folder.h"
#include "host/path.h"
#include "host/process.h"
#include "host/processor.h"
#include "host/progress.h"
#include "host/scratch.h"
#include "host/tree.h"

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
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_APPEND, 0600);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    return posix_spawnp(compiler, arguments[0], &files, &attributes, (char *const *)arguments, environ);
}

static const char part_kind[] = "o";

typedef struct {
    pid_t process;
    const char *kept_object; // NULL unless it goes into the cache
    CacheKey key;
} Job;

// The runs of cc that make one library.
typedef struct {
    Arena arena;
    const char *log;
    BuildOrder order;
    Buffer identity; // all that a part's object depends on, but for its number
    ARRAY(Job) running;
    volatile uint32_t *finished;
    int cause; // why cc could not be started
    bool has_failed;
} Compilers;

// Its passes could still be writing to the folder. A server that it has started has left the group, and is left alone.
static void end_passes(pid_t compiler) {
    kill(-compiler, SIGKILL);
    while (waitpid(-compiler, NULL, 0) > 0) continue;
}

static void keep_part(const Job *job) {
    Buffer object = {0};
    if (host_read_file(job->kept_object, LARGEST_OUTCOME, &object))
        host_cache_write(job->key, part_kind, object.bytes, object.size);
    buffer_free(&object);
}

static bool fetch_part(const Job *job) {
    Buffer object = {0};
    bool found =
        host_cache_read(job->key, part_kind, &object) && host_write_file(job->kept_object, object.bytes, object.size);
    buffer_free(&object);
    return found;
}

static CacheKey part_key(Buffer *identity, uint32_t part) {
    buffer_append(identity, &part, sizeof part);
    CacheKey key = host_cache_key(identity->bytes, identity->size);
    identity->size -= sizeof part;
    return key;
}

static void await_one(Compilers *compilers) {
    sigset_t signals = worker_signals();
    for (;;) {
        int status = 0;
        ARRAY_EACH (job, compilers->running) {
            if (waitpid(job->process, &status, WNOHANG) == 0) continue;
            end_passes(job->process);
            if (status == 0 && job->kept_object) keep_part(job);
            ++*compilers->finished;
            *job = compilers->running.items[--compilers->running.count];
            compilers->has_failed |= status != 0;
            return;
        }
        if (sigwaitinfo(&signals, NULL) != SIGTERM) continue;
        compilers->has_failed = true;
        ARRAY_EACH (job, compilers->running) kill(-job->process, SIGKILL);
    }
}

static void start_compiler(Compilers *compilers, Job job, const char *const *words, size_t count) {
    uint32_t busy = compilers->running.count + compilers->order.is_resumable;
    if (compilers->running.count && busy >= host_processor_count()) await_one(compilers);
    if (compilers->has_failed) return;
    ARRAY(const char *) arguments = {0};
    const char *const fixed[] = {"cc", "-shared", "-fPIC", "-nostartfiles", "-pipe", "-w", "-s"};
    for (size_t i = 0; i < COUNT_OF(fixed); i++) ARRAY_PUSH(arguments, fixed[i]);
    for (size_t i = 0; i < count; i++) ARRAY_PUSH(arguments, words[i]);
    ARRAY_PUSH(arguments, "-lm");
    for (const char *const *option = compilers->order.options; *option; option++) ARRAY_PUSH(arguments, *option);
    ARRAY_PUSH(arguments, NULL);
    compilers->cause = spawn_compiler(&job.process, arguments.items, compilers->log);
    compilers->has_failed = compilers->cause != 0;
    if (!compilers->cause) ARRAY_PUSH(compilers->running, job);
    ARRAY_FREE(arguments);
}

static void await_all(Compilers *compilers) {
    while (compilers->running.count) await_one(compilers);
}

static void build_library(Compilers *compilers, const char *source, const char *library) {
    uint32_t parts = compilers->order.parts;
    const char **link = ARENA_ARRAY(&compilers->arena, const char *, parts + 2);
    link[0] = "-o";
    link[1] = library;
    link[2] = source;
    for (uint32_t part = 0; parts > 1 && part < parts; part++) {
        Buffer define = {0}, object = {0};
        buffer_printf(&define, "-DFILE_PART=%u", part);
        buffer_printf(&object, "%s%u.o", source, part);
        link[2 + part] = buffer_text(&object);
        const char *const words[] = {"-c", buffer_text(&define), "-o", link[2 + part], source};
        Job job = {0};
        if (compilers->order.is_resumable)
            job = (Job){.kept_object = link[2 + part], .key = part_key(&compilers->identity, part)};
        if (!job.kept_object || !fetch_part(&job)) start_compiler(compilers, job, words, COUNT_OF(words));
    }
    await_all(compilers);
    start_compiler(compilers, (Job){0}, link, parts + 2);
    await_all(compilers);
}

static bool compile_in(const char *folder, Buffer *source, Compilers *compilers, Buffer *outcome) {
    Arena *arena = &compilers->arena;
    const char *source_path = path_in(arena, folder, "program.c"), *library = path_in(arena, folder, "program.so");
    compilers->log = path_in(arena, folder, "log");
    if (!host_write_file(source_path, source->bytes, source->size)) {
        buffer_printf(outcome, "cannot write %s: %s", source_path, strerror(errno));
        return false;
    }
    setenv("TMPDIR", folder, true);
    build_library(compilers, source_path, library);
    ARRAY_FREE(compilers->running);
    if (compilers->cause) {
        buffer_printf(outcome, "native code needs a C compiler, but 'cc' cannot be run: %s",
                      strerror(compilers->cause));
        return false;
    }
    if (!compilers->has_failed && host_read_file(library, LARGEST_OUTCOME, outcome) &&
        strncmp(buffer_text(outcome), ELFMAG, SELFMAG) == 0)
        return true;
    outcome->size = 0;
    buffer_printf(outcome, "the C compiler 'cc' %s:\n", compilers->has_failed ? "failed" : "made no library");
    host_read_file(compilers->log, LARGEST_OUTCOME, outcome);
    if (outcome->size > LONGEST_MESSAGE) outcome->size = LONGEST_MESSAGE;
    while (outcome->bytes[outcome->size - 1] == '\n' || outcome->bytes[outcome->size - 1] == ':') outcome->size--;
    return false;
}

static bool compile(Buffer *source, Compilers *compilers, Buffer *outcome) {
    Buffer name = {0};
    bool is_made = host_make_temporary_folder(&name);
    const char *folder = buffer_text(&name);
    if (!is_made) {
        buffer_printf(outcome, "cannot make the temporary folder %s: %s", folder, strerror(errno));
        return false;
    }
    bool built = compile_in(folder, source, compilers, outcome);
    host_remove_tree(folder);
    return built;
}

// The worker starts with every signal blocked, and must run none of the program's handlers or hold any of its files.
static _Noreturn void work(pid_t parent, const HostBuild *build, BuildOrder order) {
    for (int number = 1; number < NSIG; number++) (void)signal(number, number == SIGXFSZ ? SIG_IGN : SIG_DFL);
    setpgid(0, 0);                      // Ctrl-C reaches it only through the parent's end, so that it can tidy up
    prctl(PR_SET_NAME, "native-build"); // and so does `killall -9 mpa`
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent) _exit(1);
    enum { OUTCOME_FILE = STDERR_FILENO + 1 };
    dup2(build->outcome, OUTCOME_FILE);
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
    Compilers compilers = {.order = order, .finished = build->finished};
    buffer_puts(&compilers.identity, host_cache_key(source.bytes, source.size).digits);
    for (const char *const *option = order.options; *option; option++) buffer_puts(&compilers.identity, *option);
    host_describe_build(&compilers.identity);
    bool built = compile(&source, &compilers, &outcome);
    buffer_byte(&outcome, built ? OUTCOME_LIBRARY : OUTCOME_PROBLEM);
    if (host_write_all(OUTCOME_FILE, outcome.bytes, outcome.size) != outcome.size) _exit(ftruncate(OUTCOME_FILE, 0));
    _exit(0);
}

static void let_go(HostBuild *build) {
    host_shared_free((void *)build->finished, sizeof *build->finished);
    *build = (HostBuild){0};
}

bool host_build_start(HostBuild *build, BuildOrder order, Buffer *problem) {
    *build = (HostBuild){.finished = host_shared_new(sizeof *build->finished), .parts = order.parts};
    build->outcome = host_capture_new();
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    pid_t parent = getpid();
    build->worker = build->outcome < 0 ? -1 : fork();
    if (build->worker == 0) work(parent, build, order);
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (build->worker > 0) return true;
    buffer_printf(problem, "cannot start the C compiler: %s", strerror(errno));
    host_close(build->outcome);
    let_go(build);
    return false;
}

bool host_build_is_done(const HostBuild *build) {
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)build->worker, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0;
}

static void describe_progress(const void *context, Buffer *line) {
    const HostBuild *build = context;
    uint32_t finished = *build->finished;
    buffer_puts(line, "mpa: compiling to native code");
    if (build->parts > 1)
        buffer_printf(line, ", %u of %u parts", (uint32_t)least(finished, build->parts), build->parts);
}

bool host_build_finish(HostBuild *build, Buffer *library, Buffer *problem) {
    progress_watch(build->worker, describe_progress, build);
    host_await(build->worker);
    Buffer outcome = {0};
    bool is_whole = host_capture_take(build->outcome, &outcome) && outcome.size;
    bool built = is_whole && outcome.bytes[outcome.size - 1] == OUTCOME_LIBRARY;
    if (is_whole)
        buffer_append(built ? library : problem, outcome.bytes, outcome.size - 1);
    else
        buffer_puts(problem, "the build of native code was cut short");
    buffer_free(&outcome);
    let_go(build);
    return built;
}

void host_build_cancel(HostBuild *build) {
    if (!build->worker) return;
    kill(build->worker, SIGTERM);
    host_await(build->worker);
    close(build->outcome);
    let_go(build);
}

// Starting processes, and collecting what they leave.
#include "host/process.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/file.h"
#include "host/sandbox.h"

int host_await(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return status;
}

static int spawn(const Launch *launch, pid_t *child) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int standard = 0; standard < 3; standard++)
        if (launch->standard[standard] < 0)
            posix_spawn_file_actions_addopen(&files, standard, "/dev/null", O_RDWR, 0);
        else
            posix_spawn_file_actions_adddup2(&files, launch->standard[standard], standard);
    if (*launch->folder) posix_spawn_file_actions_addchdir_np(&files, launch->folder);
    sigset_t none, ignored;
    sigemptyset(&none);
    sigemptyset(&ignored);
    sigaddset(&ignored, SIGPIPE);
    sigaddset(&ignored, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    int cause = posix_spawn(child, launch->path, &files, &attributes, (char *const *)launch->arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return cause;
}

bool host_run_program(const Launch *launch, Ending *ending) {
    pid_t child;
    errno = spawn(launch, &child);
    if (errno) return false;
    // As under DOS, Ctrl-C ends only the child.
    struct sigaction before;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = SIG_IGN}, &before);
    int status = host_await(child);
    sigaction(SIGINT, &before, NULL);
    *ending = WIFSIGNALED(status) ? (Ending){128 + WTERMSIG(status), WTERMSIG(status) == SIGINT}
                                  : (Ending){WEXITSTATUS(status), false};
    return true;
}

bool host_is_own_kind(const char *path) {
    char start[4] = "";
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    return descriptor >= 0 && host_close_after(descriptor, read(descriptor, start, sizeof start) > 0) &&
           (memcmp(start, "\177ELF", 4) == 0 || memcmp(start, "#!", 2) == 0);
}

uint32_t host_processor_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (uint32_t)CPU_COUNT(&allowed) : 1;
}

int host_capture_new(void) {
    return memfd_create("mpa-capture", MFD_CLOEXEC);
}

bool host_capture_take(int capture, Buffer *contents) {
    size_t size = contents->size;
    bool is_read = lseek(capture, 0, SEEK_SET) == 0 && host_read_descriptor(capture, SIZE_MAX, contents);
    if (!is_read) contents->size = size;
    return host_close_after(capture, is_read);
}

bool host_redirect(const char *input_path, int output, int error) {
    int input = open(input_path, O_RDONLY | O_CLOEXEC);
    return input >= 0 && dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
           dup2(error, STDERR_FILENO) >= 0;
}

// Comes before each result in a worker's capture.
typedef struct {
    uint64_t number, size;
} ResultHeader;

static _Noreturn void take_jobs(Job job, void *context, uint32_t count, atomic_uint *next, int capture) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    sigset_t fatal, before;
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGINT);
    sigaddset(&fatal, SIGTERM);
    sigaddset(&fatal, SIGHUP);
    for (uint32_t number; (number = atomic_fetch_add(next, 1)) < count;) {
        Buffer result = {0};
        sigprocmask(SIG_BLOCK, &fatal, &before);
        job(context, number, &result);
        sigprocmask(SIG_SETMASK, &before, NULL);
        ResultHeader header = {number, result.size};
        if (host_write_all(capture, &header, sizeof header) != sizeof header ||
            host_write_all(capture, result.bytes, result.size) != result.size)
            _exit(1);
        buffer_free(&result);
    }
    _exit(0);
}

// Returns how many results there were.
static uint32_t collect(int capture, Buffer *results) {
    Buffer all = {0};
    host_capture_take(capture, &all);
    uint32_t count = 0;
    ResultHeader header;
    for (size_t at = 0; at + sizeof header <= all.size; at += header.size, count++) {
        memcpy(&header, all.bytes + at, sizeof header);
        at += sizeof header;
        if (header.size > all.size - at) break;
        buffer_append(&results[header.number], all.bytes + at, header.size);
    }
    buffer_free(&all);
    return count;
}

bool host_run_jobs(uint32_t workers, Job job, void *context, uint32_t count, Buffer *results) {
    typedef struct {
        pid_t process;
        int capture;
    } Worker;
    ARRAY(Worker) started = {0};
    atomic_uint *next = host_shared_new(sizeof *next);
    while (started.count < workers && started.count < count) {
        Worker worker = {.capture = host_capture_new()};
        worker.process = worker.capture < 0 ? -1 : fork();
        if (worker.process == 0) take_jobs(job, context, count, next, worker.capture);
        if (worker.process < 0) break;
        ARRAY_PUSH(started, worker);
    }
    uint32_t done = 0;
    ARRAY_EACH (worker, started) {
        host_await(worker->process);
        done += collect(worker->capture, results);
    }
    ARRAY_FREE(started);
    host_shared_free(next, sizeof *next);
    return done == count;
}

void host_survive_failed_writes(void) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

char *host_own_path(void) {
    return realpath(OWN_EXECUTABLE, NULL);
}

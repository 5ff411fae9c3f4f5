// Starting processes, and collecting what they leave.
#include "host/process.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/file.h"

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

void host_survive_failed_writes(void) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

char *host_own_path(void) {
    return realpath(OWN_EXECUTABLE, NULL);
}

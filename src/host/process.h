// Other processes: running a program, and capturing what it writes.
#ifndef MPA_HOST_PROCESS_H
#define MPA_HOST_PROCESS_H

#include <stdbool.h>

#include "base/buffer.h"

#define OWN_EXECUTABLE "/proc/self/exe"
// Where that leads, or NULL. The caller frees it.
char *host_own_path(void);

typedef struct {
    const char *path, *folder;
    const char *const *arguments; // from its own name on; ends with NULL
    int standard[3];              // the descriptors that become its standard ones; -1 for /dev/null
} Launch;

typedef struct {
    int status; // as a shell gives it
    bool was_interrupted;
} Ending;

// Returns false, with the cause in errno, if the program cannot be started.
bool host_run_program(const Launch *launch, Ending *ending);

// Waits for a child to end, and returns the status that waitpid gives.
int host_await(int child);

// A closed pipe or a file size limit then fails the write, which can be reported.
void host_survive_failed_writes(void);

// Whether a file begins as the host's executables and scripts do.
bool host_is_own_kind(const char *path);

// A file in memory, for what a child writes. Taking its contents closes it, and appends all of them or none.
int host_capture_new(void);
bool host_capture_take(int capture, Buffer *contents);
// Makes a file and two captures this process's standard streams.
bool host_redirect(const char *input_path, int output, int error);

#endif

// Where the files that are installed with mpa lie.
#include "host/execution_folder.h"

#include <libgen.h>
#include <stdlib.h>

#include "host/process.h"

bool host_execution_folder(Buffer *path) {
    const char *chosen = getenv("MPA_EXECDIR");
    if (chosen && *chosen) {
        buffer_puts(path, chosen);
        return true;
    }
    char *executable = host_own_path();
    if (!executable) return false;
    buffer_puts(path, dirname(executable));
    free(executable);
    return true;
}

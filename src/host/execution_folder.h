// Where the files that are installed with mpa lie.
#ifndef MPA_HOST_EXECUTION_FOLDER_H
#define MPA_HOST_EXECUTION_FOLDER_H

#include <stdbool.h>

#include "base/buffer.h"

// Appends $MPA_EXECDIR, or else the folder that holds the executable.
bool host_execution_folder(Buffer *path);

#endif

// Changes to folders and their entries.
#include "host/folder.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool host_erase(const char *path) {
    return unlink(path) == 0;
}

bool host_rename(const char *old_path, const char *new_path) {
    return rename(old_path, new_path) == 0;
}

bool host_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool host_remove_folder(const char *path) {
    return rmdir(path) == 0;
}

char *host_true_folder(const char *path) {
    struct stat status;
    if (!*path) path = ".";
    if (stat(path, &status) != 0) return NULL;
    errno = ENOTDIR;
    return S_ISDIR(status.st_mode) ? realpath(path, NULL) : NULL;
}

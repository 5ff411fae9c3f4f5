// Changes to folders and their entries, by host path. Failures leave their cause in errno.
#ifndef MPA_HOST_FOLDER_H
#define MPA_HOST_FOLDER_H

#include <stdbool.h>

bool host_erase(const char *path);
bool host_rename(const char *old_path, const char *new_path);
bool host_make_folder(const char *path);
bool host_remove_folder(const char *path);

// The absolute path of a folder, with no links or dots in it, or NULL. The caller frees it. "" is the current folder.
char *host_true_folder(const char *path);

#endif

// Whole trees of folders, for temporary work. Failures leave their cause in errno.
#ifndef MPA_HOST_TREE_H
#define MPA_HOST_TREE_H

#include <stdbool.h>

#include "base/buffer.h"

// Makes a private folder under TMPDIR. `path` starts empty, and names the attempt even if it fails.
bool host_make_temporary_folder(Buffer *path);
void host_remove_tree(const char *path);
// Copies the files and folders in `source` into the folder `target`.
bool host_copy_tree(const char *source, const char *target);

#endif

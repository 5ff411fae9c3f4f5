// Whole files and their names, for the compiler and the commands. Failures leave their cause in errno.
#ifndef MPA_HOST_FILE_H
#define MPA_HOST_FILE_H

#include <stdbool.h>

#include "base/buffer.h"

// Appends the file to `contents`. A file of more than `limit` bytes fails with EFBIG.
bool host_read_file(const char *path, size_t limit, Buffer *contents);

// Returns how many bytes were written to an open descriptor, which is less than `size` only on a failure.
size_t host_write_all(int descriptor, const void *bytes, size_t size);

// Writes the whole file or leaves the old one as it was, even if the process is killed.
bool host_replace_file(const char *path, const void *bytes, size_t size, bool executable);

// Appends to `found` the host's name for a DOS-style path: `\` separates too, and each part matches exactly, then in
// any letter case, then cut to 8.3. A relative path starts at `folder`, which may be "". If only the last part is
// missing it is appended as typed, so that the file can be created.
typedef enum { PATH_FOUND, PATH_NO_FILE, PATH_NO_FOLDER } PathMatch;
PathMatch host_find_path(const char *folder, const char *path, Buffer *found);

#endif

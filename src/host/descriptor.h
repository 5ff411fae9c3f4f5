// What every kind of open descriptor needs. Failures leave their cause in errno.
#ifndef MPA_HOST_DESCRIPTOR_H
#define MPA_HOST_DESCRIPTOR_H

#include <stdbool.h>
#include <stddef.h>

// Whether a read would return at once, or does within so many milliseconds.
bool host_is_readable(int descriptor, int milliseconds);
// Returns how many bytes were written to an open descriptor, which is less than `size` only on a failure.
size_t host_write_all(int descriptor, const void *bytes, size_t size);

// A path by which this process can open the descriptor's file again, even if that has no name.
enum { DESCRIPTOR_PATH_SIZE = 32 };
void host_descriptor_path(int descriptor, char path[DESCRIPTOR_PATH_SIZE]);

void host_close(int descriptor); // which may be -1
// Closes a descriptor on the way out, keeping the cause of an earlier failure.
bool host_close_after(int descriptor, bool succeeded);

#endif

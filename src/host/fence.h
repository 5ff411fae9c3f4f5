// Keeping paths inside some folders. The kernel resolves them, so neither `..` nor a link leads out.
#ifndef MPA_HOST_FENCE_H
#define MPA_HOST_FENCE_H

#include <errno.h>
#include <stdbool.h>

#include "base/alloc.h"
#include "host/descriptor.h"

// Wherever a fence is asked for, NULL means none.
typedef struct {
    ARRAY(char *) folders; // as a path must begin; "" is the current folder
} Fence;

enum { FENCE_REFUSAL = ECANCELED }; // errno, for a path that leads out

void fence_add(Fence *fence, const char *folder);
void fence_free(Fence *fence);

// What follows `folder` in a path, or NULL if it begins otherwise. It goes by the spelling alone.
const char *path_within(const char *folder, const char *path);

// As open(2), with O_CLOEXEC. "" is the current folder.
int fence_open(const Fence *fence, const char *path, int flags);
// Opens the folder that holds a path's last part, and points *name at that part.
int fence_open_parent(const Fence *fence, const char *path, const char **name);

// errno in words.
const char *host_cause(void);

#endif

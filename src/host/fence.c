// Opening paths beneath a folder, with openat2.
#include "host/fence.h"

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { NEW_FILE_MODE = 0666, RESOLVE_ATTEMPTS = 16 };

void fence_add(Fence *fence, const char *folder) {
    char *as_given = alloc_string(folder);
    for (size_t length = strlen(folder); length > 1 && folder[length - 1] == '/';) as_given[--length] = 0;
    ARRAY_PUSH(fence->folders, as_given);
    char *true_path = realpath(*folder ? folder : ".", NULL);
    if (true_path) ARRAY_PUSH(fence->folders, true_path);
}

void fence_free(Fence *fence) {
    ARRAY_EACH (folder, fence->folders) free(*folder);
    ARRAY_FREE(fence->folders);
}

const char *path_within(const char *folder, const char *path) {
    size_t length = strlen(folder);
    if (length == 0) return path;
    // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): it supposes that the line above returned NULL
    if (strncmp(path, folder, length) != 0 || (path[length] && path[length] != '/' && folder[length - 1] != '/'))
        return NULL;
    return path + length + strspn(path + length, "/");
}

static int open_beneath(const char *folder, const char *path, int flags) {
    int root = *folder ? open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC) : AT_FDCWD;
    if (root == -1) return -1;
    struct open_how how = {(unsigned)flags, flags & O_CREAT ? NEW_FILE_MODE : 0,
                           RESOLVE_BENEATH | RESOLVE_NO_MAGICLINKS};
    // The kernel gives up on a `..` while anything is being renamed anywhere.
    int descriptor, attempts = 0;
    do descriptor = (int)syscall(SYS_openat2, root, *path ? path : ".", &how, sizeof how);
    while (descriptor < 0 && errno == EAGAIN && ++attempts < RESOLVE_ATTEMPTS);
    if (root != AT_FDCWD) host_close_after(root, descriptor >= 0);
    return descriptor;
}

int fence_open(const Fence *fence, const char *path, int flags) {
    if (!fence) return open(*path ? path : ".", flags | O_CLOEXEC, NEW_FILE_MODE);
    for (uint32_t i = 0; i < fence->folders.count; i++) {
        const char *folder = fence->folders.items[i], *rest = path_within(folder, path);
        if (!rest) continue;
        int descriptor = open_beneath(folder, rest, flags | O_CLOEXEC);
        if (descriptor >= 0 || errno != EXDEV) return descriptor;
    }
    errno = FENCE_REFUSAL;
    return -1;
}

int fence_open_parent(const Fence *fence, const char *path, const char **name) {
    const char *slash = strrchr(path, '/');
    *name = slash ? slash + 1 : path;
    char *folder = alloc_string(path);
    folder[slash ? slash + 1 - path : 0] = 0;
    int descriptor = fence_open(fence, folder, O_PATH | O_DIRECTORY);
    free(folder);
    return descriptor;
}

const char *host_cause(void) {
    return errno == FENCE_REFUSAL ? "it is outside the sandbox" : strerror(errno);
}

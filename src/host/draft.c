// Replacing a file in one step. Where the file system allows it a draft has no name, so a kill leaves nothing behind.
#include "host/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "host/file.h"
#include "host/surroundings.h"

// Renaming over /dev/null would replace the device, and renaming over /dev/stdout, the link.
static bool must_stay(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return false;
    const char *const streams[] = {"/dev/std", "/dev/fd/", "/proc/"};
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        if (strncmp(path, streams[i], strlen(streams[i])) == 0) return true;
    return !S_ISREG(status.st_mode);
}

void draft_discard(Draft *draft) {
    int cause = errno;
    if (draft->temporary.size) unlink(buffer_text(&draft->temporary));
    host_close(draft->descriptor);
    buffer_free(&draft->temporary);
    errno = cause;
}

bool draft_write(Draft *draft, const char *path, const void *bytes, size_t size, bool executable) {
    *draft = (Draft){.path = path, .descriptor = -1};
    if (must_stay(path)) return host_write_file(path, bytes, size);

    mode_t mode = executable ? 0777 : 0666;
    buffer_printf(&draft->temporary, "%.*s.", (int)(basename(path) - path), path);
    // Only /proc can give it a name afterwards.
    if (stat("/proc/self/fd", &(struct stat){0}) == 0)
        draft->descriptor = open(buffer_text(&draft->temporary), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    buffer_printf(&draft->temporary, "mpa-%ld-%llx.tmp", (long)getpid(), (unsigned long long)host_steady_nanoseconds());
    int file = draft->descriptor;
    if (file < 0) file = open(buffer_text(&draft->temporary), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
    bool is_written = file >= 0 && host_write_all(file, bytes, size) == size;
    if (file != draft->descriptor) is_written = host_close_after(file, is_written);
    if (!is_written) draft_discard(draft);
    return is_written;
}

static bool give_name(const Draft *draft, const char *name) {
    char unnamed[DESCRIPTOR_PATH_SIZE];
    host_descriptor_path(draft->descriptor, unnamed);
    return linkat(AT_FDCWD, unnamed, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

bool draft_publish(Draft *draft) {
    if (!draft->temporary.size) return true;
    const char *temporary = buffer_text(&draft->temporary);
    bool has_name = draft->descriptor < 0;
    bool is_placed = (!has_name && give_name(draft, draft->path)) ||
                     ((has_name || give_name(draft, temporary)) && rename(temporary, draft->path) == 0);
    if (is_placed) draft->temporary.size = 0;
    draft_discard(draft);
    return is_placed;
}

bool host_replace_file(const char *path, const void *bytes, size_t size, bool executable) {
    Draft draft;
    return draft_write(&draft, path, bytes, size, executable) && draft_publish(&draft);
}

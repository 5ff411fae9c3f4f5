// Whole files, and the host's name for a DOS-style path.
#include "host/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

// Closes a descriptor on the way out, keeping the cause of an earlier failure.
static bool close_after(int descriptor, bool succeeded) {
    int cause = errno;
    bool closed = close(descriptor) == 0;
    if (!succeeded) errno = cause;
    return succeeded && closed;
}

static bool read_to_end(int descriptor, size_t limit, Buffer *contents) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) return false;
    size_t start = contents->size;
    for (size_t known = (size_t)status.st_size; known <= limit; known = contents->size - start) {
        size_t wanted = contents->size == start ? known + 4096 : 4096;
        ssize_t got = read(descriptor, buffer_reserve(contents, wanted), wanted);
        if (got == 0) return true;
        if (got < 0 && errno != EINTR) return false;
        if (got > 0) contents->size += (size_t)got;
    }
    errno = EFBIG;
    return false;
}

bool host_read_file(const char *path, size_t limit, Buffer *contents) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    return descriptor >= 0 && close_after(descriptor, read_to_end(descriptor, limit, contents));
}

size_t host_write_all(int descriptor, const void *bytes, size_t size) {
    size_t done = 0;
    while (done < size) {
        ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
        if (written > 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            break;
    }
    return done;
}

static bool write_file(const char *path, int flags, mode_t mode, const void *bytes, size_t size) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC | flags, mode);
    return descriptor >= 0 && close_after(descriptor, host_write_all(descriptor, bytes, size) == size);
}

bool host_replace_file(const char *path, const void *bytes, size_t size, bool executable) {
    struct stat status;
    // Renaming over a device such as /dev/null would replace the device.
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) return write_file(path, 0, 0, bytes, size);

    Buffer name = {0};
    buffer_printf(&name, "%s.%ld.tmp", path, (long)getpid());
    const char *temporary = buffer_text(&name);
    bool replaced = write_file(temporary, O_CREAT | O_TRUNC | O_NOFOLLOW, executable ? 0777 : 0666, bytes, size) &&
                    rename(temporary, path) == 0;
    int cause = errno;
    if (!replaced) unlink(temporary);
    buffer_free(&name);
    errno = cause;
    return replaced;
}

// DOS keeps eight characters of a name and three of its extension, and drops a dot that nothing follows.
static void cut_to_8_3(const char *name, char cut[13]) {
    size_t stem = strcspn(name, ".");
    const char *extension = name[stem] && name[stem + 1] ? name + stem : "";
    (void)snprintf(cut, 13, "%.*s%.4s", (int)(stem < 8 ? stem : 8), name, extension);
}

// Finds `name` in another letter case, or else cut to 8.3. Of equal matches the least wins, so that the choice does
// not depend on the order of the folder.
static bool find_similar(const char *folder, const char *name, char match[NAME_MAX + 1]) {
    DIR *entries = opendir(*folder ? folder : ".");
    if (!entries) return false;
    char cut[13];
    cut_to_8_3(name, cut);
    int best = 0;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        int rank = strcasecmp(entry->d_name, name) == 0 ? 2 : strcasecmp(entry->d_name, cut) == 0;
        if (rank == 0 || rank < best || (rank == best && strcmp(entry->d_name, match) > 0)) continue;
        best = rank;
        memcpy(match, entry->d_name, strlen(entry->d_name) + 1);
    }
    closedir(entries);
    return best > 0;
}

// Adds one part to the path that begins at `start` in `found`: the host's spelling if it exists, else as typed.
static bool append_part(Buffer *found, size_t start, const char *part, size_t length) {
    if (found->size > start && found->bytes[found->size - 1] != '/') buffer_byte(found, '/');
    size_t folder_end = found->size;
    buffer_append(found, part, length);
    const char *path = buffer_text(found) + start;
    if (access(path, F_OK) == 0) return true;

    char match[NAME_MAX + 1];
    char *folder = strndup(path, folder_end - start);
    bool exists = folder && find_similar(folder, path + (folder_end - start), match);
    free(folder);
    if (exists) {
        found->size = folder_end;
        buffer_puts(found, match);
    }
    return exists;
}

PathMatch host_find_path(const char *folder, const char *path, Buffer *found) {
    size_t start = found->size;
    buffer_puts(found, *path == '/' ? "/" : folder);
    PathMatch match = PATH_FOUND;
    for (path += strspn(path, "/\\"); *path; path += strspn(path, "/\\")) {
        size_t length = strcspn(path, "/\\");
        bool exists = append_part(found, start, path, length);
        if (match != PATH_FOUND)
            match = PATH_NO_FOLDER;
        else if (!exists)
            match = PATH_NO_FILE;
        path += length;
    }
    if (match != PATH_FOUND) errno = ENOENT;
    return match;
}

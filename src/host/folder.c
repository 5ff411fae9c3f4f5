// Looking at folders and their entries, and changing them.
#include "host/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

enum { ANY_WRITE = S_IWUSR | S_IWGRP | S_IWOTH, ANY_EXECUTE = S_IXUSR | S_IXGRP | S_IXOTH };

static const char attribute_name[] = "user.DOSATTRIB";

bool host_examine_descriptor(int descriptor, bool with_time, FileFacts *facts) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) return false;
    struct tm local;
    *facts = (FileFacts){.is_folder = S_ISDIR(status.st_mode),
                         .is_regular = S_ISREG(status.st_mode),
                         .is_pipe = S_ISFIFO(status.st_mode),
                         .is_read_only = !(status.st_mode & ANY_WRITE),
                         .is_executable = status.st_mode & ANY_EXECUTE,
                         .device = status.st_dev,
                         .inode = status.st_ino,
                         .links = status.st_nlink,
                         .size = status.st_size};
    if (with_time && localtime_r(&status.st_mtime, &local)) facts->changed = status.st_mtime + local.tm_gmtoff;
    return true;
}

static bool examine(const Fence *fence, const char *path, bool with_time, FileFacts *facts) {
    int descriptor = fence_open(fence, path, O_PATH);
    return descriptor >= 0 && host_close_after(descriptor, host_examine_descriptor(descriptor, with_time, facts));
}

bool host_examine(const Fence *fence, const char *path, FileFacts *facts) {
    return examine(fence, path, false, facts);
}

bool host_examine_with_time(const Fence *fence, const char *path, FileFacts *facts) {
    return examine(fence, path, true, facts);
}

bool host_set_changed(int descriptor, int64_t changed) {
    struct tm local;
    gmtime_r(&(time_t){changed}, &local);
    local.tm_isdst = -1;
    return futimens(descriptor, (struct timespec[]){{.tv_nsec = UTIME_OMIT}, {.tv_sec = mktime(&local)}}) == 0;
}

// Merely opening a device can have effects, so only files and folders are.
static int open_entry(const Fence *fence, const char *path) {
    FileFacts facts = {0};
    if (!host_examine(fence, path, &facts)) return -1;
    errno = EPERM;
    return facts.is_regular || facts.is_folder ? fence_open(fence, path, O_RDONLY) : -1;
}

bool host_set_read_only(const Fence *fence, const char *path, bool is_read_only) {
    int descriptor = open_entry(fence, path);
    if (descriptor < 0) return false;
    struct stat status;
    bool changed = fstat(descriptor, &status) == 0 &&
                   fchmod(descriptor, is_read_only ? status.st_mode & ~ANY_WRITE : status.st_mode | S_IWUSR) == 0;
    return host_close_after(descriptor, changed);
}

int host_dos_attributes(const Fence *fence, const char *path) {
    int descriptor = open_entry(fence, path);
    if (descriptor < 0) return -1;
    char text[64] = "";
    bool found = fgetxattr(descriptor, attribute_name, text, sizeof text - 1) > 0 && *text;
    close(descriptor);
    return found ? (uint8_t)strtoul(text, NULL, 16) : -1;
}

bool host_set_dos_attributes(const Fence *fence, const char *path, int attributes) {
    int descriptor = open_entry(fence, path);
    if (descriptor < 0) return false;
    char text[16];
    size_t length = (size_t)snprintf(text, sizeof text, "0x%x", (unsigned)attributes);
    return host_close_after(descriptor, fsetxattr(descriptor, attribute_name, text, length, 0) == 0);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool host_list_folder(const Fence *fence, const char *path, FolderList *list) {
    int descriptor = fence_open(fence, path, O_RDONLY | O_DIRECTORY);
    if (descriptor < 0) return false;
    DIR *entries = fdopendir(descriptor);
    if (!entries) return host_close_after(descriptor, false);
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            ARRAY_PUSH(list->names, arena_string(&list->text, entry->d_name, strlen(entry->d_name)));
    closedir(entries);
    if (list->names.count) qsort(list->names.items, list->names.count, sizeof(char *), compare_names);
    return true;
}

void folder_list_free(FolderList *list) {
    ARRAY_FREE(list->names);
    arena_free(&list->text);
}

static bool unlink_entry(const Fence *fence, const char *path, int flags) {
    const char *name;
    int parent = fence_open_parent(fence, path, &name);
    return parent >= 0 && host_close_after(parent, unlinkat(parent, name, flags) == 0);
}

bool host_erase(const Fence *fence, const char *path) {
    return unlink_entry(fence, path, 0);
}

bool host_remove_folder(const Fence *fence, const char *path) {
    return unlink_entry(fence, path, AT_REMOVEDIR);
}

bool host_rename(const Fence *fence, const char *old_path, const char *new_path) {
    const char *old_name, *new_name;
    int old_parent = fence_open_parent(fence, old_path, &old_name);
    if (old_parent < 0) return false;
    int new_parent = fence_open_parent(fence, new_path, &new_name);
    bool renamed =
        new_parent >= 0 && host_close_after(new_parent, renameat(old_parent, old_name, new_parent, new_name) == 0);
    return host_close_after(old_parent, renamed);
}

bool host_make_folder(const Fence *fence, const char *path) {
    const char *name;
    int parent = fence_open_parent(fence, path, &name);
    return parent >= 0 && host_close_after(parent, mkdirat(parent, name, 0777) == 0);
}

char *host_true_folder(const char *path) {
    FileFacts facts = {0};
    if (!host_examine(NULL, path, &facts)) return NULL;
    errno = ENOTDIR;
    return facts.is_folder ? realpath(*path ? path : ".", NULL) : NULL;
}

char *host_true_path(const char *path) {
    char *whole = realpath(path, NULL);
    const char *slash = strrchr(path, '/');
    if (whole || !slash || strlen(path) >= PATH_MAX) return whole ? whole : alloc_string(path);
    char *folder = alloc_present(strndup(path, (size_t)(slash - path))), *true_folder = host_true_path(folder);
    Buffer joined = {0};
    buffer_printf(&joined, "%s%s", true_folder, slash);
    free(folder);
    free(true_folder);
    return (char *)buffer_text(&joined);
}

bool host_enter_folder(const char *path) {
    return chdir(path) == 0;
}

bool host_disk_space(const char *path, int64_t *available, int64_t *total) {
    struct statvfs status;
    if (statvfs(*path ? path : ".", &status) != 0) return false;
    *available = (int64_t)(status.f_bavail * status.f_frsize);
    *total = (int64_t)(status.f_blocks * status.f_frsize);
    return true;
}

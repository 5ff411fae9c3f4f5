// Making, copying and removing trees of folders.
#include "host/tree.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include "host/file.h"
#include "host/folder.h"
#include "host/scratch.h"

bool host_make_temporary_folder(Buffer *path) {
    buffer_printf(path, "%s/mpa-XXXXXX", host_scratch_folder());
    return mkdtemp((char *)buffer_text(path));
}

// Removes what it can of a folder's entries. Returns a folder in it that is not empty, opened, or -1.
static int remove_entries(int folder) {
    DIR *entries = fdopendir(openat(folder, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    int full = -1;
    for (const struct dirent *entry; entries && full < 0 && (entry = readdir(entries));) {
        const char *name = entry->d_name;
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || unlinkat(folder, name, 0) == 0) continue;
        if (unlinkat(folder, name, AT_REMOVEDIR) != 0 && errno == ENOTEMPTY)
            full = openat(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    }
    if (entries) closedir(entries);
    return full;
}

// By renaming, a program can nest folders more deeply than any path can say, so this walks with one descriptor.
void host_remove_tree(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    FileFacts emptied = {0}, here;
    for (uint32_t depth = 0; folder >= 0;) {
        // Being back in a folder that was just emptied means that something in it cannot be removed.
        bool is_stuck = !host_examine_descriptor(folder, false, &here) || here.inode == emptied.inode;
        int next = is_stuck ? -1 : remove_entries(folder);
        if (next >= 0) {
            depth++;
        } else if (depth && !is_stuck) {
            depth--;
            emptied = here;
            next = openat(folder, "..", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        }
        close(folder);
        folder = next;
    }
    rmdir(path);
}

static bool copy_entry(const char *source, const char *target) {
    FileFacts facts = {0};
    if (!host_examine(NULL, source, &facts)) return false;
    if (facts.is_folder) return host_make_folder(NULL, target) && host_copy_tree(source, target);
    return host_copy_file(source, target);
}

bool host_copy_tree(const char *source, const char *target) {
    FolderList list = {0};
    Buffer from = {0}, to = {0};
    bool copied = host_list_folder(NULL, source, &list);
    for (uint32_t i = 0; copied && i < list.names.count; i++) {
        from.size = to.size = 0;
        buffer_printf(&from, "%s/%s", source, list.names.items[i]);
        buffer_printf(&to, "%s/%s", target, list.names.items[i]);
        copied = copy_entry(buffer_text(&from), buffer_text(&to));
    }
    buffer_free(&from);
    buffer_free(&to);
    folder_list_free(&list);
    return copied;
}

// Folders and their entries, by host path. "" is the current folder. Failures leave their cause in errno.
#ifndef MPA_HOST_FOLDER_H
#define MPA_HOST_FOLDER_H

#include "base/buffer.h"
#include "host/fence.h"

typedef struct {
    bool is_folder, is_regular, is_pipe, is_read_only, is_executable;
    uint64_t device, inode, links;
    int64_t size;
    int64_t changed; // seconds since the start of 1970 on the local clock
} FileFacts;

// Links are followed. `changed` is left out, since the time zone takes long to load.
bool host_examine(const Fence *fence, const char *path, FileFacts *facts);
bool host_examine_with_time(const Fence *fence, const char *path, FileFacts *facts);
bool host_examine_descriptor(int descriptor, bool with_time, FileFacts *facts);
bool host_set_changed(int descriptor, int64_t changed);
bool host_set_read_only(const Fence *fence, const char *path, bool is_read_only);

// DOS's attribute byte, in the extended attribute where DOSEMU and Wine keep it. Negative if there is none.
int host_dos_attributes(const Fence *fence, const char *path);
bool host_set_dos_attributes(const Fence *fence, const char *path, int attributes);

// The names in a folder, without . and .., in the order of strcmp.
typedef struct {
    Arena text;
    ARRAY(const char *) names;
} FolderList;
bool host_list_folder(const Fence *fence, const char *path, FolderList *list); // `list` starts zeroed
void folder_list_free(FolderList *list);

bool host_erase(const Fence *fence, const char *path);
bool host_rename(const Fence *fence, const char *old_path, const char *new_path);
bool host_make_folder(const Fence *fence, const char *path);
bool host_remove_folder(const Fence *fence, const char *path);

// The absolute path of a folder, with no links or dots in it, or NULL. The caller frees it.
char *host_true_folder(const char *path);
// The same for any path, as far as it exists.
char *host_true_path(const char *path);
bool host_enter_folder(const char *path);
bool host_disk_space(const char *path, int64_t *available, int64_t *total);

#endif

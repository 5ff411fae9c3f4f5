// The host's name for a DOS-style path.
#ifndef MPA_HOST_PATH_H
#define MPA_HOST_PATH_H

#include "base/alloc.h"
#include "base/buffer.h"
#include "host/folder.h"

enum { SHORT_NAME_SIZE = 13 }; // 8.3 and a NUL

// The folders that have been listed, for a caller that looks up many names and changes no folder meanwhile.
typedef struct {
    const Fence *fence;
    char *path;
    FolderList list; // in the order of strcasecmp
} KnownFolder;
typedef ARRAY(KnownFolder) KnownFolders;
void known_folders_free(KnownFolders *known);

typedef struct {
    const Fence *fence;
    KnownFolders *known;    // may be NULL
    bool spares_long_names; // the last part is to be replaced or removed, so it must not stand for a longer name
    // Asked about a part with a ~ that matches nothing. Returns the name that it stands for, or NULL. May be NULL.
    const char *(*find_alias)(void *context, const char *folder, const char *part);
    void *context;
} PathRules;

typedef enum { PATH_FOUND, PATH_NO_FILE, PATH_NO_FOLDER, PATH_FENCED_OFF } PathMatch;

// Appends the host's name to `found`. `\` separates too, and each part matches exactly, then in any letter case, then
// cut to 8.3. A relative path starts at `folder`, which may be "". If only the last part is missing it is appended as
// typed, so that the file can be created.
PathMatch host_find_path(const PathRules *rules, const char *folder, const char *path, Buffer *found);

// DOS keeps eight characters of a name and three of its extension, and drops a dot that nothing follows.
void path_cut_to_8_3(const char *name, char cut[SHORT_NAME_SIZE]);
// Adds a part to a host path, which may be empty.
void path_append(Buffer *path, const char *part);
const char *path_in(Arena *arena, const char *folder, const char *name);

#endif

// Searching the workspace's folders for sources.
#include "compiler/lex/names.h"
#include "host/file.h"
#include "host/folder.h"
#include "host/path.h"
#include "lsp/workspace.h"

enum { MAX_LISTED_ENTRIES = 100000, MAX_FOLDER_DEPTH = 12 };

typedef struct {
    Workspace *workspace;
    FileList found;
    json_t *seen; // the true paths of files and folders
    uint32_t entries;
} Listing;

static bool is_first_sight(Listing *listing, const char *true_path) {
    return !json_object_get(listing->seen, true_path) &&
           json_object_set_new_nocheck(listing->seen, true_path, json_true()) == 0;
}

static void list_file(Listing *listing, File *file) {
    if (is_first_sight(listing, file->true_path) && file_load(file)) ARRAY_PUSH(listing->found, file);
}

static bool is_source(const char *name) {
    const char *extension = strrchr(name, '.');
    return extension && is_among_words(".pas .inc .pm", extension, strlen(extension));
}

// It goes `depth` levels down. At 0 it does not count as a visit, so a deeper one may follow.
static void list_folder(Listing *listing, const char *folder, uint32_t depth) {
    FolderList list = {0};
    char *true_folder = host_true_folder(folder);
    if (true_folder && (!depth || is_first_sight(listing, true_folder))) host_list_folder(NULL, folder, &list);
    ARRAY_EACH (name, list.names) {
        if (**name == '.' || ++listing->entries > MAX_LISTED_ENTRIES) continue;
        const char *path = path_in(&list.text, folder, *name);
        if (is_source(*name))
            list_file(listing, workspace_file(listing->workspace, path));
        else if (depth > 1 && strcmp(*name, "node_modules") != 0)
            list_folder(listing, path, depth - 1);
    }
    free(true_folder);
    folder_list_free(&list);
}

FileList workspace_sources(Workspace *workspace, const File *near, bool *is_complete) {
    Listing listing = {workspace, .seen = json_object()};
    ARRAY_EACH (file, workspace->files)
        if ((*file)->is_open) list_file(&listing, *file);
    if (near && *near->path == '/') {
        char *folder = alloc_string(near->path);
        strrchr(folder, '/')[1] = '\0';
        list_folder(&listing, folder, 0);
        free(folder);
    }
    ARRAY_EACH (folder, workspace->options.unit_folders) list_folder(&listing, *folder, 0);
    ARRAY_EACH (folder, workspace->folders) list_folder(&listing, *folder, MAX_FOLDER_DEPTH);
    if (is_complete) *is_complete = listing.entries <= MAX_LISTED_ENTRIES;
    json_decref(listing.seen);
    return listing.found;
}

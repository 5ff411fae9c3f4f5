// Matching the parts of a DOS-style path against the host's folders.
#include "host/path.h"

#include <stdio.h>
#include <strings.h>

#include "host/folder.h"

void path_cut_to_8_3(const char *name, char cut[SHORT_NAME_SIZE]) {
    size_t stem = strcspn(name, ".");
    const char *extension = name[stem] && name[stem + 1] ? name + stem : "";
    (void)snprintf(cut, SHORT_NAME_SIZE, "%.*s%.4s", (int)(stem < 8 ? stem : 8), name, extension);
}

void path_append(Buffer *path, const char *part) {
    if (path->size && path->bytes[path->size - 1] != '/') buffer_byte(path, '/');
    buffer_puts(path, part);
}

// How well a folder's entry answers to a name; 0 if it does not.
static int likeness(const char *entry, const char *name, const char *cut_name, bool spares_long_names) {
    if (strcasecmp(entry, name) == 0) return 3;
    if (strcasecmp(entry, cut_name) == 0) return 2;
    if (spares_long_names || strncasecmp(entry, name, 1) != 0) return 0;
    char cut_entry[SHORT_NAME_SIZE];
    path_cut_to_8_3(entry, cut_entry);
    return strcasecmp(cut_entry, name) == 0;
}

// Of equal matches the least wins, so that the choice does not depend on the order of the folder.
static const char *find_similar(const FolderList *list, const char *name, bool spares_long_names) {
    char cut[SHORT_NAME_SIZE];
    path_cut_to_8_3(name, cut);
    const char *match = NULL;
    int best = 0;
    ARRAY_EACH (entry, list->names) {
        int rank = likeness(*entry, name, cut, spares_long_names);
        if (rank > best) best = rank, match = *entry;
    }
    return match;
}

static PathMatch probe(const PathRules *rules, Buffer *path) {
    FileFacts facts;
    if (host_examine(rules->fence, buffer_text(path), &facts)) return PATH_FOUND;
    return errno == FENCE_REFUSAL ? PATH_FENCED_OFF : errno == ENOTDIR ? PATH_NO_FOLDER : PATH_NO_FILE;
}

// Adds one part to a path: in the host's spelling if it exists, and else as typed.
static PathMatch append_part(const PathRules *rules, Buffer *path, const char *part, bool is_last) {
    size_t folder_end = path->size;
    path_append(path, part);
    PathMatch match = probe(rules, path);
    if (match != PATH_NO_FILE) return match;

    path->size = folder_end;
    FolderList list = {0};
    host_list_folder(rules->fence, buffer_text(path), &list);
    const char *name = find_similar(&list, part, is_last && rules->spares_long_names);
    if (!name && rules->find_alias && strchr(part, '~'))
        name = rules->find_alias(rules->context, buffer_text(path), part);
    path_append(path, name ? name : part);
    folder_list_free(&list);
    return name ? probe(rules, path) : PATH_NO_FILE;
}

PathMatch host_find_path(const PathRules *rules, const char *folder, const char *path, Buffer *found) {
    Buffer walked = {0};
    buffer_puts(&walked, *path == '/' ? "/" : folder);
    char *parts = alloc_string(path), *rest;
    const char *part = strtok_r(parts, "/\\", &rest);
    PathMatch match = part ? PATH_FOUND : probe(rules, &walked);
    for (const char *next; part; part = next) {
        next = strtok_r(NULL, "/\\", &rest);
        // An absolute path passes through folders that are fenced off on its way to one that is not.
        if (match == PATH_FOUND || match == PATH_FENCED_OFF) {
            match = append_part(rules, &walked, part, !next);
        } else {
            match = PATH_NO_FOLDER;
            path_append(&walked, part);
        }
    }
    buffer_puts(found, buffer_text(&walked));
    buffer_free(&walked);
    free(parts);
    if (match != PATH_FOUND) errno = match == PATH_FENCED_OFF ? FENCE_REFUSAL : ENOENT;
    return match;
}

const char *path_in(Arena *arena, const char *folder, const char *name) {
    size_t size = strlen(folder) + strlen(name) + 2;
    char *path = arena_alloc(arena, size);
    (void)snprintf(path, size, "%s/%s", folder, name);
    return path;
}

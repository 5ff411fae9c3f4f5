// Matching the parts of a DOS-style path against the host's folders.
#include "host/path.h"

#include <stdio.h>
#include <strings.h>

#include "base/bounds.h"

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
static const char *find_similar(const char *const *entries, size_t count, const char *name, bool spares_long_names) {
    char cut[SHORT_NAME_SIZE];
    path_cut_to_8_3(name, cut);
    const char *match = NULL;
    int best = 0;
    for (size_t i = 0; i < count; i++) {
        int rank = likeness(entries[i], name, cut, spares_long_names);
        if (rank > best || (rank == best && match && strcmp(entries[i], match) < 0)) best = rank, match = entries[i];
    }
    return match;
}

static int compare_in_any_case(const void *a, const void *b) {
    return strcasecmp(*(const char *const *)a, *(const char *const *)b);
}

static const FolderList *recall_folder(const PathRules *rules, const char *path) {
    ARRAY_EACH (folder, *rules->known)
        if (folder->fence == rules->fence && strcmp(folder->path, path) == 0) return &folder->list;
    KnownFolder folder = {.fence = rules->fence, .path = alloc_string(path)};
    host_list_folder(rules->fence, path, &folder.list);
    if (folder.list.names.count)
        qsort(folder.list.names.items, folder.list.names.count, sizeof(char *), compare_in_any_case);
    ARRAY_PUSH(*rules->known, folder);
    return &rules->known->items[rules->known->count - 1].list;
}

void known_folders_free(KnownFolders *known) {
    ARRAY_EACH (folder, *known) {
        free(folder->path);
        folder_list_free(&folder->list);
    }
    ARRAY_FREE(*known);
}

// Tries only the entries that start with `length` characters of the name.
static const char *find_by_start(const FolderList *list, const char *name, size_t length, bool spares_long_names) {
    const char *const *entries = list->names.items;
    uint32_t first = 0, end = list->names.count;
    while (first < end) {
        uint32_t middle = (first + end) / 2;
        if (strncasecmp(entries[middle], name, length) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    while (end < list->names.count && strncasecmp(entries[end], name, length) == 0) end++;
    return end > first ? find_similar(entries + first, end - first, name, spares_long_names) : NULL;
}

// A listing that is not remembered goes to `list`, which holds the name that is returned.
static const char *find_in_folder(const PathRules *rules, const char *folder, const char *name, bool spares_long_names,
                                  FolderList *list) {
    if (!rules->known) {
        host_list_folder(rules->fence, folder, list);
        return find_similar(list->names.items, list->names.count, name, spares_long_names);
    }
    const FolderList *known = recall_folder(rules, folder);
    const char *whole = find_by_start(known, name, strlen(name) + 1, spares_long_names);
    return whole ? whole : find_by_start(known, name, least(strcspn(name, "."), 8), spares_long_names);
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
    const char *name = find_in_folder(rules, buffer_text(path), part, is_last && rules->spares_long_names, &list);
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

// Short names, and FindFirst and FindNext.
#include "dos/catalogue.h"

#include <ctype.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <search.h>
#include <stdio.h>

enum { DOT_ENTRIES = 2 };

typedef struct {
    const char *name; // the host's
    char short_name[SHORT_NAME_SIZE];
    bool has_alias, is_placed;
    uint32_t last_listing; // that had it
} Entry;

typedef struct {
    ARRAY(Entry *) entries;
    uint32_t listings;
    void *by_name, *by_short_name, *last_numbers; // trees of Pair
} Folder;

typedef struct {
    Folder *folder;
    const char *path, *pattern;
    uint32_t number; // from 1
    bool has_dots;
} Search;

typedef struct Catalogue {
    Arena arena;
    ARRAY(Folder *) folders;
    ARRAY(Search *) searches;
    void *by_identity, *by_request;
} Catalogue;

typedef struct {
    const char *key;
    void *value;
} Pair;

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const Pair *)a)->key, ((const Pair *)b)->key);
}

// The pair with this key, whose value is NULL if it is new.
static Pair *pair_for(Catalogue *catalogue, void **tree, const char *key) {
    Pair **found = tfind(&(Pair){.key = key}, tree, compare_keys);
    if (found) return *found;
    Pair *pair = ARENA_NEW(&catalogue->arena, Pair);
    pair->key = arena_string(&catalogue->arena, key, strlen(key));
    alloc_present(tsearch(pair, tree, compare_keys));
    return pair;
}

static void leave_to_arena(void *pair) {
    (void)pair;
}

void catalogue_free(Catalogue *catalogue) {
    if (!catalogue) return;
    ARRAY_EACH (folder, catalogue->folders) {
        ARRAY_FREE((*folder)->entries);
        tdestroy((*folder)->by_name, leave_to_arena);
        tdestroy((*folder)->by_short_name, leave_to_arena);
        tdestroy((*folder)->last_numbers, leave_to_arena);
    }
    ARRAY_FREE(catalogue->folders);
    ARRAY_FREE(catalogue->searches);
    tdestroy(catalogue->by_identity, leave_to_arena);
    tdestroy(catalogue->by_request, leave_to_arena);
    arena_free(&catalogue->arena);
    free(catalogue);
}

static bool is_name_character(uint8_t byte) {
    return byte > ' ' && !strchr("\"*+,./:;<=>?[\\]|\x7F", byte);
}

static void to_capitals(char *name) {
    for (; *name; name++) *name = (char)toupper((uint8_t)*name);
}

// Returns false if DOS could not have this name.
static bool shorten(const char *name, char short_name[SHORT_NAME_SIZE]) {
    path_cut_to_8_3(name, short_name);
    if (strcmp(name, short_name) != 0 || *name == '.' || dos_kind_of_name(name) != HANDLE_FILE) return false;
    to_capitals(short_name);
    for (const char *at = name; *at; at++)
        if (!is_name_character((uint8_t)*at) && at != strchr(name, '.')) return false;
    return true;
}

// As Windows does, this drops blanks and dots, and replaces what else DOS cannot have.
static void copy_for_alias(const char *from, const char *end, char *to, size_t room) {
    for (size_t length = 0; from < end && length < room; from++)
        if (*from != ' ' && *from != '.')
            to[length++] = is_name_character((uint8_t)*from) && isascii(*from) ? (char)toupper(*from) : '_';
}

static void give_alias(Catalogue *catalogue, Folder *folder, Entry *entry) {
    const char *end = strchr(entry->name, 0), *dot = strrchr(entry->name + 1, '.');
    char stem[STEM_SIZE - 1] = "", extension[5] = ".", text[32];
    copy_for_alias(entry->name, dot ? dot : end, stem, sizeof stem - 1);
    if (dot) copy_for_alias(dot, end, extension + 1, 3);
    if (!extension[1]) extension[0] = 0;
    (void)snprintf(text, sizeof text, "%s%s", stem, extension);
    Pair *last_number = pair_for(catalogue, &folder->last_numbers, text), *claim;
    if (!last_number->value) last_number->value = ARENA_NEW(&catalogue->arena, uint32_t);
    do {
        char number[12];
        int digits = snprintf(number, sizeof number, "~%u", ++*(uint32_t *)last_number->value);
        (void)snprintf(text, sizeof text, "%.*s%s%s", STEM_SIZE - digits, stem, number, extension);
        claim = pair_for(catalogue, &folder->by_short_name, text);
    } while (claim->value);
    claim->value = entry;
    memcpy(entry->short_name, text, SHORT_NAME_SIZE - 1);
    entry->has_alias = true;
}

static Entry *entry_for(Catalogue *catalogue, Folder *folder, const char *name) {
    Pair *pair = pair_for(catalogue, &folder->by_name, name);
    if (!pair->value) pair->value = arena_copy(&catalogue->arena, &(Entry){.name = pair->key}, sizeof(Entry));
    return pair->value;
}

// Of names that differ only in their letter case, the first that still exists keeps it.
static void claim_own_name(Catalogue *catalogue, Folder *folder, Entry *entry) {
    char short_name[SHORT_NAME_SIZE] = "";
    if (entry->short_name[0] || !shorten(entry->name, short_name)) return;
    Pair *claim = pair_for(catalogue, &folder->by_short_name, short_name);
    Entry *holder = claim->value;
    if (holder && holder->last_listing == folder->listings) return;
    if (holder) holder->short_name[0] = 0;
    claim->value = entry;
    memcpy(entry->short_name, short_name, sizeof short_name);
}

static void add_entries(Catalogue *catalogue, Folder *folder, const FolderList *list) {
    folder->listings++;
    ARRAY(Entry *) present = {0};
    ARRAY_EACH (name, list->names) ARRAY_PUSH(present, entry_for(catalogue, folder, *name));
    ARRAY_EACH (entry, present) (*entry)->last_listing = folder->listings;
    ARRAY_EACH (entry, present) claim_own_name(catalogue, folder, *entry);
    ARRAY_EACH (entry, present) {
        if (!(*entry)->short_name[0]) give_alias(catalogue, folder, *entry);
        if (!(*entry)->is_placed) ARRAY_PUSH(folder->entries, *entry);
        (*entry)->is_placed = true;
    }
    ARRAY_FREE(present);
}

// Brings a folder's entries up to date. NULL if it cannot be listed.
static Folder *list_folder(Dos *dos, const char *path) {
    FileFacts facts;
    FolderList list = {0};
    if (!host_examine(dos->fence, path, &facts) || !host_list_folder(dos->fence, path, &list)) return NULL;
    if (!dos->catalogue) dos->catalogue = alloc_zeroed(sizeof *dos->catalogue);
    Catalogue *catalogue = dos->catalogue;
    char identity[40];
    (void)snprintf(identity, sizeof identity, "%" PRIx64 ":%" PRIx64, facts.device, facts.inode);
    Pair *known = pair_for(catalogue, &catalogue->by_identity, identity);
    if (!known->value) {
        known->value = ARENA_NEW(&catalogue->arena, Folder);
        ARRAY_PUSH(catalogue->folders, known->value);
    }
    add_entries(catalogue, known->value, &list);
    folder_list_free(&list);
    return known->value;
}

const char *catalogue_long_name(Dos *dos, const char *folder_path, const char *alias) {
    char short_name[SHORT_NAME_SIZE];
    Folder *folder = shorten(alias, short_name) ? list_folder(dos, folder_path) : NULL;
    Pair **claim = folder ? tfind(&(Pair){.key = short_name}, &folder->by_short_name, compare_keys) : NULL;
    const Entry *entry = claim ? (*claim)->value : NULL;
    return entry && entry->last_listing == folder->listings ? entry->name : NULL;
}

static const char *fill_field(const char *name, const char *ends, char *field, size_t size) {
    memset(field, ' ', size);
    for (size_t used = 0; *name != '.' && !strchr(ends, *name); name++) {
        if (*name == '*')
            while (used < size) field[used++] = '?';
        if (used < size) field[used++] = (char)toupper((uint8_t)*name);
    }
    return name;
}

const char *dos_fixed_name(const char *name, const char *ends, char fixed[FIXED_NAME_SIZE]) {
    name = fill_field(name, ends, fixed, STEM_SIZE);
    return fill_field(name + (*name == '.'), ends, fixed + STEM_SIZE, FIXED_NAME_SIZE - STEM_SIZE);
}

static bool matches(const Search *search, const Finding *finding, const Entry *entry) {
    char fixed[FIXED_NAME_SIZE];
    dos_fixed_name(search->pattern, "", fixed);
    bool is_same_request = memcmp(fixed, finding->pattern, sizeof fixed) == 0; // a control block brings its own
    // Without a dot, a pattern with wildcards asks for names that have no extension.
    if (entry->has_alias && is_same_request && (strchr(search->pattern, '.') || !strchr(entry->short_name, '.')) &&
        fnmatch(search->pattern, entry->name, FNM_CASEFOLD | FNM_NOESCAPE) == 0)
        return true;
    dos_fixed_name(entry->short_name, "", fixed);
    for (size_t i = 0; i < FIXED_NAME_SIZE; i++)
        if (finding->pattern[i] != '?' && finding->pattern[i] != fixed[i]) return false;
    return entry->short_name[0];
}

// Fills in the finding, unless the file is gone or has attributes that are not wanted.
static bool report(Dos *dos, const char *path, const char *short_name, Finding *finding) {
    FileFacts file;
    if (!host_examine_with_time(dos->fence, path, &file)) return false;
    uint32_t attributes = dos_attributes_of(dos, path, &file);
    if (attributes & ~finding->wanted & (ATTRIBUTE_HIDDEN | ATTRIBUTE_SYSTEM | ATTRIBUTE_FOLDER)) return false;
    const Stream *stream = streams_find(&dos->streams, &file);
    int64_t size = file.is_folder ? 0 : stream ? stream->size : file.size;
    finding->attributes = (uint8_t)attributes;
    finding->stamp = dos_stamp(file.changed);
    finding->size = size > INT32_MAX ? INT32_MAX : (uint32_t)size;
    memset(finding->name, 0, sizeof finding->name);
    memcpy(finding->name, short_name, strlen(short_name));
    return true;
}

static int no_more_files(Dos *dos) {
    return dos_fail(dos, DOS_NO_MORE_FILES, "there are no more files");
}

int dos_find_next(Dos *dos, Finding *finding) {
    static const Entry dots[DOT_ENTRIES] = {{.name = ".", .short_name = "."}, {.name = ".", .short_name = ".."}};
    if (!dos->catalogue || finding->search - 1 >= dos->catalogue->searches.count) return no_more_files(dos);
    const Search *search = dos->catalogue->searches.items[finding->search - 1];
    Buffer path = {0};
    bool found = false;
    while (!found && finding->next < DOT_ENTRIES + search->folder->entries.count) {
        uint32_t next = finding->next++;
        const Entry *entry = next < DOT_ENTRIES ? &dots[next] : search->folder->entries.items[next - DOT_ENTRIES];
        if ((next < DOT_ENTRIES && !search->has_dots) || !matches(search, finding, entry)) continue;
        path.size = 0;
        buffer_puts(&path, search->path);
        path_append(&path, entry->name);
        found = report(dos, buffer_text(&path), entry->short_name, finding);
    }
    buffer_free(&path);
    return found ? 0 : no_more_files(dos);
}

static bool is_root(const Dos *dos, uint32_t drive, const char *path) {
    FileFacts root, folder;
    return host_examine(NULL, dos->drives[drive].root, &root) && host_examine(dos->fence, path, &folder) &&
           root.device == folder.device && root.inode == folder.inode;
}

// The same request always gets the same Search, so that repeating it takes no more memory.
static int start_search(Dos *dos, const char *path, const char *pattern, Finding *finding) {
    Folder *folder = list_folder(dos, path);
    if (!folder) return dos_fail_as_host(dos, DOS_PATH_NOT_FOUND);
    Catalogue *catalogue = dos->catalogue;
    Buffer request = {0};
    buffer_printf(&request, "%s/%s", path, pattern);
    Pair *known = pair_for(catalogue, &catalogue->by_request, buffer_text(&request));
    buffer_free(&request);
    if (!known->value) {
        Search fresh = {.path = arena_string(&catalogue->arena, path, strlen(path)),
                        .pattern = known->key + strlen(path) + 1,
                        .number = catalogue->searches.count + 1};
        known->value = arena_copy(&catalogue->arena, &fresh, sizeof fresh);
        ARRAY_PUSH(catalogue->searches, known->value);
    }
    Search *search = known->value;
    search->folder = folder;
    search->has_dots = !is_root(dos, finding->drive, path);
    finding->search = search->number;
    return dos_find_next(dos, finding);
}

// A name without wildcards finds what opening it would.
static int find_one(Dos *dos, const char *path, Finding *finding) {
    Buffer found = {0};
    bool exists = dos_find(dos, path, FIND_TO_USE, &found) == 0;
    char *true_path = exists && path[dos_folder_length(path)] == '.' ? host_true_folder(buffer_text(&found)) : NULL;
    const char *whole = true_path ? true_path : buffer_text(&found), *name = basename(whole);
    char short_name[SHORT_NAME_SIZE] = "", *parent = alloc_string(whole);
    parent[name - whole] = 0;
    if (true_path && is_root(dos, finding->drive, true_path)) {
        memcpy(short_name, ".", 2);
    } else if (exists && !shorten(name, short_name)) {
        Folder *folder = list_folder(dos, parent);
        if (folder) memcpy(short_name, entry_for(dos->catalogue, folder, name)->short_name, sizeof short_name);
    }
    exists = exists && report(dos, whole, short_name, finding);
    free(parent);
    free(true_path);
    buffer_free(&found);
    return exists ? 0 : no_more_files(dos);
}

static int find_device(const char *name, Finding *finding) {
    finding->attributes = ATTRIBUTE_DEVICE;
    finding->stamp = dos_stamp(0);
    finding->size = 0;
    (void)snprintf(finding->name, sizeof finding->name, "%.*s", (int)strcspn(name, ".: "), name);
    to_capitals(finding->name);
    return 0;
}

static int find_in(Dos *dos, const char *folder, const char *path, Finding *finding) {
    const char *pattern = path + dos_folder_length(path);
    FileFacts facts;
    if (!host_examine(dos->fence, folder, &facts) || !facts.is_folder)
        return dos_fail(dos, DOS_PATH_NOT_FOUND, "there is no such folder");
    // No drive has a label.
    if (!*pattern || finding->wanted == ATTRIBUTE_VOLUME) return no_more_files(dos);
    if (strpbrk(pattern, "*?")) return start_search(dos, folder, pattern, finding);
    return dos_kind_of_name(path) == HANDLE_FILE ? find_one(dos, path, finding) : find_device(pattern, finding);
}

int dos_find_first(Dos *dos, const char *path, uint32_t wanted, Finding *finding) {
    size_t folder_length = dos_folder_length(path);
    finding->drive = (uint8_t)dos_drive_of(dos, path);
    dos_fixed_name(path + folder_length, "", finding->pattern);
    finding->wanted = (uint8_t)wanted;
    finding->next = finding->search = 0;
    if (!*path) return dos_fail(dos, DOS_FILE_NOT_FOUND, "the name is empty");

    char *folder_name = alloc_string(path);
    folder_name[folder_length] = 0;
    Buffer folder = {0};
    int error = dos_find(dos, folder_name, FIND_TO_USE, &folder);
    if (!error) error = find_in(dos, buffer_text(&folder), path, finding);
    free(folder_name);
    buffer_free(&folder);
    return error == DOS_FILE_NOT_FOUND ? DOS_PATH_NOT_FOUND : error;
}

// Keeping, reading and editing the workspace's files.
#include "lsp/workspace.h"

#include <errno.h>
#include <search.h>
#include <strings.h>

#include "base/utf8.h"
#include "host/codepage.h"
#include "host/file.h"
#include "host/folder.h"
#include "host/path.h"
#include "inspect/text.h"
#include "lsp/uri.h"

enum { MAX_SOURCE_SIZE = 64 << 20 };

static int compare_files(const void *a, const void *b) {
    return strcmp(((const File *)a)->true_path, ((const File *)b)->true_path);
}

static void set_spelling(File *file, const char *path, const char *uri) {
    Buffer made = {0};
    if (!uri) uri_from_path(path, &made);
    free(file->path);
    free(file->uri);
    file->path = alloc_string(path);
    file->uri = alloc_string(uri ? uri : buffer_text(&made));
    buffer_free(&made);
}

// Takes over `true_path`.
static File *intern(Workspace *workspace, char *true_path, const char *path, const char *uri) {
    File **known = tfind(&(File){.true_path = true_path}, &workspace->by_true_path, compare_files);
    if (known) {
        free(true_path);
        return *known;
    }
    File *file = alloc_zeroed(sizeof *file);
    file->true_path = true_path;
    set_spelling(file, path, uri);
    alloc_present(tsearch(file, &workspace->by_true_path, compare_files));
    ARRAY_PUSH(workspace->files, file);
    return file;
}

File *workspace_file(Workspace *workspace, const char *path) {
    ARRAY_EACH (file, workspace->files)
        if ((*file)->is_open && strcmp((*file)->path, path) == 0) return *file;
    char *true_path = host_true_path(path);
    return intern(workspace, true_path, *path == '/' && !strstr(path, "/.") ? path : true_path, NULL);
}

// What is not a file on this host, such as a new buffer, gets a name that no file has.
static bool find_path(const char *uri, Buffer *path) {
    if (uri_to_path(uri, path)) return true;
    for (; *uri; uri++) buffer_printf(path, *uri == '/' ? "%%2F" : "%c", *uri);
    return false;
}

File *workspace_file_at(Workspace *workspace, const char *uri) {
    Buffer path = {0};
    bool is_file = find_path(uri, &path);
    File *file =
        intern(workspace, (is_file ? host_true_path : alloc_string)(buffer_text(&path)), buffer_text(&path), uri);
    buffer_free(&path);
    return file;
}

// Returns whether the contents are UTF-8, through *is_utf8.
static bool read_disk(const File *file, Buffer *contents, bool *is_utf8) {
    FileFacts facts;
    if (!host_examine(NULL, file->true_path, &facts)) return false;
    errno = facts.is_folder ? EISDIR : EINVAL;
    if (!facts.is_regular || !host_read_file(file->true_path, MAX_SOURCE_SIZE, contents)) return false;
    uint32_t mark = utf8_mark_length(buffer_text(contents), contents->size);
    contents->size -= mark;
    memmove(contents->bytes, contents->bytes + mark, contents->size);
    *is_utf8 = text_is_utf8(buffer_text(contents), contents->size);
    return true;
}

bool file_load(File *file) {
    if (file->is_loaded) return true;
    bool is_utf8;
    file->text.bytes.size = 0;
    if (!read_disk(file, &file->text.bytes, &is_utf8)) return false;
    text_index(&file->text, is_utf8);
    return file->is_loaded = true;
}

Code file_source(const File *file) {
    const Buffer *bytes = file->trial.size ? &file->trial : &file->text.bytes;
    return (Code){bytes->bytes, (uint32_t)bytes->size};
}

bool file_list_has(const FileList *list, const File *file) {
    ARRAY_EACH (member, *list)
        if (*member == file) return true;
    return false;
}

static void unload(File *file) {
    buffer_free(&file->trial);
    if (file->is_open) return;
    text_free(&file->text);
    file->is_loaded = false;
}

void workspace_unload(Workspace *workspace) {
    ARRAY_EACH (file, workspace->files) unload(*file);
}

// The editor may have decoded the file by another page than ours; what matters is that a character stays a byte.
static void encode_for_dos(const Workspace *workspace, const Buffer *utf8, Buffer *out) {
    CodePage page;
    codepage_load(&page, workspace->options.code_page ? workspace->options.code_page : DEFAULT_CODE_PAGE);
    for (size_t at = 0; at < utf8->size;) {
        uint32_t character;
        at += (size_t)utf8_decode(utf8->bytes + at, utf8->size - at, &character);
        int code = character < 0x80 ? (int)character : codepage_find(&page, character);
        buffer_byte(out, code >= 0x80 ? (uint8_t)code : character < 0x80 ? character : (uint8_t)(character | 0x80));
    }
}

static void derive_text(const Workspace *workspace, File *file) {
    // The compiler would drop a byte order mark, which the editor counts as a character.
    uint32_t mark = utf8_mark_length(file->edited.bytes.bytes, file->edited.bytes.size);
    Buffer rest = {file->edited.bytes.bytes + mark, file->edited.bytes.size - mark, 0};
    file->text.bytes.size = 0;
    if (mark) buffer_byte(&file->text.bytes, ' ');
    if (file->is_dos)
        encode_for_dos(workspace, &rest, &file->text.bytes);
    else
        buffer_append(&file->text.bytes, rest.bytes, rest.size);
    text_index(&file->text, !file->is_dos);
}

void workspace_check_encoding(Workspace *workspace, File *file) {
    Buffer contents = {0};
    bool is_utf8;
    file->is_dos = read_disk(file, &contents, &is_utf8) && !is_utf8;
    buffer_free(&contents);
    derive_text(workspace, file);
}

static void replace(Text *text, uint32_t start, uint32_t end, json_t *string) {
    Buffer changed = {0};
    buffer_text(&text->bytes);
    text_splice(text, start, end, json_string_value(string), json_string_length(string), &changed);
    buffer_free(&text->bytes);
    text->bytes = changed;
    text_index(text, true);
}

void workspace_open(Workspace *workspace, File *file, const char *uri, json_t *text) {
    Buffer path = {0};
    find_path(uri, &path);
    set_spelling(file, buffer_text(&path), uri);
    buffer_free(&path);
    file->is_open = file->is_loaded = true;
    replace(&file->edited, 0, (uint32_t)file->edited.bytes.size, text);
    workspace_check_encoding(workspace, file);
}

static bool apply_change(Text *text, json_t *change) {
    json_t *range = json_object_get(change, "range"), *string = json_object_get(change, "text");
    uint32_t start = 0, end = (uint32_t)text->bytes.size;
    if (json_is_object(range) && !(text_offset(text, json_object_get(range, "start"), &start) &&
                                   text_offset(text, json_object_get(range, "end"), &end)))
        return false;
    if (!json_is_string(string) || start > end) return false;
    replace(text, start, end, string);
    return true;
}

bool workspace_edit(Workspace *workspace, File *file, json_t *changes) {
    bool is_sound = json_is_array(changes);
    for (size_t i = 0; is_sound && i < json_array_size(changes); i++)
        is_sound = apply_change(&file->edited, json_array_get(changes, i));
    derive_text(workspace, file);
    return is_sound;
}

void file_close(File *file) {
    file->is_open = false;
    file->root = NULL;
    text_free(&file->edited);
    unload(file);
}

static const char *find_unsaved(void *context, const char *folder, const char *name) {
    const Workspace *workspace = context;
    ARRAY_EACH (file, workspace->files) {
        const char *rest = (*file)->is_open ? path_within(folder, (*file)->path) : NULL;
        if (rest && strcasecmp(rest + (*rest == '/'), name) == 0) return (*file)->path;
    }
    return NULL;
}

static bool read_source(void *context, const char *path, Buffer *contents) {
    File *file = workspace_file(context, path);
    if (!file_load(file)) return false;
    buffer_append(contents, file_source(file).bytes, file_source(file).size);
    return true;
}

void workspace_start(Workspace *workspace, const CompileOptions *options) {
    *workspace = (Workspace){.options = *options, .supply = {find_unsaved, read_source, workspace}};
    workspace->options.supply = &workspace->supply;
}

static void file_free(void *pointer) {
    File *file = pointer;
    file_close(file);
    ARRAY_FREE(file->sources);
    json_decref(file->findings);
    json_decref(file->published);
    free(file->true_path);
    free(file->path);
    free(file->uri);
    free(file);
}

void workspace_free(Workspace *workspace) {
    tdestroy(workspace->by_true_path, file_free);
    ARRAY_FREE(workspace->files);
    ARRAY_EACH (folder, workspace->folders) free(*folder);
    ARRAY_FREE(workspace->folders);
}

void workspace_set_folder(Workspace *workspace, const char *uri, bool is_member) {
    Buffer path = {0};
    if (!uri || !uri_to_path(uri, &path)) return;
    for (uint32_t i = workspace->folders.count; i-- > 0;) {
        if (strcmp(workspace->folders.items[i], buffer_text(&path)) != 0) continue;
        free(workspace->folders.items[i]);
        workspace->folders.items[i] = workspace->folders.items[--workspace->folders.count];
    }
    if (is_member) ARRAY_PUSH(workspace->folders, alloc_string(buffer_text(&path)));
    buffer_free(&path);
}

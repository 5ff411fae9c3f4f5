// What can be done to a file by its name: erasing, renaming, and its attributes. Making a folder is here too.
#include "dos/dos.h"

// The host has no place for these but an extended attribute.
enum { KEPT_ATTRIBUTES = ATTRIBUTE_HIDDEN | ATTRIBUTE_SYSTEM | ATTRIBUTE_ARCHIVE };

typedef struct {
    Buffer path;
    FileFacts facts;
} Entry;

static int find_entry(Dos *dos, const char *name, FindPurpose purpose, Entry *entry) {
    if (!*name) return dos_fail(dos, DOS_FILE_NOT_FOUND, "the name is empty");
    int error = dos_find(dos, name, purpose, &entry->path);
    if (error || host_examine(dos->fence, buffer_text(&entry->path), &entry->facts)) return error;
    return dos_fail_as_host(dos, DOS_ACCESS_DENIED);
}

// Finds the host's name for something that must not exist yet.
static int find_new(Dos *dos, const char *name, Buffer *found) {
    if (strpbrk(name, "*?")) return dos_fail(dos, DOS_PATH_NOT_FOUND, "a name cannot hold * or ?");
    int error = dos_find(dos, name, FIND_TO_REPLACE, found);
    if (error == DOS_FILE_NOT_FOUND) return 0;
    return error ? error : dos_fail(dos, DOS_ACCESS_DENIED, "the new name exists already");
}

int dos_erase(Dos *dos, const char *name) {
    Entry file = {0};
    int error = find_entry(dos, name, FIND_TO_REPLACE, &file);
    if (!error && file.facts.is_read_only) error = dos_fail(dos, DOS_ACCESS_DENIED, "it is read-only");
    if (!error && !host_erase(dos->fence, buffer_text(&file.path))) error = dos_fail_as_host(dos, DOS_ACCESS_DENIED);
    // The space is free only if the name was the last hold on it.
    if (!error && file.facts.links == 1 && !streams_find(&dos->streams, &file.facts))
        allowance_spend(dos->streams.allowance, LIMIT_DISK, -(file.facts.size + DOS_ENTRY_COST));
    buffer_free(&file.path);
    return error;
}

int dos_rename(Dos *dos, const char *old_name, const char *new_name) {
    Entry old = {0};
    Buffer new_path = {0};
    int error = find_entry(dos, old_name, FIND_TO_REPLACE, &old);
    if (!error && dos_kind_of_name(new_name) != HANDLE_FILE)
        error = dos_fail(dos, DOS_ACCESS_DENIED, "the new name is a device's");
    if (!error) error = find_new(dos, new_name, &new_path);
    if (!error && dos_drive_of(dos, old_name) != dos_drive_of(dos, new_name))
        error = dos_fail(dos, DOS_OTHER_DEVICE, "the new name is on another drive");
    if (!error && !host_rename(dos->fence, buffer_text(&old.path), buffer_text(&new_path)))
        error = dos_fail_as_host(dos, errno == EXDEV ? DOS_OTHER_DEVICE : DOS_ACCESS_DENIED);
    buffer_free(&old.path);
    buffer_free(&new_path);
    return error;
}

int dos_make_folder(Dos *dos, const char *name) {
    Buffer path = {0};
    int error = find_new(dos, name, &path);
    if (!error) allowance_spend(dos->streams.allowance, LIMIT_DISK, DOS_ENTRY_COST);
    if (!error && !host_make_folder(dos->fence, buffer_text(&path))) error = dos_fail_as_host(dos, DOS_ACCESS_DENIED);
    buffer_free(&path);
    return error;
}

uint32_t dos_attributes_of(const Dos *dos, const char *host_path, const FileFacts *file) {
    const char *name = basename(host_path);
    int kept = host_dos_attributes(dos->fence, host_path);
    if (kept < 0) {
        kept = file->is_folder ? 0 : ATTRIBUTE_ARCHIVE;
        if (*name == '.' && name[strspn(name, ".")]) kept |= ATTRIBUTE_HIDDEN;
    }
    uint32_t own = file->is_folder ? ATTRIBUTE_FOLDER : file->is_read_only ? ATTRIBUTE_READ_ONLY : 0;
    return own | ((uint32_t)kept & KEPT_ATTRIBUTES);
}

int dos_get_attributes(Dos *dos, const char *name, uint32_t *attributes) {
    Entry entry = {0};
    int error = find_entry(dos, name, FIND_TO_USE, &entry);
    if (!error) *attributes = dos_attributes_of(dos, buffer_text(&entry.path), &entry.facts);
    buffer_free(&entry.path);
    return error;
}

static bool change_attributes(const Dos *dos, const char *path, const FileFacts *file, uint32_t wanted) {
    uint32_t present = dos_attributes_of(dos, path, file);
    bool is_locked = present & ATTRIBUTE_READ_ONLY, wants_lock = !file->is_folder && wanted & ATTRIBUTE_READ_ONLY;
    if ((present ^ wanted) & KEPT_ATTRIBUTES) {
        if (is_locked && !host_set_read_only(dos->fence, path, false)) return false;
        is_locked = false;
        // Programs clear the attributes before they replace a file, and that must work on any file system.
        if (!host_set_dos_attributes(dos->fence, path, (int)(wanted & KEPT_ATTRIBUTES)) && errno != ENOTSUP)
            return false;
    }
    return is_locked == wants_lock || host_set_read_only(dos->fence, path, wants_lock);
}

int dos_set_attributes(Dos *dos, const char *name, uint32_t attributes) {
    Entry entry = {0};
    int error = find_entry(dos, name, FIND_TO_USE, &entry);
    if (!error && attributes & (ATTRIBUTE_VOLUME | (entry.facts.is_folder ? 0 : ATTRIBUTE_FOLDER)))
        error = dos_fail(dos, DOS_ACCESS_DENIED, "a file cannot become a folder or a label");
    if (!error && !change_attributes(dos, buffer_text(&entry.path), &entry.facts, attributes))
        error = dos_fail_as_host(dos, DOS_ACCESS_DENIED);
    buffer_free(&entry.path);
    return error;
}

// Names of files, folders and devices: what a program's path means on the host.
#include <ctype.h>
#include <strings.h>

#include "dos/catalogue.h"

static const char separators[] = "/\\";

bool dos_has_drive(const char *name) {
    return isalpha((unsigned char)name[0]) && name[1] == ':';
}

static const char *without_drive(const char *name) {
    return dos_has_drive(name) ? name + 2 : name;
}

uint32_t dos_drive_of(const Dos *dos, const char *name) {
    return dos_has_drive(name) ? (uint32_t)(toupper((unsigned char)name[0]) - 'A') : dos->drive;
}

size_t dos_folder_length(const char *name) {
    size_t length = strlen(name);
    while (length && !strchr("/\\:", name[length - 1])) length--;
    return length;
}

// As under DOS, a device is in every folder and under every extension; but a host path means what it says.
HandleKind dos_kind_of_name(const char *name) {
    static const struct {
        char name[5];
        HandleKind kind;
    } devices[] = {{"CON", HANDLE_CONSOLE},        {"NUL", HANDLE_NULL},           {"PRN", HANDLE_PRINTER},
                   {"LPT1", HANDLE_PRINTER},       {"LPT2", HANDLE_PRINTER},       {"LPT3", HANDLE_PRINTER},
                   {"AUX", HANDLE_ABSENT_DEVICE},  {"COM1", HANDLE_ABSENT_DEVICE}, {"COM2", HANDLE_ABSENT_DEVICE},
                   {"COM3", HANDLE_ABSENT_DEVICE}, {"COM4", HANDLE_ABSENT_DEVICE}};
    if (strchr(name, '/')) return HANDLE_FILE;
    name = without_drive(name);
    if (strrchr(name, '\\')) name = strrchr(name, '\\') + 1;
    size_t length = strcspn(name, ".: ");
    char next = name[length + strspn(name + length, " ")];
    if (next && next != '.' && next != ':') return HANDLE_FILE;
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (length == strlen(devices[i].name) && strncasecmp(name, devices[i].name, length) == 0)
            return devices[i].kind;
    return HANDLE_FILE;
}

static bool starts_with_parent(const char *path) {
    return strcspn(path, separators) == 2 && strncmp(path, "..", 2) == 0;
}

static bool starts_at_root(const char *name) {
    const char *path = without_drive(name);
    return *path == '\\' || (*path == '/' && path != name);
}

static const char *find_alias(void *dos, const char *folder, const char *part) {
    return catalogue_long_name(dos, folder, part);
}

int dos_find(Dos *dos, const char *name, FindPurpose purpose, Buffer *found) {
    uint32_t number = dos_drive_of(dos, name);
    if (dos_check_drive(dos, number)) return DOS_PATH_NOT_FOUND;
    const char *path = without_drive(name), *start = buffer_text(&dos->drives[number].folder);
    if (starts_at_root(name)) {
        start = dos->drives[number].root;
        for (path += strspn(path, separators); starts_with_parent(path);) path += 2 + strspn(path + 2, separators);
    }

    // Names from fixed-width fields end in blanks, which DOS ignores, as it does a dot with no extension.
    Buffer trimmed = {0};
    size_t length = strlen(path);
    while (length && path[length - 1] == ' ') length--;
    if (length > 1 && path[length - 1] == '.' && !strchr("./\\", path[length - 2])) length--;
    buffer_append(&trimmed, path, length);
    PathRules rules = {dos->fence, NULL, purpose == FIND_TO_REPLACE, find_alias, dos};
    PathMatch match = host_find_path(&rules, start, buffer_text(&trimmed), found);
    buffer_free(&trimmed);
    if (match == PATH_FENCED_OFF) return dos_fail(dos, DOS_ACCESS_DENIED, "it is outside the sandbox");
    if (match == PATH_NO_FOLDER) return dos_fail(dos, DOS_PATH_NOT_FOUND, "there is no such folder");
    return match == PATH_NO_FILE ? dos_fail(dos, DOS_FILE_NOT_FOUND, "there is no such file") : 0;
}

// Adds the parts of `path` to `full`, whose first `root` bytes stay. Returns false if a `..` had to be ignored.
static bool add_parts(Buffer *full, size_t root, uint8_t separator, const char *path, const char *dividers) {
    bool stayed_inside = true;
    for (bool is_last = false; !is_last;) {
        size_t length = strcspn(path, dividers);
        if (length == 2 && starts_with_parent(path)) {
            stayed_inside &= full->size > root;
            while (full->size > root && full->bytes[--full->size] != separator) continue;
        } else if (length != 1 || *path != '.') {
            buffer_byte(full, separator);
            buffer_append(full, path, length);
        }
        is_last = !path[length];
        path += length + 1;
    }
    if (full->size == root) buffer_byte(full, separator);
    return stayed_inside;
}

// Whether a relative path leads out of its drive, so that only the host has a name for it.
static bool leaves_drive(Buffer *current, const char *path) {
    Buffer trial = {0};
    buffer_puts(&trial, buffer_text(current));
    bool leaves = current->bytes[0] == '/' || !add_parts(&trial, 2, '\\', path, separators);
    buffer_free(&trial);
    return leaves;
}

static bool expand_as_host(Dos *dos, const char *name, Buffer *full) {
    char *folder = host_true_folder(buffer_text(&dos->drives[dos_drive_of(dos, name)].folder));
    if (!folder) return false;
    full->size = 0;
    if (folder[1]) buffer_puts(full, folder);
    add_parts(full, 0, '/', without_drive(name), separators);
    free(folder);
    return true;
}

void dos_expand(Dos *dos, const char *name, Buffer *full) {
    if (*name == '/') {
        buffer_puts(full, name);
        return;
    }
    uint32_t drive = dos_drive_of(dos, name);
    const char *path = without_drive(name);
    if (starts_at_root(name)) {
        buffer_printf(full, "%c:", (char)('A' + drive));
        path++;
    } else {
        dos_current_folder(dos, drive, full);
        if (full->bytes[full->size - 1] == '\\') full->size--;
        if (!dos->fence && dos->drives[drive].root && leaves_drive(full, path) && expand_as_host(dos, name, full))
            return;
    }
    add_parts(full, 2, '\\', path, "\\");
    for (size_t i = 0; i < full->size; i++) full->bytes[i] = (uint8_t)toupper(full->bytes[i]);
}

// Names of files, folders and devices. Drive C: is the folder where the run began; the host's own never changes.
#include "dos/dos.h"

#include <ctype.h>
#include <errno.h>
#include <strings.h>

#include "base/alloc.h"
#include "host/file.h"
#include "host/folder.h"

static bool has_drive(const char *name) {
    return isalpha((unsigned char)name[0]) && name[1] == ':';
}

static bool has_other_drive(const char *name) {
    return has_drive(name) && toupper((unsigned char)name[0]) != 'A' + DOS_DRIVE - 1;
}

// As under DOS, a device is in every folder and under every extension; but a host path means what it says.
HandleKind dos_kind_of_name(const char *name) {
    static const char *const absent[] = {"PRN", "AUX", "LPT1", "LPT2", "LPT3", "COM1", "COM2", "COM3", "COM4"};
    if (strchr(name, '/')) return HANDLE_FILE;
    if (has_drive(name)) name += 2;
    if (strrchr(name, '\\')) name = strrchr(name, '\\') + 1;
    size_t length = strcspn(name, ".: ");
    if (name[length + strspn(name + length, " ")] > ':') return HANDLE_FILE;
    if (length == 3 && strncasecmp(name, "CON", 3) == 0) return HANDLE_CONSOLE;
    if (length == 3 && strncasecmp(name, "NUL", 3) == 0) return HANDLE_NULL;
    for (size_t i = 0; i < COUNT_OF(absent); i++)
        if (length == strlen(absent[i]) && strncasecmp(name, absent[i], length) == 0) return HANDLE_ABSENT_DEVICE;
    return HANDLE_FILE;
}

int dos_find(Dos *dos, const char *name, Buffer *found) {
    if (has_other_drive(name)) return dos_fail(dos, DOS_PATH_NOT_FOUND, "the drive is not ready; only C: exists");
    const char *path = has_drive(name) ? name + 2 : name;
    bool from_root = *path == '\\' || (*path == '/' && path != name);
    if (from_root)
        for (path += strspn(path, "/\\"); strcspn(path, "/\\") == 2 && strncmp(path, "..", 2) == 0;)
            path += 2 + strspn(path + 2, "/\\");

    // Names from fixed-width fields end in blanks, which DOS ignores, as it does a dot with no extension.
    Buffer trimmed = {0};
    size_t length = strlen(path);
    while (length && path[length - 1] == ' ') length--;
    if (length > 1 && path[length - 1] == '.' && !strchr("./\\", path[length - 2])) length--;
    buffer_append(&trimmed, path, length);
    PathMatch match = host_find_path(from_root ? "" : buffer_text(&dos->folder), buffer_text(&trimmed), found);
    buffer_free(&trimmed);
    if (match == PATH_NO_FOLDER) return dos_fail(dos, DOS_PATH_NOT_FOUND, "there is no such folder");
    return match == PATH_NO_FILE ? dos_fail(dos, DOS_FILE_NOT_FOUND, "there is no such file") : 0;
}

static int find_file(Dos *dos, const char *name, Buffer *found) {
    return *name ? dos_find(dos, name, found) : dos_fail(dos, DOS_FILE_NOT_FOUND, "the name is empty");
}

// Finds the host's name for something that must not exist yet.
static int find_new(Dos *dos, const char *name, Buffer *found) {
    int error = dos_find(dos, name, found);
    if (error == DOS_FILE_NOT_FOUND) return 0;
    return error ? error : dos_fail(dos, DOS_ACCESS_DENIED, "the new name exists already");
}

// Sets *absolute to the folder's true path, which the caller frees.
static int find_folder(Dos *dos, const char *name, char **absolute) {
    Buffer path = {0};
    int error = dos_find(dos, name, &path);
    *absolute = error ? NULL : host_true_folder(buffer_text(&path));
    buffer_free(&path);
    if (error == DOS_PATH_NOT_FOUND || *absolute) return error;
    return dos_fail(dos, DOS_PATH_NOT_FOUND, "there is no such folder");
}

int dos_erase(Dos *dos, const char *name) {
    Buffer path = {0};
    int error = find_file(dos, name, &path);
    if (!error && !host_erase(buffer_text(&path))) error = dos_fail_as_host(dos, DOS_ACCESS_DENIED);
    buffer_free(&path);
    return error;
}

int dos_rename(Dos *dos, const char *old_name, const char *new_name) {
    Buffer old_path = {0}, new_path = {0};
    int error = find_file(dos, old_name, &old_path);
    if (!error) error = find_new(dos, new_name, &new_path);
    if (!error && !host_rename(buffer_text(&old_path), buffer_text(&new_path)))
        error = dos_fail_as_host(dos, errno == EXDEV ? DOS_OTHER_DEVICE : DOS_ACCESS_DENIED);
    buffer_free(&old_path);
    buffer_free(&new_path);
    return error;
}

int dos_make_folder(Dos *dos, const char *name) {
    Buffer path = {0};
    int error = find_new(dos, name, &path);
    if (!error && !host_make_folder(buffer_text(&path))) error = dos_fail_as_host(dos, DOS_ACCESS_DENIED);
    buffer_free(&path);
    return error;
}

int dos_remove_folder(Dos *dos, const char *name) {
    char *folder;
    int error = find_folder(dos, name, &folder);
    if (!folder) return error;
    char *current = host_true_folder(buffer_text(&dos->folder));
    if (current && strcmp(current, folder) == 0)
        error = dos_fail(dos, DOS_CURRENT_FOLDER, "it is the current folder");
    else if (!host_remove_folder(folder))
        error = dos_fail_as_host(dos, DOS_ACCESS_DENIED);
    free(current);
    free(folder);
    return error;
}

// A true path as seen from the root of drive C:, or unchanged if it lies elsewhere.
static const char *relative_to_root(const char *folder) {
    char *root = host_true_folder("");
    size_t length = root && root[1] ? strlen(root) : 0;
    bool is_inside = root && strncmp(folder, root, length) == 0 && (!folder[length] || folder[length] == '/');
    free(root);
    return is_inside ? folder + length + (folder[length] == '/') : folder;
}

int dos_change_folder(Dos *dos, const char *name) {
    char *folder;
    int error = find_folder(dos, name, &folder);
    if (!folder) return has_other_drive(name) ? DOS_INVALID_DRIVE : error;
    dos->folder.size = 0;
    buffer_puts(&dos->folder, relative_to_root(folder));
    free(folder);
    return 0;
}

void dos_current_folder(Dos *dos, uint32_t drive, Buffer *path) {
    if (drive == 0) drive = DOS_DRIVE;
    const char *folder = drive == DOS_DRIVE ? buffer_text(&dos->folder) : "";
    if (*folder == '/') {
        buffer_puts(path, folder); // outside the drive there is only the host's name for it
        return;
    }
    buffer_printf(path, "%c:\\", (char)('A' + drive - 1));
    for (; *folder; folder++) buffer_byte(path, *folder == '/' ? '\\' : (uint8_t)toupper((unsigned char)*folder));
}

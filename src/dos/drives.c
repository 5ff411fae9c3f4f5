// Drives and their current folders. C: is where the run began, unless it is mounted. The host's folder never changes.
#include <ctype.h>
#include <stdio.h>

#include "dos/dos.h"
#include "host/path.h"

static void set_folder(Drive *drive, const char *true_path) {
    char *root = host_true_folder(drive->root);
    const char *inner = root ? path_within(root, true_path) : NULL;
    free(root);
    drive->folder.size = 0;
    buffer_puts(&drive->folder, inner ? drive->root : true_path);
    if (inner && *inner) path_append(&drive->folder, inner);
}

// With C: elsewhere, the run begins on the drive that holds the host's current folder. So Exec hands over its own.
static void choose_first_drive(Dos *dos) {
    char *here = host_true_folder("");
    for (uint32_t i = 0; here && i < DOS_DRIVE_COUNT; i++) {
        uint32_t number = (DOS_DRIVE_C + i) % DOS_DRIVE_COUNT;
        Drive *drive = &dos->drives[number];
        if (!drive->root || !path_within(drive->root, here)) continue;
        set_folder(drive, here);
        dos->drive = number;
        break;
    }
    free(here);
}

bool dos_mount_drives(Dos *dos, const DosOptions *options, Buffer *problem) {
    dos->drive = DOS_DRIVE_C;
    if (options->sandbox) dos->fence = alloc_zeroed(sizeof *dos->fence);
    for (uint32_t number = 0; number < DOS_DRIVE_COUNT; number++) {
        const char *mount = options->mounts[number];
        if (!mount && number != DOS_DRIVE_C) continue;
        Drive *drive = &dos->drives[number];
        drive->root = mount ? host_true_folder(mount) : alloc_string("");
        if (!drive->root) {
            buffer_printf(problem, "cannot mount '%s' as %c: %s", mount, (char)('A' + number), host_cause());
            return false;
        }
        buffer_puts(&drive->folder, drive->root);
        if (dos->fence) fence_add(dos->fence, drive->root);
    }
    if (options->mounts[DOS_DRIVE_C]) choose_first_drive(dos);
    return true;
}

int dos_check_drive(Dos *dos, uint32_t drive) {
    if (drive >= DOS_DRIVE_COUNT) return dos_fail(dos, DOS_INVALID_DRIVE, "there is no such drive");
    if (dos->drives[drive].root) return 0;
    char letter = (char)('A' + drive);
    (void)snprintf(dos->cause_text, sizeof dos->cause_text, "drive %c: is not ready; --mount %c=DIR makes it a folder",
                   letter, letter);
    return dos_fail(dos, DOS_INVALID_DRIVE, dos->cause_text);
}

// Sets *true_path, which the caller frees, unless this fails.
static int find_folder(Dos *dos, const char *name, FindPurpose purpose, char **true_path) {
    Buffer path = {0};
    int error = dos_find(dos, name, purpose, &path);
    *true_path = error ? NULL : host_true_folder(buffer_text(&path));
    buffer_free(&path);
    if (*true_path || (error && error != DOS_FILE_NOT_FOUND)) return error;
    return dos_fail(dos, DOS_PATH_NOT_FOUND, "there is no such folder");
}

int dos_remove_folder(Dos *dos, const char *name) {
    char *folder;
    int error = find_folder(dos, name, FIND_TO_REPLACE, &folder);
    if (!folder) return error;
    char *current = host_true_folder(buffer_text(&dos->drives[dos_drive_of(dos, name)].folder));
    if (current && strcmp(current, folder) == 0)
        error = dos_fail(dos, DOS_CURRENT_FOLDER, "it is the current folder");
    else if (!host_remove_folder(dos->fence, folder))
        error = dos_fail_as_host(dos, DOS_ACCESS_DENIED);
    else
        allowance_spend(dos->streams.allowance, LIMIT_DISK, -DOS_ENTRY_COST);
    free(current);
    free(folder);
    return error;
}

int dos_change_folder(Dos *dos, const char *name) {
    char *folder;
    int error = find_folder(dos, name, FIND_TO_USE, &folder);
    if (folder) set_folder(&dos->drives[dos_drive_of(dos, name)], folder);
    free(folder);
    return error;
}

int dos_enter_folder(Dos *dos, const char *name) {
    uint32_t drive = dos_drive_of(dos, name);
    int error = dos_check_drive(dos, drive);
    if (error) return error;
    dos->drive = drive;
    return dos_change_folder(dos, name);
}

// Gives the drive and folders of a true host path, with a last backslash. Returns false if no drive holds it.
static bool name_on_a_drive(const Dos *dos, const char *true_folder, Buffer *name) {
    const char *inner = NULL;
    for (uint32_t i = 0; !inner && i < DOS_DRIVE_COUNT; i++) {
        uint32_t number = (dos->drive + i) % DOS_DRIVE_COUNT;
        char *root = dos->drives[number].root ? host_true_folder(dos->drives[number].root) : NULL;
        inner = root ? path_within(root, true_folder) : NULL;
        if (inner) buffer_printf(name, "%c:\\%s%s", (char)('A' + number), inner, *inner ? "\\" : "");
        free(root);
    }
    for (size_t i = 0; i < name->size; i++)
        if (name->bytes[i] == '/') name->bytes[i] = '\\';
    return inner;
}

void dos_name_program(const Dos *dos, const char *host_path, Buffer *name) {
    enum { LONGEST_PATH = 79 }; // what a PathStr holds
    const char *base = basename(host_path);
    char *typed = alloc_string(host_path);
    typed[base - host_path] = 0;
    char *folder = host_true_folder(typed);
    if (!folder || !name_on_a_drive(dos, folder, name)) {
        // The sandbox does not tell where it is. A path as typed is lost with ChDir, but may be the only one that fits.
        if (!folder || dos->fence)
            buffer_puts(name, "C:\\");
        else if (*typed && *typed != '/' && strlen(folder) + 1 + strlen(base) > LONGEST_PATH)
            buffer_printf(name, "%.*s\\", (int)strlen(typed) - 1, typed);
        else
            buffer_printf(name, "%s\\", folder);
    }
    buffer_puts(name, base);
    free(folder);
    free(typed);
}

void dos_current_folder(Dos *dos, uint32_t drive, Buffer *path) {
    const char *inner = "";
    if (drive < DOS_DRIVE_COUNT && dos->drives[drive].root) {
        const char *root = dos->drives[drive].root, *folder = buffer_text(&dos->drives[drive].folder);
        inner = path_within(root, folder);
        if (!inner || *inner == '/') {
            buffer_puts(path, folder); // outside the drive there is only the host's name for it
            return;
        }
    }
    buffer_printf(path, "%c:\\", (char)('A' + drive));
    for (; *inner; inner++) buffer_byte(path, *inner == '/' ? '\\' : (uint8_t)toupper((unsigned char)*inner));
}

// INT 21h's functions that make or take a handle.
#include <stdio.h>

#include "base/bounds.h"
#include "dos/functions.h"

static Step give_handle(Machine *machine, int error, uint32_t handle) {
    machine->registers.ax = (uint16_t)handle;
    return dos_outcome(machine, error);
}

static int create_with_attributes(Dos *dos, const char *name, uint32_t attributes, uint32_t *handle) {
    if (attributes & (ATTRIBUTE_VOLUME | ATTRIBUTE_FOLDER)) return DOS_ACCESS_DENIED;
    int error = dos_create(dos, name, handle);
    if (!error && attributes & ~ATTRIBUTE_ARCHIVE) dos_set_attributes(dos, name, attributes | ATTRIBUTE_ARCHIVE);
    return error;
}

static bool exists(Dos *dos, const char *name, FindPurpose purpose) {
    Buffer path = {0};
    bool found = dos_kind_of_name(name) != HANDLE_FILE || dos_find(dos, name, purpose, &path) == 0;
    buffer_free(&path);
    return found;
}

static Step open_by_name(Machine *machine, Dos *dos, Registers *r) {
    char name[DOS_NAME_SIZE];
    dos_read_name(machine, ds_dx(r), name);
    if (r->ah == 0x5B && exists(dos, name, FIND_TO_REPLACE)) return dos_outcome(machine, DOS_FILE_EXISTS);
    uint32_t handle = 0;
    int error = r->ah == 0x3D ? dos_open(dos, name, r->al, &handle) : create_with_attributes(dos, name, r->cx, &handle);
    return give_handle(machine, error, handle);
}

// The name is added to the folder's path, where the program has left room for it.
static Step create_temporary(Machine *machine, Dos *dos, Registers *r) {
    char name[DOS_NAME_SIZE + 16];
    size_t length = strlen(dos_read_name(machine, ds_dx(r), name));
    if (dos_folder_length(name) < length) name[length++] = '\\';
    uint32_t number = (uint32_t)pc_local_time(machine), handle = 0;
    do (void)snprintf(name + length, sizeof name - length, "%08X", number++);
    while (exists(dos, name, FIND_TO_REPLACE));
    int error = create_with_attributes(dos, name, r->cx, &handle);
    if (!error) machine_write(machine, ds_dx(r), name, (uint32_t)strlen(name) + 1);
    return give_handle(machine, error, handle);
}

static Step open_or_create(Machine *machine, Dos *dos, Registers *r) {
    enum { OPEN_OLD = 0x01, REPLACE_OLD = 0x02, CREATE_NEW = 0x10 }; // what DL allows
    enum { OPENED = 1, CREATED, REPLACED };
    char name[DOS_NAME_SIZE];
    bool is_old = exists(dos, dos_read_name(machine, ds_si(r), name), r->dl & OPEN_OLD ? FIND_TO_USE : FIND_TO_REPLACE);
    if (is_old && !(r->dl & (OPEN_OLD | REPLACE_OLD))) return dos_outcome(machine, DOS_FILE_EXISTS);
    bool creates = r->dl & (is_old ? REPLACE_OLD : CREATE_NEW);
    uint32_t handle = 0;
    int error = creates ? create_with_attributes(dos, name, r->cx, &handle) : dos_open(dos, name, r->bl, &handle);
    r->cx = !creates ? OPENED : is_old ? REPLACED : CREATED;
    return give_handle(machine, error, handle);
}

static Step close_handle(Machine *machine, Dos *dos, Registers *r) {
    return dos_outcome(machine, dos_close(dos, r->bx));
}

static Step read_handle(Machine *machine, Dos *dos, Registers *r) {
    const Handle *handle = dos_handle(dos, r->bx);
    bool is_typed = handle && handle->kind == HANDLE_CONSOLE && pc_echoes_keys(machine);
    uint8_t *bytes = alloc_resize(NULL, r->cx);
    uint32_t done = 0;
    int error = handle ? (is_typed ? dos_read_text : dos_read)(dos, r->bx, bytes, r->cx, &done) : DOS_INVALID_HANDLE;
    machine_write(machine, ds_dx(r), bytes, done);
    free(bytes);
    r->ax = (uint16_t)done;
    return dos_outcome(machine, error > DOS_FILE_EXISTS ? DOS_ACCESS_DENIED : error);
}

// Writing nothing ends the file there. A full disk is no error, but a short count.
static Step write_handle(Machine *machine, Dos *dos, Registers *r) {
    uint8_t *bytes = alloc_resize(NULL, r->cx);
    machine_read(machine, ds_dx(r), bytes, r->cx);
    int error = r->cx ? dos_write(dos, r->bx, bytes, r->cx) : dos_truncate(dos, r->bx);
    free(bytes);
    if (dos->output_is_broken) return dos_stop_for_output(machine);
    r->ax = error ? 0 : r->cx;
    return dos_outcome(machine, error > DOS_FILE_EXISTS ? 0 : error);
}

static Step seek_handle(Machine *machine, Dos *dos, Registers *r) {
    int64_t origins[3] = {0};
    int error = r->al < COUNT_OF(origins) ? dos_measure(dos, r->bx, &origins[1], &origins[2]) : DOS_INVALID_FUNCTION;
    if (error) return dos_outcome(machine, error);
    uint32_t position = dos_is_device(dos, r->bx) ? 0 : (uint32_t)origins[r->al] + ((uint32_t)r->cx << 16 | r->dx);
    r->dx = (uint16_t)(position >> 16);
    r->ax = (uint16_t)position;
    return dos_outcome(machine, dos_seek(dos, r->bx, position));
}

static Step duplicate_handle(Machine *machine, Dos *dos, Registers *r) {
    if (r->ah == 0x46) return dos_outcome(machine, dos_redirect(dos, r->bx, r->cx));
    uint32_t copy = 0;
    int error = dos_duplicate(dos, r->bx, &copy);
    return give_handle(machine, error, copy);
}

static Step use_file_time(Machine *machine, Dos *dos, Registers *r) {
    uint32_t stamp = (uint32_t)r->dx << 16 | r->cx;
    if (r->al > 1) return dos_outcome(machine, DOS_INVALID_FUNCTION);
    int error = r->al ? dos_set_time(dos, r->bx, stamp) : dos_get_time(dos, r->bx, &stamp);
    r->dx = (uint16_t)(stamp >> 16);
    r->cx = (uint16_t)stamp;
    return dos_outcome(machine, error);
}

static Step commit_handle(Machine *machine, Dos *dos, Registers *r) {
    return dos_outcome(machine, dos_commit(dos, r->bx));
}

static Step reset_disks(Machine *machine, Dos *dos, Registers *r) {
    (void)r;
    if (streams_flush(&dos->streams)) return STEP_DONE;
    return machine_error(machine, DOS_WRITE_FAULT, "%s", host_cause());
}

// Without SHARE, which is not loaded, DOS has no locks.
static Step lock_region(Machine *machine, Dos *dos, Registers *r) {
    return dos_outcome(machine, dos_handle(dos, r->bx) ? DOS_INVALID_FUNCTION : DOS_INVALID_HANDLE);
}

static Step set_handle_count(Machine *machine, Dos *dos, Registers *r) {
    store_u16(dos->handle_limit, clamp(r->bx, DOS_USUAL_HANDLES, DOS_HANDLE_COUNT));
    return dos_outcome(machine, 0);
}

// Standard input and output that are not a terminal are files, which is how a program tells that they are redirected.
static uint16_t device_information(Machine *machine, const Handle *handle, uint32_t number) {
    enum { CONSOLE = 0x80D3, NULL_DEVICE = 0x8084, PRINTER = 0xA8C0, SERIAL_PORT = 0x80C0 };
    bool is_watched = number == DOS_INPUT ? pc_echoes_keys(machine) : handle->sink && handle->sink->is_prompt;
    switch (handle->kind) {
    case HANDLE_CONSOLE: return is_watched ? CONSOLE : DOS_DRIVE_C;
    case HANDLE_NULL: return NULL_DEVICE;
    case HANDLE_PRINTER: return PRINTER;
    case HANDLE_ABSENT_DEVICE: return SERIAL_PORT;
    default: return DOS_DRIVE_C;
    }
}

static int control_handle(Machine *machine, Dos *dos, Registers *r) {
    const Handle *handle = dos_handle(dos, r->bx);
    if (!handle) return DOS_INVALID_HANDLE;
    bool at_end = true;
    uint16_t key;
    switch (r->al) {
    case 0x00: r->ax = r->dx = device_information(machine, handle, r->bx); return 0;
    case 0x01: return handle->kind == HANDLE_FILE ? DOS_INVALID_FUNCTION : 0; // devices are always raw
    case 0x06:
        if (handle->kind == HANDLE_CONSOLE && pc_echoes_keys(machine))
            at_end = !pc_peek_key(machine, &key);
        else
            dos_at_end(dos, r->bx, &at_end);
        r->al = at_end ? 0 : 0xFF;
        return 0;
    case 0x07: r->al = handle->kind == HANDLE_ABSENT_DEVICE ? 0 : 0xFF; return 0;
    default: r->dx = 0; return 0; // it is not remote
    }
}

static int control_drive(Dos *dos, Registers *r) {
    enum { FIRST_FIXED_DRIVE = 2 };
    uint32_t drive = dos_numbered_drive(dos, r->bl);
    int error = dos_check_drive(dos, drive);
    if (r->al == 0x08)
        r->ax = drive >= FIRST_FIXED_DRIVE;
    else if (r->al == 0x09)
        r->ax = 0x0300, r->dx = 0x0802; // a local disk; programs test AL too
    else
        r->al = 0; // it has only one letter
    return error;
}

static Step control_device(Machine *machine, Dos *dos, Registers *r) {
    switch (r->al) {
    case 0x00:
    case 0x01:
    case 0x06:
    case 0x07:
    case 0x0A: return dos_outcome(machine, control_handle(machine, dos, r));
    case 0x08:
    case 0x09:
    case 0x0E:
    case 0x0F: return dos_outcome(machine, control_drive(dos, r));
    default: return dos_outcome(machine, DOS_INVALID_FUNCTION);
    }
}

const DosRow dos_handle_functions[] = {
    {0x0D, reset_disks},
    {0x3C, open_by_name},
    {0x3D, open_by_name},
    {0x3E, close_handle},
    {0x3F, read_handle},
    {0x40, write_handle},
    {0x42, seek_handle},
    {0x44, control_device},
    {0x45, duplicate_handle},
    {0x46, duplicate_handle},
    {0x57, use_file_time},
    {0x5A, create_temporary},
    {0x5B, open_by_name},
    {0x5C, lock_region},
    {0x67, set_handle_count},
    {0x68, commit_handle},
    {0x6A, commit_handle},
    {0x6C, open_or_create},
    {0},
};

// DOS's file services, for the standard units and the interrupt that offers them to programs.
//
// A service returns 0 or an error number, and then Dos.cause says why in words. Names are DOS paths or host paths.
// A `number` is that of a handle.
#ifndef MPA_DOS_DOS_H
#define MPA_DOS_DOS_H

#include "base/buffer.h"
#include "host/stream.h"

enum { DOS_INPUT, DOS_OUTPUT, DOS_ERROR, DOS_AUXILIARY, DOS_PRINTER, DOS_HANDLE_COUNT = 20 };
enum { DOS_DRIVE = 3 }; // C:, the only one

enum {
    DOS_FILE_NOT_FOUND = 2,
    DOS_PATH_NOT_FOUND = 3,
    DOS_TOO_MANY_FILES = 4,
    DOS_ACCESS_DENIED = 5,
    DOS_INVALID_HANDLE = 6,
    DOS_INVALID_ACCESS = 12,
    DOS_INVALID_DRIVE = 15,
    DOS_CURRENT_FOLDER = 16,
    DOS_OTHER_DEVICE = 17,
    // DOS reports these as a short count or a critical error; the numbers are Turbo Pascal's.
    DOS_READ_FAULT = 100,
    DOS_WRITE_FAULT = 101,
    DOS_DEVICE_FAULT = 160
};

typedef enum { HANDLE_FREE, HANDLE_FILE, HANDLE_CONSOLE, HANDLE_NULL, HANDLE_ABSENT_DEVICE } HandleKind;

typedef struct {
    HandleKind kind;
    Stream *source, *sink; // NULL if it was not opened for that
    int64_t position;
    bool after_return; // the last character of text, read or written, was a CR
} Handle;

typedef struct {
    Streams streams;
    Handle handles[DOS_HANDLE_COUNT];
    Handle keyboard; // every console handle reads through this one, so that they share a position
    Buffer folder;   // the host path of the current folder: empty where the run began, and relative below there
    const char *cause;
    bool output_is_broken; // standard output has refused bytes
} Dos;

void dos_start(Dos *dos);
void dos_stop(Dos *dos);
int dos_fail(Dos *dos, int error, const char *cause); // returns `error`
int dos_fail_as_host(Dos *dos, int error);            // the same, with errno as the cause

// The low three bits of `access` are a StreamMode below STREAM_CREATE; sharing modes are accepted and have no effect.
int dos_open(Dos *dos, const char *name, uint32_t access, uint32_t *number);
int dos_create(Dos *dos, const char *name, uint32_t *number);
int dos_close(Dos *dos, uint32_t number);
int dos_commit(Dos *dos, uint32_t number);
bool dos_is_device(const Dos *dos, uint32_t number);

// A transfer is at most 64K. *done is less than `size` only at the end of the file.
int dos_read(Dos *dos, uint32_t number, uint8_t *bytes, uint32_t size, uint32_t *done);
int dos_write(Dos *dos, uint32_t number, const uint8_t *bytes, uint32_t size);
// The same for text. A lone LF is read as CR LF, and CR LF goes to the console as LF. Reading waits only for one byte.
int dos_read_text(Dos *dos, uint32_t number, uint8_t *bytes, uint32_t size, uint32_t *done);
int dos_write_text(Dos *dos, uint32_t number, const uint8_t *bytes, uint32_t size);

int dos_seek(Dos *dos, uint32_t number, int64_t position);
int dos_measure(Dos *dos, uint32_t number, int64_t *position, int64_t *size);
int dos_at_end(Dos *dos, uint32_t number, bool *at_end);
int dos_truncate(Dos *dos, uint32_t number);

// Finds the host's name for a path. A missing last part is DOS_FILE_NOT_FOUND, and `found` is then a name to create.
int dos_find(Dos *dos, const char *name, Buffer *found);
HandleKind dos_kind_of_name(const char *name);

int dos_erase(Dos *dos, const char *name);
int dos_rename(Dos *dos, const char *old_name, const char *new_name);
int dos_make_folder(Dos *dos, const char *name);
int dos_remove_folder(Dos *dos, const char *name);
int dos_change_folder(Dos *dos, const char *name);
void dos_current_folder(Dos *dos, uint32_t drive, Buffer *path); // drive 0 is the current one, and 1 is A:

#endif

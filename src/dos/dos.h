// DOS's file services, for the standard units and the interrupt that offers them to programs.
//
// A service returns 0 or an error number, and then Dos.cause says why in words. Names are DOS paths or host paths.
// A `number` is that of a handle.
#ifndef MPA_DOS_DOS_H
#define MPA_DOS_DOS_H

#include "base/buffer.h"
#include "host/stream.h"
#include "machine/machine.h"

enum { DOS_INPUT, DOS_OUTPUT, DOS_ERROR, DOS_AUXILIARY, DOS_PRINTER };
enum { DOS_USUAL_HANDLES = 20, DOS_HANDLE_COUNT = 255 };
enum { DOS_DRIVE_C = 2, DOS_DRIVE_COUNT = 26 }; // 0 is A:

enum {
    DOS_INVALID_FUNCTION = 1,
    DOS_FILE_NOT_FOUND = 2,
    DOS_PATH_NOT_FOUND = 3,
    DOS_TOO_MANY_FILES = 4,
    DOS_ACCESS_DENIED = 5,
    DOS_INVALID_HANDLE = 6,
    DOS_MEMORY_DAMAGED = 7,
    DOS_NO_MEMORY = 8,
    DOS_INVALID_BLOCK = 9,
    DOS_INVALID_FORMAT = 11,
    DOS_INVALID_ACCESS = 12,
    DOS_INVALID_DRIVE = 15,
    DOS_CURRENT_FOLDER = 16,
    DOS_OTHER_DEVICE = 17,
    DOS_NO_MORE_FILES = 18,
    DOS_FILE_EXISTS = 80,
    // DOS reports these as a short count or a critical error; the numbers are Turbo Pascal's.
    DOS_READ_FAULT = 100,
    DOS_WRITE_FAULT = 101,
    DOS_DEVICE_FAULT = 160
};

enum {
    ATTRIBUTE_READ_ONLY = 0x01,
    ATTRIBUTE_HIDDEN = 0x02,
    ATTRIBUTE_SYSTEM = 0x04,
    ATTRIBUTE_VOLUME = 0x08,
    ATTRIBUTE_FOLDER = 0x10,
    ATTRIBUTE_ARCHIVE = 0x20,
    ATTRIBUTE_DEVICE = 0x40
};

typedef enum { HANDLE_FILE, HANDLE_CONSOLE, HANDLE_NULL, HANDLE_PRINTER, HANDLE_ABSENT_DEVICE } HandleKind;

// A duplicated handle is the same Handle under a second number.
typedef struct {
    HandleKind kind;
    uint32_t numbers;
    Stream *source, *sink; // NULL if it was not opened for that
    int64_t position;
    bool after_return; // the last character of text, read or written, was a CR
} Handle;

typedef struct {
    char *root;    // a host path, which is "" for the folder where the run began; NULL if the drive is not ready
    Buffer folder; // the host path of its current folder, which begins with `root` unless it lies outside the drive
} Drive;

// What the user has chosen. All of it may be zero.
typedef struct {
    const char *mounts[DOS_DRIVE_COUNT]; // host folders
    const char *printer;                 // the file that receives what is printed
    Allowance *sandbox;
} DosOptions;

// What only INT 21h remembers.
typedef struct {
    Far transfer_area;
    uint16_t last_error, child_ending, strategy;
    uint8_t checks_break, verifies;
    uint8_t scan_code;     // of the special key whose 0 has just been read
    uint8_t capitals[128]; // of the upper half of the code page; zeros until needed
} DosSettings;

typedef struct Dos {
    Streams streams;
    Handle *handles[DOS_HANDLE_COUNT];      // NULL if it is free
    uint8_t *handle_limit;                  // the word of the PSP that says how many may be used, or NULL
    uint8_t *handle_table;                  // in the PSP too, or NULL
    uint8_t shown_files[DOS_USUAL_HANDLES]; // what DOS has put there
    ARRAY(char *) record_files;             // the paths that file control blocks have opened
    Handle keyboard; // every console handle reads through this one, so that they share a position
    Stream *paper;   // what the printer writes to; NULL until it is used
    const char *printer_path;
    Drive drives[DOS_DRIVE_COUNT];
    uint32_t drive;
    Fence *fence; // NULL outside the sandbox
    struct Catalogue *catalogue;
    DosSettings settings;
    Step (*end_program)(Machine *machine, int status); // at once, without its exit procedures
    bool environment_is_partial;                       // some of the host's variables did not fit
    const char *driver_name; // a device that can be opened, but does nothing: that of expanded memory; or NULL
    const char *cause;
    char cause_text[96];
    bool output_is_broken; // standard output has refused bytes
} Dos;

// On failure, says why in `problem`. Either way, dos_stop must follow.
bool dos_start(Dos *dos, const DosOptions *options, Buffer *problem);
void dos_stop(Dos *dos);
int dos_fail(Dos *dos, int error, const char *cause); // returns `error`
int dos_fail_as_host(Dos *dos, int error);            // the same, with errno as the cause
// Tells the user, on standard error.
void dos_remark(Dos *dos, const char *format, ...) __attribute__((format(printf, 2, 3)));

void dos_open_standard_handles(Dos *dos);
// The low three bits of `access` are a StreamMode below STREAM_CREATE; sharing modes are accepted and have no effect.
int dos_open(Dos *dos, const char *name, uint32_t access, uint32_t *number);
// Opens a file of mpa's own for reading, which may lie outside the sandbox.
int dos_open_own(Dos *dos, const char *host_path, uint32_t *number);
int dos_create(Dos *dos, const char *name, uint32_t *number);
int dos_close(Dos *dos, uint32_t number);
int dos_duplicate(Dos *dos, uint32_t number, uint32_t *copy);
int dos_redirect(Dos *dos, uint32_t number, uint32_t copy); // closes `copy` first
int dos_commit(Dos *dos, uint32_t number);
bool dos_is_device(const Dos *dos, uint32_t number);
// NULL, with the cause set for DOS_INVALID_HANDLE, unless the handle is open.
static inline Handle *dos_handle(Dos *dos, uint32_t number) {
    if (number < DOS_HANDLE_COUNT && dos->handles[number]) return dos->handles[number];
    dos->cause = "its handle is not open";
    return NULL;
}
static inline Stream *handle_stream(const Handle *handle) {
    return handle->source ? handle->source : handle->sink;
}
int dos_print(Dos *dos, const uint8_t *bytes, uint32_t size);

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

int dos_get_time(Dos *dos, uint32_t number, uint32_t *stamp);
int dos_set_time(Dos *dos, uint32_t number, uint32_t stamp);
// A stamp is DOS's packed date and time. `seconds` count from the start of 1970 on the local clock.
uint32_t dos_stamp(int64_t seconds);

// Finds the host's name for a path. A missing last part is DOS_FILE_NOT_FOUND, and `found` is then a name to create.
// What is to be replaced or removed is not found by the first 8.3 characters of a longer name.
typedef enum { FIND_TO_USE, FIND_TO_REPLACE } FindPurpose;
int dos_find(Dos *dos, const char *name, FindPurpose purpose, Buffer *found);
HandleKind dos_kind_of_name(const char *name);
bool dos_has_drive(const char *name);
uint32_t dos_drive_of(const Dos *dos, const char *name);
// The length of a path's drive and folders, with their last separator.
size_t dos_folder_length(const char *name);
// Gives the full form of a path, as FExpand does. `full` starts empty.
void dos_expand(Dos *dos, const char *name, Buffer *full);

int dos_erase(Dos *dos, const char *name);
int dos_rename(Dos *dos, const char *old_name, const char *new_name);
int dos_get_attributes(Dos *dos, const char *name, uint32_t *attributes);
int dos_set_attributes(Dos *dos, const char *name, uint32_t attributes);
uint32_t dos_attributes_of(const Dos *dos, const char *host_path, const FileFacts *file);
int dos_make_folder(Dos *dos, const char *name);
int dos_remove_folder(Dos *dos, const char *name);
// What a new file or folder costs of the sandbox's disk, besides its contents.
enum { DOS_ENTRY_COST = 4096 };

// Runs a program to its end, which DosSettings.child_ending then describes.
int dos_exec(Dos *dos, const char *name, const char *tail);
// Under this name, even a built executable behaves as mpa.
#define DOS_CHILD_NAME "mpa (Exec)"
// Splits a command line in place, at blanks outside double quotes.
typedef ARRAY(char *) Words;
Words dos_split_words(char *line);

bool dos_mount_drives(Dos *dos, const DosOptions *options, Buffer *problem);
int dos_check_drive(Dos *dos, uint32_t drive);
int dos_change_folder(Dos *dos, const char *name);
int dos_enter_folder(Dos *dos, const char *name); // changes the drive too
void dos_current_folder(Dos *dos, uint32_t drive, Buffer *path);
// ParamStr(0): a path that opens the program, with a backslash before its name. `name` starts empty.
void dos_name_program(const Dos *dos, const char *host_path, Buffer *name);
// For the services where 0 is the current drive, and 1 is A:.
static inline uint32_t dos_numbered_drive(const Dos *dos, uint32_t number) {
    return number ? number - 1 : dos->drive;
}

#endif

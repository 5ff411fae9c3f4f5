// What a program in the OS-9 dialect keeps outside the block.
#ifndef MPA_OS9_RUNTIME_RUN_H
#define MPA_OS9_RUNTIME_RUN_H

#include "os9/runtime/rules.h"
#include "pcode/os9_interface.h"
#include "system/state.h"

// The numbers of the operating system itself, which ioresult gives when a service fails.
enum {
    SYSTEM_TOO_MANY_PATHS = 200,
    SYSTEM_BAD_MODE = 203,
    SYSTEM_NO_PERMISSION = 214,
    SYSTEM_NOT_FOUND = 216,
    SYSTEM_READ_ERROR = 244,
    SYSTEM_WRITE_ERROR = 245
};

typedef enum { FILE_CLOSED, FILE_READING, FILE_WRITING, FILE_UPDATING } FileMode;

// What the buffer variable of a file that is being read stands for.
typedef enum { WINDOW_EMPTY, WINDOW_FULL, WINDOW_AT_END } Window;

// The bytes of a terminal's option area that mean something here.
enum { OPTION_DEVICE_CLASS = 0, OPTION_ECHO = 4 };

// All that lasts only while a file is open.
typedef struct {
    FileMode mode;
    uint32_t handle;
    bool is_terminal;
    Window window;
    uint32_t length; // of the last record that was read, or of the line that is being written
    uint8_t options[OS9_OPTIONS_SIZE];

    uint32_t next;       // the character of File.line that the buffer variable holds; at the line's size, its end
    uint32_t blanks;     // that a terminal gets only if more follows on the line
    bool after_return;   // so a line feed that comes next belongs to the same line end
    bool has_bad_number; // in the line that was fetched last

    uint32_t short_length; // of the next transfer, plus 1; 0 for a whole record
    bool has_got, has_put; // since it was opened or repositioned
} Connection;

typedef struct {
    Far variable;
    uint32_t record_size; // 0 for a text file
    char identifier[STRING_SIZE], path[STRING_SIZE];
    bool is_tolerant; // ioabort(f, false)
    int first_error;
    Buffer line;
    Connection open;
} File;

typedef struct Os9Run {
    bool right_justifies, has_iso_mod, aborts_on_arithmetic;
    int last_math_error;
    ARRAY(File) files; // of the active blocks, oldest first. The first three are the standard ones
    int system_error;  // OS-9's own number for the failure behind an action's error, or 0
} Os9Run;

Os9Run *os9_run(Machine *machine); // made on first use

// Raises one of OS-9's errors.
#define os9_error(machine, number, ...) machine_error(machine, OS9_ERROR + (number), __VA_ARGS__)

// The characters whose address and count are two arguments, up to the first of `enders` or a NUL. Returns false if
// the built-in must decline.
bool os9_characters(const Machine *machine, int index, const char *enders, Buffer *text);

static inline size_t count_digits(const char *text) {
    return strspn(text, "0123456789");
}

static inline size_t sign_length(const char *text) {
    return *text == '+' || *text == '-';
}

// numbers.c
typedef enum { REAL_READ, REAL_HAS_TWO_POINTS, REAL_LACKS_DIGIT, REAL_OVERFLOWS } RealScan;
// Reads the number that starts `text`, which ends with a NUL.
RealScan os9_scan_real(const char *text, size_t *length, double *value);

// files.c. An action returns 0, ACTION_DECLINED or an error number, which the file's abort flag then deals with.
enum { ACTION_DECLINED = -1 };
typedef int FileAction(Machine *machine, File *file);
Step os9_act_on_file(Machine *machine, FileAction *action);

// Defines a built-in whose first argument is a file.
#define FILE_BUILTIN(name)                           \
    static FileAction act_##name;                    \
    Step builtin_os9_##name(Machine *machine) {      \
        return os9_act_on_file(machine, act_##name); \
    }                                                \
    static int act_##name(Machine *machine, File *file)

// Returns 0 if `dos_error` is, and otherwise `error`.
int os9_outcome(Machine *machine, int error, int dos_error);
// These return 0 if the file may be used in that way, and otherwise the error.
int os9_check_readable(const File *file, bool is_get);
int os9_check_writable(const File *file);

static inline Far buffer_variable(const File *file) {
    return far_add(file->variable, OS9_FILE_HEADER_SIZE);
}

static inline int answer(Machine *machine, int32_t result) {
    machine->result.i = result;
    return 0;
}

// text_input.c, text_output.c
int os9_load_line(Machine *machine, File *file); // unless the buffer variable stands for something already
int os9_text_get(Machine *machine, File *file);
int os9_text_put(Machine *machine, File *file);
int os9_show_blanks(Machine *machine, File *file);

// records.c
int os9_record_get(Machine *machine, File *file);
int os9_record_put(Machine *machine, File *file);

#endif

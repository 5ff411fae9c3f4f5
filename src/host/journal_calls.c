// The wrappers of the calls in journal_calls.def. Without a journal, each only passes its call on.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,performance-no-int-to-ptr): the linker's names
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "host/folder.h"
#include "host/journal.h"
#include "host/line_discipline.h"
#include "host/painter.h"
#include "host/process.h"
#include "host/speaker.h"
#include "host/surroundings.h"
#include "host/terminal.h"
#include "host/window.h"

enum {
    LOOK_INTERVAL = 30,  // milliseconds between looks for a pause, while input is awaited
    MOST_IGNORED = 1000, // machine code passes no site, but reads the clock
};

enum {
    NO_CALL, // what a replay would find past the end of the record
#define SPECIAL(name) CALL_##name,
#define CALL(name, ...) SPECIAL(name)
#define ACTION CALL
#include "host/journal_calls.def"
};

#define SPECIAL(name) __typeof__(name) __real_##name, __wrap_##name;
#define CALL(name, Result, parameters, arguments, output, size)                                      \
    SPECIAL(name)                                                                                    \
    Result __wrap_##name parameters {                                                                \
        Journal *journal = journal_current();                                                        \
        if (!journal) return __real_##name arguments;                                                \
        int64_t result = journal_begin(journal, CALL_##name) ? (int64_t)__real_##name arguments : 0; \
        journal_exchange_number(journal, &result);                                                   \
        journal_exchange(journal, output, size);                                                     \
        journal_end(journal);                                                                        \
        return (Result)result;                                                                       \
    }
#define ACTION(name, parameters, arguments)                                           \
    SPECIAL(name)                                                                     \
    void __wrap_##name parameters {                                                   \
        Journal *journal = journal_current();                                         \
        if (!journal || journal_begin(journal, CALL_##name)) __real_##name arguments; \
        if (journal) journal_end(journal);                                            \
    }
#include "host/journal_calls.def"

// Ends an entry with its result, and that many bytes if `bytes` is not NULL.
static int64_t finish(Journal *journal, int64_t result, void *bytes) {
    journal_exchange_number(journal, &result);
    if (bytes && result > 0) journal_exchange(journal, bytes, (size_t)result);
    journal_end(journal);
    return result;
}

// Returns the text, which the caller frees, or NULL. It takes `text` over.
static char *exchange_text(Journal *journal, char *text) {
    int64_t length = text ? (int64_t)strlen(text) : -1;
    journal_exchange_number(journal, &length);
    if (length < 0) return NULL;
    if (!text) text = alloc_zeroed((size_t)length + 1);
    journal_exchange(journal, text, (size_t)length);
    return text;
}

int __wrap_open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    Journal *journal = journal_current();
    int file = !journal || journal_begin(journal, CALL_open) ? __real_open(path, flags, mode) : 0;
    return journal ? (int)finish(journal, file, NULL) : file;
}

ssize_t __wrap_read(int file, void *bytes, size_t size) {
    Journal *journal = journal_current();
    if (!journal) return __real_read(file, bytes, size);
    while (!journal->is_replaying && __real_poll(&(struct pollfd){file, POLLIN, 0}, 1, LOOK_INTERVAL) <= 0)
        journal_offer_pause(journal);
    return finish(journal, journal_begin(journal, CALL_read) ? __real_read(file, bytes, size) : 0, bytes);
}

// What goes to the standard streams is not recorded, so that a debugger may flush them whenever it likes.
ssize_t __wrap_write(int file, const void *bytes, size_t size) {
    Journal *journal = journal_current();
    if (!journal) return __real_write(file, bytes, size);
    if (file == STDOUT_FILENO || file == STDERR_FILENO)
        return journal->is_replaying ? (ssize_t)size : __real_write(file, bytes, size);
    return finish(journal, journal_begin(journal, CALL_write) ? __real_write(file, bytes, size) : 0, NULL);
}

char *__wrap_realpath(const char *path, char *room) {
    Journal *journal = journal_current();
    if (!journal || room) return __real_realpath(path, room);
    char *found = exchange_text(journal, journal_begin(journal, CALL_realpath) ? __real_realpath(path, NULL) : NULL);
    journal_end(journal);
    return found;
}

int __wrap_ppoll(struct pollfd *watched, nfds_t count, const struct timespec *time, const sigset_t *signals) {
    Journal *journal = journal_current();
    if (!journal) return __real_ppoll(watched, count, time, signals);
    if (!time || time->tv_sec || time->tv_nsec) journal_offer_pause(journal);
    int ready = journal_begin(journal, CALL_ppoll) ? __real_ppoll(watched, count, time, signals) : 0;
    journal_exchange(journal, watched, count * sizeof *watched);
    return (int)finish(journal, ready, NULL);
}

// Most entries are these, so they hold only the difference from the last.
int64_t __wrap_host_steady_nanoseconds(void) {
    Journal *journal = journal_current();
    if (!journal) return __real_host_steady_nanoseconds();
    if (*journal->wants_pause && ++journal->ignored > MOST_IGNORED) journal_offer_pause(journal);
    bool is_live = journal_begin(journal, CALL_host_steady_nanoseconds);
    int64_t now = is_live ? __real_host_steady_nanoseconds() - journal->lost : 0;
    return journal->clock += finish(journal, now > journal->clock ? now - journal->clock : 0, NULL);
}

bool __wrap_host_list_folder(const Fence *fence, const char *path, FolderList *list) {
    Journal *journal = journal_current();
    if (!journal) return __real_host_list_folder(fence, path, list);
    bool is_live = journal_begin(journal, CALL_host_list_folder);
    int64_t count = is_live && __real_host_list_folder(fence, path, list) ? (int64_t)list->names.count : -1;
    journal_exchange_number(journal, &count);
    for (int64_t i = 0; i < count; i++) {
        char *name = exchange_text(journal, is_live ? alloc_string(list->names.items[i]) : NULL);
        if (!is_live && name) ARRAY_PUSH(list->names, arena_string(&list->text, name, strlen(name)));
        free(name);
    }
    journal_end(journal);
    return count >= 0;
}

// What would have ended the program stops it for the debugger.
void __wrap_terminal_interrupt(void) {
    Journal *journal = journal_current();
    if (!journal)
        __real_terminal_interrupt();
    else if (!journal->is_replaying)
        *journal->wants_pause = true;
}

void __wrap_painter_locate(const Painter *painter, int *column, int *row) {
    Journal *journal = journal_current();
    if (!journal || journal_begin(journal, CALL_painter_locate)) __real_painter_locate(painter, column, row);
    if (!journal) return;
    journal_exchange(journal, column, sizeof *column);
    journal_exchange(journal, row, sizeof *row);
    journal_end(journal);
}

Window *__wrap_window_new(const char *title, Buffer *problem) {
    Journal *journal = journal_current();
    if (!journal) return __real_window_new(title, problem);
    Window *window = journal_begin(journal, CALL_window_new) ? __real_window_new(title, problem) : NULL;
    char *text = exchange_text(journal, journal->is_replaying ? NULL : alloc_string(buffer_text(problem)));
    problem->size = 0;
    buffer_puts(problem, text ? text : "");
    free(text);
    return (Window *)finish(journal, (int64_t)window, NULL);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,performance-no-int-to-ptr)

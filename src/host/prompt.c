// libedit is loaded on demand, since linking it would slow the start of every run.
#include "host/prompt.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/fence.h"

// A signal handler has no other way to find it.
static volatile bool *volatile interrupted;

static void note_interrupt(int number) {
    (void)number;
    if (interrupted) *interrupted = true;
}

void prompt_catch_interrupts(volatile bool *flag) {
    struct sigaction action = {.sa_handler = flag ? note_interrupt : SIG_DFL};
    interrupted = flag;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGQUIT, &action, NULL);
}

bool prompt_open(Prompt *prompt, const char *path) {
    *prompt = (Prompt){.file = path ? fopen(path, "re") : stdin, .is_typed = !path && isatty(STDIN_FILENO)};
    void *library = prompt->is_typed && isatty(STDOUT_FILENO) ? dlopen("libedit.so.2", RTLD_NOW | RTLD_LOCAL) : NULL;
    if (library) {
        (void)setlocale(LC_CTYPE, "");
        *(void **)&prompt->remember = dlsym(library, "add_history");
        *(void **)&prompt->edit = prompt->remember ? dlsym(library, "readline") : NULL;
    }
    return prompt->file;
}

void prompt_close(Prompt *prompt) {
    if (prompt->file && prompt->file != stdin) (void)fclose(prompt->file);
}

// The caller frees it.
static char *next_line(Prompt *prompt, const char *text) {
    if (prompt->edit) return prompt->edit(text);
    if (prompt->is_typed) (void)fputs(text, stderr);
    char *line = NULL;
    clearerr(prompt->file);
    if (getline(&line, &(size_t){0}, prompt->file) >= 0) return line;
    free(line);
    return NULL;
}

bool prompt_read(Prompt *prompt, const char *text, Buffer *line) {
    if (interrupted) *interrupted = false;
    char *read = next_line(prompt, text);
    bool is_dropped = !read && prompt->is_typed && interrupted && *interrupted;
    if (!read && prompt->is_typed) (void)fputs("\n", stderr);
    if (!read) return is_dropped && prompt_read(prompt, text, line);
    if (prompt->edit && *read) prompt->remember(read);
    line->size = 0;
    buffer_append(line, read, strcspn(read, "\r\n"));
    free(read);
    return true;
}

int prompt_open_input(const char *path) {
    return open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
}

int prompt_open_terminal(const char *path) {
    int descriptor = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0 || isatty(descriptor)) return descriptor;
    host_close_after(descriptor, false);
    return -1;
}

void prompt_rewind(int descriptor) {
    lseek(descriptor, 0, SEEK_SET);
}

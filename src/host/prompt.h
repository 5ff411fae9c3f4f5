// Lines of commands: typed at a terminal, with libedit's editing and history if the host has it, or read from a file.
#ifndef MPA_HOST_PROMPT_H
#define MPA_HOST_PROMPT_H

#include <stdbool.h>
#include <stdio.h>

#include "base/buffer.h"

typedef struct {
    FILE *file;
    bool is_typed;
    char *(*edit)(const char *prompt); // NULL without libedit
    int (*remember)(const char *line);
} Prompt;

// `path` is NULL for standard input. A failure leaves its cause in errno.
bool prompt_open(Prompt *prompt, const char *path);
void prompt_close(Prompt *prompt);
// Replaces `line`, without its end. Returns false after the last.
bool prompt_read(Prompt *prompt, const char *text, Buffer *line);

// From now on Ctrl-C and Ctrl-\ only set this flag, and at the prompt drop the line. NULL undoes that.
void prompt_catch_interrupts(volatile bool *flag);

// Descriptors for a program's standard streams. These return -1 with the cause in errno.
int prompt_open_input(const char *path);
int prompt_open_terminal(const char *path);
// Puts a file back to its start, for another run.
void prompt_rewind(int descriptor);

#endif

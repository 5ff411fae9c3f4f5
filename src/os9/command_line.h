// What follows FILE on the command line of pascaln and pascals: run-time options, a colon, and the parameter string.
#ifndef MPA_OS9_COMMAND_LINE_H
#define MPA_OS9_COMMAND_LINE_H

#include "machine/os9_settings.h"
#include "pcode/image.h"

typedef struct {
    Os9Settings settings;
    MemoryRequests requests;
    Os9Switch reports_usage; // I
    Buffer line;
    char *parameter; // all of it, in `line`
} Os9CommandLine;

// These return 0, or an error number with its cause in `problem`.

// `parsed` starts zeroed. The caller frees its `line`.
int os9_parse_command_line(char *const *words, int count, Os9CommandLine *parsed, Buffer *problem);
// Gives the image the stack and heap that are asked for: by `requests`, or else by its own.
int os9_grant_memory(Image *image, const MemoryRequests *requests, Buffer *problem);

#endif

// The names of the files that commands read and write.
#ifndef MPA_CLI_NAMES_H
#define MPA_CLI_NAMES_H

#include "cli/options.h"

// From the last dot on, or the empty end of the path if it has no extension.
const char *name_extension(const char *path);
bool name_has_extension(const char *path, const char *extension); // in any letter case
// Appends the path with another extension.
void name_beside(const char *path, const char *extension, Buffer *name);
// Whether writing this file would replace a source, or FILE.
bool name_is_input(const char *output, const Request *request, const Image *image);
// For a FILE that does not exist: if TPC would have found one, in other letters or with .pas, appends a question.
void name_suggest(const char *path, Buffer *message);

#endif

// From the FILE on the command line to an image, whether FILE is source or a stored image.
#ifndef MPA_CLI_LOAD_H
#define MPA_CLI_LOAD_H

#include "cli/options.h"

enum { MAX_FILE_SIZE = 256 << 20 };

typedef enum {
    LOAD_WARNINGS = 1 << 0,   // look for warnings and show them
    LOAD_SYMBOLS = 1 << 1,    // give the image its types and symbols
    LOAD_ONLY_IMAGE = 1 << 2, // refuse source
    LOAD_PROGRAM = 1 << 3,    // refuse a unit
    LOAD_VERIFIED = 1 << 4    // verify the image even if the compiler has just made it
} LoadFlag;

typedef enum { LOAD_UNREADABLE, LOAD_BAD_IMAGE, LOAD_BAD_SOURCE, LOAD_NO_SWAP_FILE } LoadFailure;

// For the paged engine, these give an image whose code is in a swap file.

// Prints nothing. Whatever goes wrong, a missing file too, is a diagnostic. The caller owns the result and its image.
CompileResult load_file(const Request *request, unsigned flags);
// The same. If there is no image, `failure` says why.
CompileResult load_file_or_fail(const Request *request, unsigned flags, LoadFailure *failure);
// Returns NULL, with `problem` set. Only the paged engine can take the image from a descriptor.
Image *load_stored(const Request *request, ImageInput input, LoadFailure *failure, Buffer *problem);

// Prints the diagnostics, and returns NULL unless FILE is a program. The caller owns the image.
Image *load_program(const Request *request, unsigned flags);

// The text of each of an image's files, as far as the compiler reads it and in UTF-8; empty if it cannot be had.
Buffer *load_sources(const Image *image);
void load_free_sources(const Image *image, Buffer *sources);

#endif

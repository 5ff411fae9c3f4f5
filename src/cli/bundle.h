// Built executables. One is a copy of mpa, then a stored image, the native library, and a trailer that finds them.
#ifndef MPA_CLI_BUNDLE_H
#define MPA_CLI_BUNDLE_H

#include "pcode/pcode.h"

typedef struct {
    Code image, library;
    bool is_os9; // made by pascalt
} Bundle;

// `executable` starts empty. Returns false, with the cause in errno, if mpa cannot read itself.
bool bundle_make(const Bundle *bundle, Buffer *executable);

// Looks at the end of the running executable. What it finds stays mapped for the life of the process.
typedef enum { BUNDLE_NONE, BUNDLE_FOUND, BUNDLE_DAMAGED } BundleSearch;
BundleSearch bundle_find(Bundle *bundle);

#endif

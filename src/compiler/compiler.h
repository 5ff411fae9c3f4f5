// The compiler and linker as their clients see them: source in, diagnostics and an image out.
#ifndef MPA_COMPILER_COMPILER_H
#define MPA_COMPILER_COMPILER_H

#include "host/fence.h"
#include "pcode/image.h"

typedef ARRAY(const char *) StringList;

// A Pascal other than Turbo Pascal 7.
typedef struct Dialect Dialect;
const Dialect *dialect_find(const char *name);          // NULL if there is none
const char *dialect_image_name(const Dialect *dialect); // what it calls a stored image, or NULL

// Stands in for the file system where sources are concerned, as an editor's buffers do.
typedef struct {
    const char *(*find)(void *context, const char *folder, const char *name); // for one that is not on disk; or NULL
    bool (*read)(void *context, const char *path, Buffer *contents);          // a failure leaves its cause in errno
    void *context;
} SourceSupply;

// What the command line said. The compiler reads a TPC.CFG beside the source first, so that these win.
typedef struct {
    StringList unit_folders, include_folders, object_folders;
    StringList defines;
    const Dialect *dialect;                  // NULL for Turbo Pascal 7
    StringList externals;                    // the sources that define a dialect's external routines
    StringList switches;                     // each like "R+,N+" or "M4096,0,65536"
    uint32_t memory_kilobytes;               // --memory, or 0
    bool real_is_double;                     // --float=double
    uint32_t code_page;                      // --codepage, or 0
    bool is_protected;                       // --target dpmi
    bool wants_warnings;                     // without it, the analyses that only serve warnings are skipped
    bool wants_symbols;                      // the image gets its types and symbols
    const Fence *unit_fence, *include_fence; // where units, and all other files, may come from. The first is no smaller
    const SourceSupply *supply;              // or NULL
} CompileOptions;

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

// A note belongs to the error or warning before it.
typedef struct {
    Severity severity;
    int code; // TP7's error number; for a warning, ours; 0 for a note or a problem that TP7 has no number for
    const char *message;
    const char *hint;      // what to do about it, or NULL
    const char *file;      // NULL if it has no place, like a link error
    uint32_t line, column; // from 1, the column in bytes; line 0 if it concerns the whole file
    uint32_t length;       // of the marked span, in bytes on that line
    const char *line_text; // without its line end
} Diagnostic;

typedef struct {
    Arena arena; // owns the diagnostics' text
    ARRAY(Diagnostic) diagnostics;
    uint32_t error_count;
    bool is_unit; // the source is a unit: it was checked, and there is no image
    Image *image; // NULL after an error. The caller owns it
} CompileResult;

// `source` is the contents of `path`, which the caller has read.
CompileResult compile(const char *path, Code source, const CompileOptions *options);
void compile_result_free(CompileResult *result);

#endif

// The translator: P-code to one C file, for a shared library that runner.h can run.
#ifndef MPA_NATIVE_TRANSLATE_H
#define MPA_NATIVE_TRANSLATE_H

#include "pcode/image.h"

typedef struct {
    const bool *chosen; // a flag for each routine, or NULL for all of them
    bool counts_polls;  // for tests: leave when NativeLink.polls_left runs out
    uint32_t parts; // if above 1, the file is to be compiled this many times, with FILE_PART defined as 0, 1 and so on
} TranslateOptions;

size_t native_code_size(const Image *image, const bool *chosen); // bytes of P-code
void native_translate(const Image *image, TranslateOptions options, Buffer *out);

#endif

// The verifier: it establishes all that the engines assume about an image, so that no image can hurt the host.
// docs/image-format.md lists the rules. On failure each function appends the reason to `problem`.
#ifndef MPA_PCODE_VERIFY_H
#define MPA_PCODE_VERIFY_H

#include "pcode/image.h"

enum { MAX_PENDING_ARGUMENTS = 1024 };

bool verify_image(const Image *image, Buffer *problem);

// The two halves of verify_image. The first reads no P-code; the second needs the first to have passed, and reads the
// P-code of one routine.
bool verify_layout(const Image *image, Buffer *problem);
bool verify_routine(const Image *image, const Routine *routine, Buffer *problem);

// What is wrong with the types and symbols, or NULL. verify_layout asks.
const char *verify_symbols_fault(const Image *image);

#endif

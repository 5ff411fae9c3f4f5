// A small valid image, and an assembler with which a test replaces the code of its routines.
#ifndef MPA_TESTS_SAMPLE_IMAGE_H
#define MPA_TESTS_SAMPLE_IMAGE_H

#include "pcode/image.h"

// SUBJECT is a procedure with a frame of 16 bytes and 32 bytes of constants, and CHILD is nested in it. FUNCTION takes
// a Word and a variable, and returns an integer. STRANGER is nested in FUNCTION.
enum { MAIN, SUBJECT, CHILD, FUNCTION, STRANGER, HANDLER, SAMPLE_ROUTINES };

Image *sample_image_new(void);

// `text` has instructions between semicolons, as in "ENTER; CONST 1; top: ARG.u16; JUMP top". A jump's operand is a
// one-word label or a number of bytes, and a CASE's arms follow its operands as they are encoded.
void sample_assemble(Image *image, uint32_t routine, const char *text);

#endif

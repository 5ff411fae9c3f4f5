// 16-bit x86 instructions as text, by way of Zydis. The library is loaded on demand, and may be absent.
#ifndef MPA_HOST_X86_TEXT_H
#define MPA_HOST_X86_TEXT_H

#include "base/buffer.h"

typedef struct X86Text X86Text;

X86Text *x86_text_new(void); // NULL without the library
void x86_text_free(X86Text *text);

// Appends the instruction that `bytes` start with, as it reads at `offset`. Returns its size, or 0 if there is none.
uint32_t x86_text_append(X86Text *text, const uint8_t *bytes, uint32_t size, uint32_t offset, Buffer *out);

#endif

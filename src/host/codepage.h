// DOS code pages: what each byte looks like on the screen.
#ifndef MPA_HOST_CODEPAGE_H
#define MPA_HOST_CODEPAGE_H

#include <stdbool.h>
#include <stdint.h>

enum { DEFAULT_CODE_PAGE = 437, NOT_IN_PAGE = -1, REPLACEMENT_CHARACTER = 0xFFFD };

typedef struct {
    uint32_t characters[256];
} CodePage;

// Returns false if the host has no such page of single bytes. The upper half is then all REPLACEMENT_CHARACTER.
bool codepage_load(CodePage *page, uint32_t number);
// The byte for a character, or NOT_IN_PAGE.
int codepage_find(const CodePage *page, uint32_t character);
// Gives the capital of each byte from 128 up, or the byte itself if the page has none.
void codepage_capitals(uint32_t number, uint8_t capitals[128]);

#endif

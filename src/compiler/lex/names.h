// Interned names: two identifiers that Pascal takes for the same are one Name, so names compare as pointers.
#ifndef MPA_COMPILER_LEX_NAMES_H
#define MPA_COMPILER_LEX_NAMES_H

#include "compiler/errors.h"
#include "compiler/lex/source.h"

typedef enum {
#define TOKEN(NAME, ...) TOKEN_##NAME,
#define KEYWORD TOKEN
#include "compiler/lex/tokens.def"
    TOKEN_COUNT
} TokenKind;

typedef struct {
    const char *text;
    ErrorCode missing;
    bool is_keyword;
} TokenInfo;

extern const TokenInfo token_info[TOKEN_COUNT];

enum { SIGNIFICANT_LENGTH = 63 };

typedef struct {
    uint32_t hash;
    uint8_t length;
    uint8_t token; // TOKEN_IDENTIFIER, or the reserved word
    char text[];   // as it was first spelt; it lasts as long as the image
} Name;

typedef struct {
    Name **slots;
    uint32_t mask, count;
} NameTable;

void names_start(Compiler *c);
Name *name_intern(Compiler *c, const char *text, size_t length);
Name *name_intern_text(Compiler *c, const char *text); // up to its NUL
bool name_is(const Name *name, const char *word);
bool is_among_words(const char *words, const char *word, size_t length); // blanks part them; letter case is ignored

#endif

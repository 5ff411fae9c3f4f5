// The table of names, by open addressing.
#include <strings.h>

#include "compiler/context.h"

enum { FIRST_SLOTS = 1024, CASE_BIT = 0x20 };

const TokenInfo token_info[TOKEN_COUNT] = {
#define TOKEN(NAME, text, missing) {text, missing, false},
#define KEYWORD(NAME, text, missing) {text, missing, true},
#include "compiler/lex/tokens.def"
};

static void resize(NameTable *table, uint32_t size) {
    Name **slots = alloc_zeroed(size * sizeof(Name *));
    for (uint32_t i = 0; table->slots && i <= table->mask; i++) {
        if (!table->slots[i]) continue;
        uint32_t slot = table->slots[i]->hash & (size - 1);
        while (slots[slot]) slot = (slot + 1) & (size - 1);
        slots[slot] = table->slots[i];
    }
    free(table->slots);
    table->slots = slots;
    table->mask = size - 1;
}

void names_start(Compiler *c) {
    resize(&c->names, FIRST_SLOTS);
    for (int kind = 0; kind < TOKEN_COUNT; kind++)
        if (token_info[kind].is_keyword) name_intern_text(c, token_info[kind].text)->token = (uint8_t)kind;
}

// Ignoring the case bit folds the letters and keeps digits and the underscore distinct.
static bool same_letters(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i < length; i++)
        if ((a[i] ^ b[i]) & ~CASE_BIT) return false;
    return true;
}

Name *name_intern(Compiler *c, const char *text, size_t length) {
    NameTable *table = &c->names;
    if (length > SIGNIFICANT_LENGTH) length = SIGNIFICANT_LENGTH;
    uint32_t hash = 2166136261U; // FNV-1a
    for (size_t i = 0; i < length; i++) hash = (hash ^ ((uint8_t)text[i] | CASE_BIT)) * 16777619U;
    hash ^= hash >> 15;

    uint32_t slot = hash & table->mask;
    for (Name *name; (name = table->slots[slot]); slot = (slot + 1) & table->mask)
        if (name->hash == hash && name->length == length && same_letters(name->text, text, length)) return name;

    Name *name = arena_alloc(&c->program.arena, offsetof(Name, text) + length + 1);
    name->hash = hash;
    name->length = (uint8_t)length;
    memcpy(name->text, text, length);
    table->slots[slot] = name;
    if (++table->count > table->mask / 2) resize(table, 2 * (table->mask + 1));
    return name;
}

Name *name_intern_text(Compiler *c, const char *text) {
    return name_intern(c, text, strlen(text));
}

bool name_is(const Name *name, const char *word) {
    return strcasecmp(name->text, word) == 0;
}

bool is_among_words(const char *words, const char *word, size_t length) {
    for (size_t size; (size = strcspn(words, " ")); words += size + strspn(words + size, " "))
        if (size == length && strncasecmp(words, word, length) == 0) return true;
    return false;
}

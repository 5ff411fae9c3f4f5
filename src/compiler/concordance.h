// What an editor needs from a compilation: every token that the parser passed, and what each name stood for.
//
// Such a compilation makes no code, and goes on after errors that would end another, so its diagnostics are of no use.
// In any other, Compiler.concordance is NULL, and testing that is all that the hooks cost.
#ifndef MPA_COMPILER_CONCORDANCE_H
#define MPA_COMPILER_CONCORDANCE_H

#include "compiler/context.h"

// An identifier that asks what could stand in its place.
#define CURSOR_NAME "mpa_cursor_"

typedef enum {
    MENTION_USE,
    MENTION_DECLARATION,
    MENTION_REPETITION, // in the heading of a routine that has been declared before
    MENTION_GUESS       // in text that was passed over after an error
} Mention;

typedef struct {
    Extent extent;
    Symbol *symbol;  // or NULL
    uint8_t kind;    // TokenKind
    uint8_t mention; // Mention
} Word;

typedef ARRAY(Word) WordList;

// A name that is declared or repeated, other than a parameter's or a used unit's.
typedef struct {
    Symbol *symbol;
    Extent name;
    Extent whole; // with a routine's block; NOWHERE for a part of a type
} Declaration;

typedef struct Concordance {
    Compiler *compiler;
    CompileOptions options;
    CompileResult result;
    ARRAY(WordList) files; // by source, each in order
    ARRAY(Declaration) declarations;
    Extent cursor;          // of CURSOR_NAME, or NOWHERE
    ARRAY(Symbol *) offers; // what could be named there
    bool wants_member;      // so nothing else could stand there
} Concordance;

// Each symbol's extent is then that of its first declaration.
Concordance *concordance_new(const char *path, Code source, const CompileOptions *options);
void concordance_free(Concordance *concordance);

WordList *concordance_words(Concordance *concordance, const Source *source);
// How many of the words start before a position.
uint32_t words_before(const WordList *words, uint32_t position);
Word *concordance_word(Concordance *concordance, uint32_t position); // the one that starts there, or NULL
// The type of the designator that ends with a word, as far as the words tell; or NULL.
Type *designator_type(const WordList *words, const Word *last);
// The bracket that is open before a word, within its statement; or NULL.
const Word *open_bracket(const WordList *words, const Word *word);

// The hooks.
void concordance_pass(Compiler *c); // the parser leaves the token
void concordance_use(Compiler *c, Extent extent, Symbol *symbol);
void concordance_declare(Compiler *c, Symbol *symbol);
void concordance_repeat(Compiler *c, Symbol *symbol);
void concordance_declare_parameter(Compiler *c, const Parameter *parameter);
void concordance_repeat_parameters(Compiler *c, const Signature *repeated, const Signature *first);
void concordance_end_declaration(Compiler *c, Extent start);
void concordance_miss_member(Compiler *c, const Type *type);
void concordance_finish(Compiler *c);

#endif

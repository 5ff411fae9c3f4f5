// Source text to tokens. The parser sees one token; directives and include files are dealt with on the way to it.
#ifndef MPA_COMPILER_LEX_LEXER_H
#define MPA_COMPILER_LEX_LEXER_H

#include "compiler/lex/characters.h"
#include "compiler/lex/names.h"
#include "link/link.h"

enum { MAX_STRING_LENGTH = 255 };

typedef struct {
    TokenKind kind;
    Extent extent;
    uint32_t file, line;
    union {
        Name *name; // of an identifier or a reserved word
        int32_t integer;
        uint32_t length; // of a string, whose characters are in Compiler.literal
    };
    long double real;
} Token;

// A file that is being read.
typedef struct Input {
    const char *cursor, *start, *end;
    uint32_t position; // of `start`
    uint32_t file, line, depth;
    const struct Input *includer;
} Input;

typedef uint32_t Switches; // a bit for each letter

static inline Switches switch_bit(char letter) {
    return 1U << (letter - 'A');
}

// The conditional symbols, newest first.
typedef struct Define {
    const Name *name;
    bool is_defined;
    const struct Define *older;
} Define;

typedef struct Conditional {
    Extent extent;
    const struct Conditional *outer;
} Conditional;

// A copy of it is enough to go on reading a module later.
typedef struct {
    Token token;
    Extent previous; // of the token before
    TokenKind previous_kind;
    int32_t brackets; // parentheses, records and objects that have been opened, less `)` and `end`; for recovery
    Input input;
    Switches switches;
    const Define *defines;
    const Conditional *conditionals; // those that are open
    bool is_past_heading;            // where global switches may no longer be set
    bool is_in_statements;           // where no file may be included
    bool omits_lines;                // the routines that start now get no line numbers
    bool is_baci;                    // BACI's liberties are allowed
    int32_t dotted_brackets;         // how many `(.` are open, for a dialect whose reals may end in a point
    const Dialect *dialect;          // NULL for Turbo Pascal 7
} Lexer;

static inline uint32_t input_position(const Input *input, const char *at) {
    return input->position + (uint32_t)(at - input->start);
}

static inline bool is_past_line(const Input *input, const char *at) {
    return at == input->end || *at == '\r' || *at == '\n';
}

// Passes over blanks, to where a token or a comment starts.
static inline const char *skip_to_token(Lexer *lexer) {
    Input *input = &lexer->input;
    const char *start = input->cursor;
    for (; *start && (uint8_t)*start <= ' '; start++) input->line += ends_line(start);
    lexer->token.extent.start = input_position(input, start);
    return input->cursor = start;
}

// lexer.c
bool scan_symbol(Compiler *c); // false if what was at the cursor is no token, and has been passed over
_Noreturn void fail_unclosed(Compiler *c, const char *what, Extent opener);
void lexer_start(Compiler *c, uint32_t file, Switches switches); // reads the first token
void lexer_include(Compiler *c, uint32_t file);
void advance(Compiler *c);
void lexer_reread_as_string(Compiler *c); // the token is a caret where a value belongs, as in ^M
void lexer_skip_assembler(Compiler *c);   // from the token 'asm' to its 'end'
void lexer_finish(Compiler *c);           // at a module's final dot
const char *token_spelling(Compiler *c);  // of an identifier; it lasts as long as the image
const char *lexer_peek(Compiler *c);      // the text of the next token, and all that follows it

// A comment that starts with a dollar sign.
typedef struct {
    Extent extent;
    const char *text, *end; // after the dollar sign, and at the closing bracket
} Directive;

// Passes over text that is not compiled, up to the end of the next directive.
Directive lexer_next_directive(Compiler *c);

// literals.c: these read the token at the cursor.
void scan_number(Compiler *c);
void scan_string(Compiler *c);
void scan_assembler_string(Compiler *c); // between single or double quotes

// directives.c
typedef struct {
    bool is_valid;
    char unknown;     // a letter that is no switch of TP7's, or 0
    Switches touched; // the switches that were named
    const char *rest; // after a last comma, where a directive of another kind may follow; or NULL
} SwitchList;

void obey_directive(Compiler *c, Directive directive);
void include_file(Compiler *c, Directive directive); // its text is the name
Switches default_switches(void);
SwitchList read_switches(const char *text, Switches *switches); // like "R+,I-"
bool read_memory_sizes(const char *text, MemorySizes *sizes);   // like "16384,0,655360"
const Define *define_symbol(Compiler *c, const Define *older, const Name *name, bool is_defined);

// requests.c
bool is_memory_request(const char *text);
// Returns what follows their last comma, or NULL if there is nothing or one of them is malformed.
const char *read_memory_requests(Compiler *c, const char *text);

#endif

// The state of one compilation, which every stage of the compiler shares.
//
//   lex/       source files to tokens, with directives and conditional compilation
//   parse/     the grammar; each rule checks what it has read by calling check/
//   check/     types, symbols, and the rules that turn operands into a typed tree
//   standard/  the routines of unit System that no Pascal heading can describe
//   asm/       machine code: the built-in assembler, `inline` and object files
//   concurrent/  processes, semaphores and monitors
//   os9/       the OS-9 dialect, behind the hooks of dialect.h
//   generate/  one routine's tree to P-code
#ifndef MPA_COMPILER_CONTEXT_H
#define MPA_COMPILER_CONTEXT_H

#include <setjmp.h>

#include "compiler/check/symbols.h"
#include "compiler/compiler.h"
#include "compiler/config.h"
#include "compiler/diagnostics.h"
#include "compiler/generate/writer.h"
#include "compiler/lex/lexer.h"
#include "host/codepage.h"
#include "host/path.h"
#include "link/link.h"

typedef enum { MODULE_IN_INTERFACE, MODULE_WAITING, MODULE_IN_IMPLEMENTATION, MODULE_DONE } ModuleState;

// One name in a `uses` clause.
typedef struct Use {
    Module *unit;
    bool is_in_interface;
    struct Use *next;
} Use;

// The program, or a unit.
struct Module {
    Name *name; // NULL for a program without a heading
    uint32_t number;
    ModuleState state;
    bool is_standard, is_monitor;
    bool is_support; // the compiler has added it: no `uses` clause names it
    Scope scope;
    Use *uses, *last_use;
    Procedure *initialization; // or NULL
    Extent overlay_directive;  // the {$O} that names it, or NOWHERE
    uint32_t variable_bytes, constant_bytes;
    const Visible *imports;                // the scopes of the units that it uses
    struct ObjectRequest *object_requests; // from {$L}
    Lexer lexer;                           // where its implementation starts, while it waits

    struct Monitor *monitors; // the latest that it declares
    Scope monitor_routines;   // those of their routines that have plain names
};

typedef struct Monitor {
    Module names; // M.Name is found as a unit's name is
    Scope exports;
    Symbol *lock;
    struct Monitor *earlier;
} Monitor;

// Where the parser is. An abandoned attempt restores it.
typedef struct {
    const Visible *visible;
    Procedure *routine; // NULL outside any body or routine
    uint32_t depth;     // of recursion in the parser
    uint32_t loops;
    Monitor *monitor; // whose declarations are being read, or NULL
    bool is_in_cobegin;
    bool is_in_inline; // where a slash separates
    bool is_muted;     // in the body of a routine whose heading had an error, so that more would only follow from it
} Nesting;

struct Compiler {
    Lexer lexer;
    Switches switches; // as they were at the start of the statement or declaration
    Nesting nesting;
    Module *module;

    Arena arena;      // symbols and types
    Arena tree_arena; // the tree of the body being compiled
    NameTable names;
    PredefinedTypes types;
    ARRAY(Source) sources;
    KnownFolders known_folders;
    ARRAY(Module *) modules;       // System is the first
    ARRAY(Module *) waiting;       // units whose interface has been compiled, in that order
    ARRAY(Procedure *) procedures; // by number
    uint32_t next_waiting;
    Module *outermost;               // declares the names that lie outside System's scope; NULL until one is needed
    struct Os9 *os9;                 // NULL except in that dialect
    struct Concurrency *concurrency; // NULL until the program uses processes
    struct PendingPointer *pending_pointers;
    bool is_in_type_section;
    Meaning meaning; // of the identifier at `meaning_position`
    uint32_t meaning_position;
    Scope unknown_names; // those that have been reported
    uint8_t literal[MAX_STRING_LENGTH];
    CodePage *code_page; // NULL until a literal needs it
    Buffer scratch;      // for paths and file contents

    CodeWriter writer;
    LinkProgram program;
    bool wants_symbols;      // the options ask for them, or a unit that the program uses needs them
    struct WithScope *withs; // the latest, if symbols are wanted

    const CompileOptions *options;
    Config config;

    struct Concordance *concordance; // NULL unless an editor has asked
    CompileResult *result;
    jmp_buf *recovery, *outermost_recovery;
    uint32_t last_diagnostic; // its index plus 1, or 0 if it was left out
    uint32_t last_error_token, warning_count;
    bool has_refused_line_comment;         // only the first is reported
    const char *quoted_line, *quoted_copy; // the line of the last diagnostic, in its source and in the result
};

// parse/overlays.c
void overlay_unit(Compiler *c, const Name *name, Extent extent); // obeys {$O Name}; `name` is NULL if it is missing
void check_overlays(Compiler *c);

// asm/object_files.c
void request_object_file(Compiler *c, const char *name, Extent extent); // obeys {$L Name}

static inline bool switch_is_on(const Compiler *c, char letter) {
    return c->switches & switch_bit(letter);
}

// Whether the code that is being compiled may move or be dropped, and its literals with it.
static inline bool may_be_overlaid(const Compiler *c) {
    return switch_is_on(c, 'O') && c->module->number != MAIN_UNIT && !c->options->is_protected;
}

static inline bool is_main_program(const Compiler *c, const Module *module) {
    return module->number == MAIN_UNIT && !c->result->is_unit;
}

#endif

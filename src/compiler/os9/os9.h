// Microware's OS-9 Pascal: what the files of this folder share. docs/os9-dialect.md describes the language.
#ifndef MPA_COMPILER_OS9_OS9_H
#define MPA_COMPILER_OS9_OS9_H

#include "compiler/dialect.h"
#include "compiler/standard/routines.h"
#include "pcode/os9_interface.h"

extern const Dialect os9_dialect;

// The dialect's part of one compilation.
typedef struct Os9 {
    Scope names; // the predeclared ones
    Symbol *input, *output, *syserr, *sysparam;
    Symbol *heap_limit; // see os9/runtime/pointers.c
    Scope parameters;   // in the heading of the program that is being read
} Os9;

// lexer.c
void os9_scan(Compiler *c);
Name *os9_name(Compiler *c, const char *text, size_t length);

// operators.c
Node *os9_binary(Compiler *c, TokenKind token, Node *left, Node *right);
Node *os9_negation(Compiler *c, Node *operand);
Node *os9_dereference(Compiler *c, Node *operand);
Node *os9_parse_slice(Compiler *c, Node *array, Node *start);
Node *os9_checked(Compiler *c, Opcode check, Node *value, int error); // with CHECK_INTEGER or CHECK_BYTE
Type *os9_char_array(Compiler *c, int32_t low, int32_t high);

// routines.c
void os9_declare_routines(Compiler *c, Scope *scope);

// An operand pair that stands for a run of characters.
typedef struct {
    Node *address, *count;
} Characters;

Characters os9_characters_of(Compiler *c, Node *value);

// files.c
StandardProcedure os9_read, os9_write, os9_open, os9_sysreport;
typedef enum { OS9_TEXT = 1, OS9_TYPED = 2, OS9_ANY_FILE = 3 } Os9FileKinds;
Node *os9_parse_file(Compiler *c, Os9FileKinds allowed); // gives its address, like the next
Node *os9_file_address(Compiler *c, Symbol *file);

// everywhere.c: reads the arguments of sysreport. Gives the file, or NULL if none is named, and sets the message.
Node *os9_parse_report(Compiler *c, Block *block, Node **message);

#endif

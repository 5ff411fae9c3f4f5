// Machine code while it is being put together: a list of pieces whose offsets, and whose jumps' sizes, come later.
#ifndef MPA_COMPILER_ASM_CODE_H
#define MPA_COMPILER_ASM_CODE_H

#include "compiler/check/tree.h"

typedef enum { BASE_NONE, BASE_SECTION, BASE_ROUTINE, BASE_BLOCK, BASE_LABEL, BASE_CODE } Base;

// A number, which may count from a place that only the linker knows.
typedef struct {
    Base base;
    union {
        uint32_t number; // of a section, a routine or a block
        Symbol *label;
    };
    int32_t value;
} Address;

typedef enum {
    PIECE_BYTES,
    PIECE_OFFSET,   // a word: the offset of `address`
    PIECE_SEGMENT,  // a word: its segment
    PIECE_DISTANCE, // a word: how far it is from the word's end
    PIECE_JUMP,     // to the label in `address`. `bytes[0]` is the opcode of its short form
    PIECE_MARK      // no bytes: where the label in `address` is, if there is one
} PieceKind;

enum { PIECE_ROOM = 14, OPCODE_SHORT_JUMP = 0xEB };

typedef struct Piece {
    uint8_t kind, size;
    uint8_t bytes[PIECE_ROOM];
    Address address;
    Origin origin;
    Extent extent;   // of a jump's operand
    uint32_t offset; // in the routine's machine code, once that is laid out
    struct Piece *next;
} Piece;

// Machine code with no P-code between its ends: adjoining `asm` and `inline` statements, or one use of a macro.
struct Stretch {
    Arena *arena;
    Origin origin; // of what is being put
    Piece *first, *last;
    uint32_t arguments; // how many of those that P-code has pushed it pops
    Scope exits;        // stand-ins for the labels in P-code to which it jumps
    Stretch *next;      // in its routine
};

Stretch *stretch_new(Compiler *c, Arena *arena);
void add_to_routine(Compiler *c, Stretch *stretch); // the one that is being compiled
Piece *put_piece(Stretch *stretch, PieceKind kind, uint32_t size, Address address);
void put_byte(Stretch *stretch, uint32_t byte);
void put_word(Stretch *stretch, uint32_t word);
void put_address(Stretch *stretch, PieceKind part, Address address); // a word
void put_mark(Stretch *stretch, Symbol *label);

// Where the variable's own bytes are, or those of its address if it is passed by one. A local's counts from BP.
Address variable_address(Compiler *c, Symbol *variable);

Address data_segment_address(Compiler *c);

// Adds what is known of the address to the word `at` bytes in. Returns the fixup that adds the rest.
Fixup relocate(uint8_t *bytes, uint32_t at, PieceKind part, Address address);

// layout.c: gives the routine's stretches their exits and offsets, and their bytes to the linker.
void lay_out_machine_code(Compiler *c, Procedure *routine);

#endif

// Adding pieces to a stretch of machine code.
#include "compiler/asm/code.h"

#include "compiler/asm/asm.h"
#include "compiler/parse/parser.h"

Stretch *stretch_new(Compiler *c, Arena *arena) {
    Stretch *stretch = ARENA_NEW(arena, Stretch);
    stretch->arena = arena;
    stretch->origin = token_origin(c);
    put_mark(stretch, NULL);
    return stretch;
}

void add_to_routine(Compiler *c, Stretch *stretch) {
    Procedure *routine = c->nesting.routine;
    if (!c->lexer.is_in_statements) return; // a macro in a constant expression never runs
    *(routine->last_stretch ? &routine->last_stretch->next : &routine->stretches) = stretch;
    routine->last_stretch = stretch;
}

Piece *put_piece(Stretch *stretch, PieceKind kind, uint32_t size, Address address) {
    Piece piece = {(uint8_t)kind, (uint8_t)size, .address = address, .origin = stretch->origin};
    Piece *added = arena_copy(stretch->arena, &piece, sizeof piece);
    *(stretch->last ? &stretch->last->next : &stretch->first) = added;
    return stretch->last = added;
}

void put_byte(Stretch *stretch, uint32_t byte) {
    Piece *piece = stretch->last;
    if (piece->kind != PIECE_BYTES || piece->size == PIECE_ROOM || piece->origin.line != stretch->origin.line)
        piece = put_piece(stretch, PIECE_BYTES, 0, (Address){0});
    piece->bytes[piece->size++] = (uint8_t)byte;
}

void put_word(Stretch *stretch, uint32_t word) {
    put_byte(stretch, word);
    put_byte(stretch, word >> 8);
}

void put_address(Stretch *stretch, PieceKind part, Address address) {
    if (address.base != BASE_NONE)
        put_piece(stretch, part, 2, address);
    else
        put_word(stretch, part == PIECE_SEGMENT ? far_segment((Far)address.value) : (uint32_t)address.value);
}

void put_mark(Stretch *stretch, Symbol *label) {
    Piece *mark = put_piece(stretch, PIECE_MARK, 0, (Address){label ? BASE_LABEL : BASE_NONE, .label = label});
    if (label) label->mark = mark;
}

Address variable_address(Compiler *c, Symbol *variable) {
    Symbol *storage = storage_of(variable);
    int32_t offset = storage->offset + (storage != variable ? variable->offset : 0);
    if (storage->storage == STORAGE_GLOBAL) return (Address){BASE_SECTION, {storage->section}, offset};
    if (c->nesting.routine && storage->level < c->nesting.routine->level) storage->is_captured = true;
    storage->shows_tail = storage->type->kind == TYPE_STRING;
    return (Address){.value = offset};
}

Address data_segment_address(Compiler *c) {
    return (Address){BASE_SECTION, {c->program.anchors[ANCHOR_INPUT].target}, 0};
}

Fixup relocate(uint8_t *bytes, uint32_t at, PieceKind part, Address address) {
    static const FixupKind kinds[][PIECE_DISTANCE + 1] = {
        [BASE_SECTION] = {[PIECE_OFFSET] = FIXUP_DATA_OFFSET, FIXUP_DATA_SEGMENT},
        [BASE_ROUTINE] = {[PIECE_OFFSET] = FIXUP_ROUTINE_OFFSET, FIXUP_ROUTINE_SEGMENT, FIXUP_ROUTINE_DISTANCE},
        [BASE_BLOCK] = {[PIECE_OFFSET] = FIXUP_MACHINE_OFFSET, FIXUP_MACHINE_SEGMENT, FIXUP_MACHINE_DISTANCE}};
    if (part != PIECE_SEGMENT) store_u16(bytes + at, load_u16(bytes + at) + (uint16_t)address.value);
    return (Fixup){at, address.number, kinds[address.base][part]};
}

Statement *machine_statement(Compiler *c, Stretch *stretch) {
    Statement *statement = statement_new(c, STATEMENT_MACHINE);
    add_to_routine(c, statement->stretch = stretch);
    return statement;
}

// Programs jump from one `inline` statement into the next by counting bytes.
bool join_machine_statements(Compiler *c, Statement *earlier, const Statement *later) {
    if (!earlier || earlier->kind != STATEMENT_MACHINE || later->kind != STATEMENT_MACHINE) return false;
    Stretch *whole = earlier->stretch;
    whole->last->next = later->stretch->first;
    whole->last = later->stretch->last;
    whole->next = NULL;
    c->nesting.routine->last_stretch = whole;
    return true;
}

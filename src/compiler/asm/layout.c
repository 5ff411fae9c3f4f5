// One routine's machine code, from pieces to the bytes and fixups that the linker takes.
#include "compiler/asm/asm.h"
#include "compiler/asm/code.h"
#include "pcode/machine_code.h"

enum { SHORT_SIZE = 2, NEAR_SIZE = 3, OPCODE_NEAR_JUMP = 0xE9 };

#define EACH_PIECE(piece, routine)                                                  \
    for (Stretch *stretch = (routine)->stretches; stretch; stretch = stretch->next) \
        for (Piece *piece = stretch->first; piece; piece = piece->next)

static bool is_conditional(const Piece *jump) {
    return jump->bytes[0] >> 4 == 7;
}

// Returns the stand-in for a label that lies in P-code.
static Symbol *exit_to(Compiler *c, Stretch *stretch, Symbol *label) {
    Symbol *stand_in = scope_find(&stretch->exits, label->name);
    if (stand_in) return stand_in;
    if (stretch->exits.count == MAX_MACHINE_EXITS - 1)
        fail(c, E_TOO_COMPLEX, NOWHERE, "assembler may jump to at most %d labels outside it", MAX_MACHINE_EXITS - 1);
    stand_in = symbol_new(c, label->name, label->spelling, label->extent);
    scope_add(c, &stretch->exits, stand_in);
    label->is_used = true;
    return stand_in;
}

static void put_exit(Stretch *stretch, uint32_t number) {
    put_byte(stretch, MACHINE_EXIT_FIRST);
    put_byte(stretch, MACHINE_EXIT_SECOND);
    put_byte(stretch, number);
}

static void add_exits(Compiler *c, const Procedure *routine, Stretch *stretch) {
    for (Piece *piece = stretch->first; piece; piece = piece->next)
        if (piece->address.base == BASE_LABEL && !piece->address.label->mark)
            piece->address.label = exit_to(c, stretch, piece->address.label);
    uint32_t number = 0;
    if (!is_machine_routine(routine)) put_exit(stretch, number);
    for (Symbol *stand_in = stretch->exits.first; stand_in; stand_in = stand_in->next) {
        put_mark(stretch, stand_in);
        put_exit(stretch, ++number);
    }
    put_mark(stretch, NULL);
}

static uint32_t assign_offsets(const Procedure *routine) {
    uint32_t offset = 0;
    EACH_PIECE(piece, routine) {
        piece->offset = offset;
        offset += piece->size;
    }
    return offset;
}

static int32_t distance_from(const Piece *piece, uint32_t skipped) {
    return (int32_t)(piece->address.label->mark->offset - piece->offset - skipped);
}

// As in TP7, jumps start long, and one shrinks if it reaches even with the bytes that it then saves still there. So a
// forward JZ is short over 124 bytes but not over 125 (asm/jump-sizes). Returns the size of the code.
static uint32_t size_jumps(const Procedure *routine) {
    EACH_PIECE(piece, routine) {
        if (piece->kind == PIECE_JUMP) piece->size = NEAR_SIZE + (is_conditional(piece) ? SHORT_SIZE : 0);
    }
    for (;;) {
        uint32_t size = assign_offsets(routine);
        bool has_shrunk = false;
        EACH_PIECE(piece, routine) {
            if (piece->kind != PIECE_JUMP || piece->size == SHORT_SIZE) continue;
            int32_t distance = distance_from(piece, SHORT_SIZE);
            if (distance != (int8_t)distance) continue;
            piece->size = SHORT_SIZE;
            has_shrunk = true;
        }
        if (!has_shrunk) return size;
    }
}

// A conditional jump that does not reach is its opposite, over a near jump.
static void write_jump(Compiler *c, const Piece *jump, uint8_t *at) {
    int32_t distance = distance_from(jump, jump->size);
    if (jump->size == SHORT_SIZE) {
        at[0] = jump->bytes[0];
        at[1] = (uint8_t)distance;
        return;
    }
    if (is_conditional(jump)) {
        *at++ = jump->bytes[0] ^ 1;
        *at++ = NEAR_SIZE;
    } else if (jump->bytes[0] != OPCODE_SHORT_JUMP) {
        report(c, E_CODE_GENERATION, jump->extent, "'%s' cannot reach its label, which is %d bytes away",
               extent_text(c, jump->extent), abs(distance));
        hint(c, "LOOP and JCXZ reach about 127 bytes; count or test CX and use a conditional jump, which has no limit");
    }
    at[0] = OPCODE_NEAR_JUMP;
    store_u16(at + 1, distance);
}

static Address within_block(Address address, uint32_t block) {
    if (address.base != BASE_LABEL && address.base != BASE_CODE) return address;
    uint32_t start = address.base == BASE_LABEL ? address.label->mark->offset : 0;
    return (Address){BASE_BLOCK, {block}, (int32_t)(start + (uint32_t)address.value)};
}

void lay_out_machine_code(Compiler *c, Procedure *routine) {
    for (Stretch *stretch = routine->stretches; stretch; stretch = stretch->next) add_exits(c, routine, stretch);
    routine->machine_block = machine_block_new(&c->program, c->module->number, size_jumps(routine));
    MachineBlock *block = &c->program.machine_blocks.items[routine->machine_block];
    EACH_PIECE(piece, routine) {
        uint8_t *at = block->bytes + piece->offset;
        if (piece->kind == PIECE_MARK) continue;
        if (piece->kind == PIECE_BYTES)
            memcpy(at, piece->bytes, piece->size);
        else if (piece->kind == PIECE_JUMP)
            write_jump(c, piece, at);
        else
            ARRAY_PUSH(block->fixups, relocate(block->bytes, piece->offset, piece->kind,
                                               within_block(piece->address, routine->machine_block)));
        if (!block->lines.count || block->lines.items[block->lines.count - 1].line != piece->origin.line)
            ARRAY_PUSH(block->lines, (LineEntry){piece->offset, piece->origin.line, .file = piece->origin.file});
    }
}

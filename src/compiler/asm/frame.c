// The machine code with which an `assembler` routine starts and ends: TP7's, since programs count on its length.
#include "base/bounds.h"
#include "compiler/asm/asm.h"
#include "compiler/asm/code.h"
#include "compiler/parse/parser.h"

#define PUT_BYTES(out, literal) put_bytes(out, (const uint8_t *)(literal), sizeof(literal) - 1)

static void put_bytes(Stretch *out, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) put_byte(out, bytes[i]);
}

typedef struct {
    uint32_t locals, popped; // in bytes
    bool is_linked;          // through BP
    bool has_286, checks_stack;
} Frame;

// The address for a string result stays on the stack.
static Frame frame_of(Compiler *c, const Procedure *routine) {
    const Routine *described = &c->program.routines.items[routine->number].routine;
    uint32_t pushed = routine_parameter_bytes(described) + (routine->parent ? 2 : 0);
    return (Frame){.locals = round_up_to_even(routine->locals_size),
                   .popped = pushed - (routine->result ? sizeof(Far) : 0),
                   .is_linked = pushed || routine->locals_size || routine->is_interrupt,
                   .has_286 = switch_is_on(c, 'G'),
                   .checks_stack = switch_is_on(c, 'S') && !routine->is_interrupt};
}

bool has_machine_frame(Compiler *c, const Procedure *routine) {
    return !routine->is_external && !routine->is_interrupt && frame_of(c, routine).is_linked;
}

// The routine's P-code checks the stack. An instruction without effect takes the room of TP7's far call.
static void put_stack_check(Stretch *out, uint32_t locals) {
    if (locals) {
        PUT_BYTES(out, "\xB8"); // mov ax, locals
        put_word(out, locals);
    } else {
        PUT_BYTES(out, "\x31\xC0"); // xor ax, ax
    }
    PUT_BYTES(out, "\x2E\x8D\xB4\x00\x00"); // lea si, [si]
}

static void put_link(Stretch *out, Frame frame) {
    if (frame.has_286 && frame.locals && !frame.checks_stack) {
        PUT_BYTES(out, "\xC8"); // enter locals, 0
        put_word(out, frame.locals);
        put_byte(out, 0);
        return;
    }
    PUT_BYTES(out, "\x55\x89\xE5"); // push bp; mov bp, sp
    if (frame.checks_stack) put_stack_check(out, frame.locals);
    if (frame.locals > INT8_MAX) {
        PUT_BYTES(out, "\x81\xEC"); // sub sp, locals
        put_word(out, frame.locals);
    } else if (frame.locals) {
        PUT_BYTES(out, "\x83\xEC");
        put_byte(out, frame.locals);
    }
}

static void put_entry(Compiler *c, Stretch *out, const Procedure *routine, Frame frame) {
    if (routine->is_interrupt) PUT_BYTES(out, "\x50\x53\x51\x52\x56\x57\x1E\x06"); // push ax .. es
    if (frame.is_linked) put_link(out, frame);
    if (!routine->is_interrupt) return;
    PUT_BYTES(out, "\xB8"); // mov ax, seg @Data
    put_address(out, PIECE_SEGMENT, data_segment_address(c));
    PUT_BYTES(out, "\x8E\xD8"); // mov ds, ax
}

static void put_exit(Stretch *out, const Procedure *routine, Frame frame) {
    if (frame.is_linked && frame.has_286)
        PUT_BYTES(out, "\xC9"); // leave
    else if (frame.locals)
        PUT_BYTES(out, "\x89\xEC\x5D"); // mov sp, bp; pop bp
    else if (frame.is_linked)
        PUT_BYTES(out, "\x5D");
    if (routine->is_interrupt) {
        PUT_BYTES(out, "\x07\x1F\x5F\x5E\x5A\x59\x5B\x58\xCF"); // pop es .. ax; iret
        return;
    }
    put_byte(out, (routine->is_far ? 0xCB : 0xC3) - (frame.popped != 0)); // ret
    if (frame.popped) put_word(out, frame.popped);
}

Statement *parse_assembler_body(Compiler *c) {
    const Procedure *routine = c->nesting.routine;
    latch_switches(c);
    if (!is_machine_routine(routine)) return parse_asm_statement(c);
    Stretch *out = stretch_new(c, &c->tree_arena);
    Frame frame = frame_of(c, routine);
    put_entry(c, out, routine, frame);
    parse_asm(c, out);
    put_exit(out, routine, frame);
    return machine_statement(c, out);
}

// Decoding calls, of routines, built-ins and machine code, and returns.
#include "gate/gate.h"
#include "interp/decode.h"
#include "interp/pieces.h"
#include "machine/frames.h"
#include "pcode/overlay_file.h"

static void set_moved_arguments(Decoder *decoder, const Statement *statement, Fused *fused) {
    decode_set_cell(fused, 0, decode_frame_cell(decoder, pushed_offset(decoder->body, statement->pushed)));
    fused->stride = (uint16_t)(pushed_bytes(statement->pushed) - pushed_bytes(statement->after));
}

// Emits what must come before a call into or out of an overlay. An address is in the accumulator by now.
static void pass_stub(Decoder *decoder, const Statement *statement) {
    const Machine *machine = decoder->vm->machine;
    const Routine *caller = decoder->body->routine;
    const Routine *callee = statement->root->op == OP_CALL ? &decoder->image->routines[statement->root->value] : NULL;
    bool enters = callee && routine_calls_through_stub(caller, callee), leaves = caller->flags & ROUTINE_OVERLAID;
    if (callee && !enters && !(leaves && (callee->flags & ROUTINE_FAR))) return;
    uint16_t segment = (uint16_t)far_segment(caller->address);
    Cell code_segment = leaves ? decode_host_cell(machine_at(machine, overlay_load_segment_address(caller)))
                               : decode_constant(decoder, &segment, sizeof segment);
    Fused *fused = decode_emit(decoder, callee ? stub_handler : stub_indirect_handler);
    fused->detail = callee ? statement->root->value : NO_ROUTINE;
    set_moved_arguments(decoder, statement, fused);
    decode_set_cell(fused, 1, decode_host_cell(machine->closed_stubs + (enters ? far_segment(callee->address) : 0)));
    decode_set_cell(fused, 2, code_segment);
    if (!(caller->flags & ROUTINE_ALLOCATES)) fused->stride = 0;
}

static void set_return_address(const Decoder *decoder, const Statement *statement, Fused *call) {
    Far back = routine_code_address(decoder->body->routine, statement[1].pc);
    call->call.link = (far_offset(back) << 16) - frames_stack_base(decoder->image);
    call->call.return_offset = (uint16_t)far_offset(back);
    call->call.return_segment = (uint16_t)far_segment(back);
}

void decode_call(Decoder *decoder, const Statement *statement) {
    const Node *root = statement->root;
    const Body *body = decoder->body;
    bool is_direct = root->op == OP_CALL;
    bool allocates = body->routine->flags & ROUTINE_ALLOCATES, has_overlays = decoder->image->overlay_size;
    if (!is_direct && (allocates || has_overlays)) decode_accumulate(decoder, root->children[0]);
    if (has_overlays) pass_stub(decoder, statement);
    Fused *fused;
    if (allocates) {
        fused = decode_emit(decoder, call_allocating_handler);
        set_moved_arguments(decoder, statement, fused);
    } else if (is_direct) {
        fused = decode_emit(decoder, call_handler);
    } else if (has_overlays) {
        fused = decode_emit(decoder, call_indirect_handlers[PLACE_ACC]);
    } else {
        const Node *address = root->children[0];
        Operand target = {.place = PLACE_ACC};
        if (node_is_load(address) && address->type == DATA_S32)
            target = decode_source(decoder, address);
        else
            decode_accumulate(decoder, address);
        fused = decode_emit_on(decoder, call_indirect_handlers[target.place], target);
    }
    uint32_t linkage = is_direct ? routine_linkage_bytes(&decoder->image->routines[root->value]) : FAR_LINKAGE;
    fused->detail = is_direct ? root->value : NO_ROUTINE;
    fused->call.depth = body_stack_depth(body, statement->pushed) + linkage;
    set_return_address(decoder, statement, fused);
    if (pieces_serve(decoder->vm, decoder->routine)) decode_emit(decoder, cross_handler)->position.pc = statement[1].pc;
}

// The call that ForEach makes for each item. Done by the engine, it would take two pauses.
static bool call_local(Decoder *decoder, const Statement *statement) {
    const Node *root = statement->root;
    if (root->value != BUILTIN_CALL_LOCAL || root->op != OP_BUILTIN || decode_is_probed(decoder) ||
        decoder->vm->pieces || (decoder->body->routine->flags & (ROUTINE_ALLOCATES | ROUTINE_OVERLAID)))
        return false;
    for (uint32_t i = 0; i < root->count; i++)
        decode_integer(decoder, root->children[i], INTO_32, decode_host_cell(&decoder->vm->machine->call.arguments[i]));
    Fused *fused = decode_emit(decoder, call_local_handler);
    fused->at[0] = body_stack_depth(decoder->body, statement->pushed);
    set_return_address(decoder, statement, fused);
    decode_emit(decoder, finish_local_handler);
    return true;
}

void decode_builtin(Decoder *decoder, const Statement *statement) {
    if (call_local(decoder, statement)) return;
    const Node *root = statement->root;
    bool is_plain = root->count < ANY_ARGUMENTS && strspn(builtins[root->value].parameters, "i") == root->count;
    Handler handler = builtin_handlers[is_plain ? root->count : ANY_ARGUMENTS][root->op == OP_BUILTIN_IO];
    decode_arguments(decoder, root, handler, root->value);
}

void decode_machine_code(Decoder *decoder, const Statement *statement) {
    GateEntry entry = gate_entry(decoder->image, decoder->body, statement);
    decode_emit_on(decoder, machine_code_handler, (Operand){.first = decode_constant(decoder, &entry, sizeof entry)});
}

void decode_return(Decoder *decoder, const Node *value) {
    const Routine *routine = decoder->body->routine;
    Machine *machine = decoder->vm->machine;
    bool has_nested = routine->flags & ROUTINE_HAS_NESTED;
    Handler handler = return_handlers[has_nested];
    Operand result = {0};
    if (value && value->kind == 'i') {
        result = decode_direct_source(decoder, value);
        handler = return_integer_handlers[result.place][result.type][has_nested];
    } else if (value) {
        decode_float_store(decoder, value, data_for_float_kind(value->kind), decode_host_cell(&machine->result));
    }
    result.second = decode_host_cell(&machine->display[routine->level]);
    decode_emit_on(decoder, decoder->routine == decoder->image->main ? finish_handler : handler, result);
}

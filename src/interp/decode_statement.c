// Decoding a routine, statement by statement.
#include "interp/decode.h"
#include "lift/revise.h"
#include "machine/frames.h"
#include "machine/probe.h"

static void decode_site(Decoder *decoder) {
    Probe *probe = decoder->vm->machine->probe;
    const bool *flag = probe ? probe->site(probe, (Position){decoder->routine, decoder->statement->pc}) : NULL;
    if (!flag) return;
    Fused *fused = decode_emit(decoder, probe_handler);
    decode_set_cell(fused, 0, decode_host_cell(probe));
    decode_set_cell(fused, 1, decode_host_cell(flag));
}

// `F := value` just before the return is returned directly: nothing can see the result variable afterwards.
static bool decode_result_store(Decoder *decoder, uint32_t number) {
    const Body *body = decoder->body;
    const Node *store = body->statements[number].root, *value = store->children[0];
    const Node *next = body->statements[decode_final_target(body, number + 1)].root;
    if (next->op != OP_RETURN_VALUE || store->level != (int32_t)body->routine->level || store->offset >= 0)
        return false;
    const Node *load = next->children[0];
    if (load->op != OP_LOAD_VARIABLE || load->level != store->level || load->offset != store->offset ||
        load->kind != value->kind || data_types[load->type].size != data_types[store->type].size)
        return false;
    decode_return(decoder, node_narrowed(decoder->scratch, value, load->type));
    return true;
}

static void decode_stack_statement(Decoder *decoder, const Node *root) {
    const Body *body = decoder->body;
    if (root->op == OP_ALLOCATE) decode_accumulate(decoder, root->children[0]);
    Fused *fused = decode_emit(decoder, root->op == OP_ENTER ? enter_handler : allocate_handler);
    fused->call.depth = body_stack_depth(body, NULL);
    fused->call.lowest_bp = frames_lowest_bp(decoder->image, body->routine, body->most_pushed);
    if (root->op == OP_ENTER && (body->routine->flags & ROUTINE_ALLOCATES))
        decode_emit(decoder, allocate_nothing_handler);
    if (root->op == OP_ENTER) decode_site(decoder); // a call skips the first instruction
    if (!decoder->vm->lowest_sp) return;
    fused = decode_emit(decoder, measure_stack_handler);
    fused->call.depth = body->routine->frame_size + body->most_pushed;
    fused->detail = root->op == OP_ALLOCATE;
}

// Returns how many statements it covered.
static uint32_t decode_statement(Decoder *decoder, uint32_t number) {
    const Statement *statement = &decoder->body->statements[number];
    const Node *root = statement->root;
    if (statement->is_elsewhere) {
        decode_emit(decoder, cross_handler);
        return 1;
    }
    if (root->op != OP_ENTER) decode_site(decoder);
    if (decoder->vm->stages_planes && decode_staged(decoder, root)) return 1;
    switch (root->op) {
    case OP_ENTER:
    case OP_ALLOCATE: decode_stack_statement(decoder, root); break;
    case OP_STORE_VARIABLE:
        if (!decode_is_probed(decoder) && decode_result_store(decoder, number)) break;
        // fall through
    case OP_STORE: decode_store(decoder, root); break;
    case OP_STORE_SET: decode_store_set(decoder, root); break;
    case OP_ARG:
    case OP_ARG_REF:
        decode_store_to_cell(decoder, root->children[0], root->op == OP_ARG ? root->type : DATA_S32,
                             decode_frame_cell(decoder, pushed_offset(decoder->body, statement->after)));
        break;
    case OP_CALL:
    case OP_CALL_INDIRECT: decode_call(decoder, statement); break;
    case OP_BUILTIN:
    case OP_BUILTIN_IO: decode_builtin(decoder, statement); break;
    case OP_ASM:
    case OP_ASM_FUNCTION: decode_machine_code(decoder, statement); break;
    case OP_RETURN: decode_return(decoder, NULL); break;
    case OP_RETURN_VALUE: decode_return(decoder, root->children[0]); break;
    case OP_JUMP: decode_jump(decoder, number); break;
    case OP_JUMP_IF: return decode_branch(decoder, number);
    case OP_CASE: decode_case(decoder, statement); break;
    default: decode_operation(decoder, root, (Cell){0}); break;
    }
    return 1;
}

Decoded decode_routine(Interp *vm, uint32_t routine) {
    const Image *image = vm->machine->image;
    return decode_body(vm, &vm->arena, routine, body_lift(&vm->scratch, image, &image->routines[routine]));
}

Decoded decode_body(Interp *vm, Arena *arena, uint32_t routine, const Body *body) {
    const Image *image = vm->machine->image;
    const Os9Settings *os9 = vm->machine->os9;
    if (os9_revises_code(os9))
        body = body_revised(&vm->scratch, body,
                            (Revision){os9->has_iso_mod == OS9_ON, os9->aborts_on_arithmetic == OS9_ON});
    Decoder *decoder =
        &(Decoder){.vm = vm, .image = image, .body = body, .arena = arena, .scratch = &vm->scratch, .routine = routine};
    Decoded decoded = {.statements = ARENA_ARRAY(arena, DecodedStatement, body->count),
                       .count = body->count,
                       .lowest_bp = frames_lowest_bp(image, body->routine, body->most_pushed)};
    ARRAY(uint32_t) covered = {0};
    for (uint32_t number = 0, next = 0; number < body->count; number++) {
        const Statement *statement = decoder->statement = &body->statements[number];
        decoded.statements[number] =
            (DecodedStatement){statement->pc, decoder->code.count, body_stack_depth(body, statement->pushed)};
        decoder->temporaries = 0;
        if (number < next) ARRAY_PUSH(covered, number);
        if (number >= next && statement->is_reachable) next = number + decode_statement(decoder, number);
    }
    // The stepper may hand over in the middle of a `for` step, so its rest, which ends in a jump, has code of its own.
    ARRAY_EACH (number, covered) {
        decoder->statement = &body->statements[*number];
        decoded.statements[*number].first = decoder->code.count;
        decoder->temporaries = 0;
        decode_statement(decoder, *number);
    }
    ARRAY_FREE(covered);
    decoded.length = decoder->code.count;
    decoded.code = arena_copy(arena, decoder->code.items, decoder->code.count * sizeof(Fused));
    decode_link(decoder, &decoded);
    ARRAY_FREE(decoder->links);
    ARRAY_FREE(decoder->code);
    arena_reset(&vm->scratch);
    return decoded;
}

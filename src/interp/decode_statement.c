// Decoding statements, and linking the jumps between them.
#include "gate/gate.h"
#include "interp/decode.h"
#include "interp/pieces.h"
#include "lift/revise.h"
#include "machine/frames.h"
#include "machine/probe.h"
#include "pcode/overlay_file.h"

enum { LARGEST_CASE_TABLE = 1024, MOST_THREADED_JUMPS = 8 };

// Until the routine is complete, a jump names a statement.
typedef struct {
    uint32_t instruction, statement;
    const Statement *choice; // if it is a CASE
} Link;

typedef struct {
    Decoder decoder;
    ARRAY(Link) links;
} Flow;

// A debugger must see each statement run where it is written, so none is merged with one that comes after a jump.
static bool is_probed(const Decoder *decoder) {
    return decoder->vm->machine->probe;
}

static void decode_site(Decoder *decoder) {
    Probe *probe = decoder->vm->machine->probe;
    const bool *flag = probe ? probe->site(probe, (Position){decoder->routine, decoder->statement->pc}) : NULL;
    if (!flag) return;
    Fused *fused = decode_emit(decoder, probe_handler);
    decode_set_cell(fused, 0, decode_host_cell(probe));
    decode_set_cell(fused, 1, decode_host_cell(flag));
}

static Into into_for(DataType type) {
    return data_types[type].size == 1 ? INTO_8 : data_types[type].size == 2 ? INTO_16 : INTO_32;
}

static void store_to_cell(Decoder *decoder, const Node *value, DataType type, Cell cell) {
    if (value->kind == 'i')
        decode_integer(decoder, value, into_for(type), cell);
    else
        decode_float_store(decoder, value, type, cell);
}

// If a store adds to what its target holds, returns the amount.
static const Node *increase_of(Decoder *decoder, const Node *store, const Node *value) {
    if (value->op != OP_ADD && value->op != OP_SUB) return NULL;
    const Node *old = value->children[0], *amount = value->children[1];
    bool is_same = store->op == OP_STORE ? old->op == OP_LOAD && node_equal(old->children[0], store->children[0])
                                         : old->op == OP_LOAD_VARIABLE;
    if (!is_same || data_types[old->type].size != data_types[store->type].size ||
        memcmp(old->operands, store->operands, sizeof old->operands) != 0)
        return NULL;
    return value->op == OP_ADD ? amount : node_unary(decoder->scratch, OP_NEG, amount);
}

static void store_integer(Decoder *decoder, const Node *store, const Node *value) {
    DataType type = store->type == DATA_S8 ? DATA_U8 : store->type == DATA_S16 ? DATA_U16 : store->type;
    if (type != DATA_S32) value = node_low_word(value);
    const Node *amount = increase_of(decoder, store, value);
    Address address = decode_address_of(decoder, store);
    Operand right = decode_right(decoder, amount ? amount : value, !decode_place_is_free(decoder, address));
    Operand place = decode_place(decoder, address, type);
    Handler handler = (amount ? increase_handlers : store_handlers)[place.place][type][decode_right_form(right)];
    decode_emit_on_both(decoder, handler, place, right);
}

void decode_store(Decoder *decoder, const Node *store) {
    const Node *value = store->children[store->count - 1];
    Cell cell;
    if (decode_variable(decoder, store, &cell))
        store_to_cell(decoder, value, store->type, cell);
    else if (value->kind == 'i')
        store_integer(decoder, store, value);
    else
        decode_float_store_at(decoder, store);
}

static void decode_store_set(Decoder *decoder, const Node *store) {
    Operand set = {.first = decode_wide(decoder, store->children[1])};
    decode_accumulate(decoder, store->children[0]);
    Operand extent = {.offset = (uint16_t)store->operands[0], .stride = (uint16_t)store->operands[1]};
    decode_emit_on_both(decoder, store_set_handler, extent, set);
}

static void set_moved_arguments(Decoder *decoder, const Statement *statement, Fused *fused) {
    decode_set_cell(fused, 0, decode_frame_cell(decoder, pushed_offset(decoder->body, statement->pushed)));
    fused->stride = (uint16_t)(pushed_bytes(statement->pushed) - pushed_bytes(statement->after));
}

// Emits what must come before a call into or out of an overlay. An address is in the accumulator by now.
static void decode_stub(Decoder *decoder, const Statement *statement) {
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

static void decode_call(Decoder *decoder, const Statement *statement) {
    const Node *root = statement->root;
    const Body *body = decoder->body;
    bool is_direct = root->op == OP_CALL;
    bool allocates = body->routine->flags & ROUTINE_ALLOCATES, has_overlays = decoder->image->overlay_size;
    if (!is_direct && (allocates || has_overlays)) decode_accumulate(decoder, root->children[0]);
    if (has_overlays) decode_stub(decoder, statement);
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
static bool decode_local_call(Decoder *decoder, const Statement *statement) {
    const Node *root = statement->root;
    if (root->value != BUILTIN_CALL_LOCAL || root->op != OP_BUILTIN || is_probed(decoder) || decoder->vm->pieces ||
        (decoder->body->routine->flags & (ROUTINE_ALLOCATES | ROUTINE_OVERLAID)))
        return false;
    for (uint32_t i = 0; i < root->count; i++)
        decode_integer(decoder, root->children[i], INTO_32, decode_host_cell(&decoder->vm->machine->call.arguments[i]));
    Fused *fused = decode_emit(decoder, call_local_handler);
    fused->at[0] = body_stack_depth(decoder->body, statement->pushed);
    set_return_address(decoder, statement, fused);
    decode_emit(decoder, finish_local_handler);
    return true;
}

static void decode_builtin(Decoder *decoder, const Node *root) {
    bool is_plain = root->count < ANY_ARGUMENTS && strspn(builtins[root->value].parameters, "i") == root->count;
    Handler handler = builtin_handlers[is_plain ? root->count : ANY_ARGUMENTS][root->op == OP_BUILTIN_IO];
    decode_arguments(decoder, root, handler, root->value);
}

static void decode_return(Decoder *decoder, const Node *value) {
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

// Where a jump to this statement ends up, short of passing a loop's head.
static uint32_t final_target(const Body *body, uint32_t target) {
    for (int i = 0; i < MOST_THREADED_JUMPS; i++) {
        const Statement *statement = &body->statements[target];
        if (statement->root->op != OP_JUMP || statement->target <= target || statement->loop_end) break;
        target = statement->target;
    }
    return target;
}

// Makes the newest instruction jump to a statement. `head` is the loop that it thereby starts again, if any.
static void link_last(Flow *flow, uint32_t target, const Statement *head) {
    Decoder *decoder = &flow->decoder;
    if (!is_probed(decoder)) target = final_target(decoder->body, target);
    ARRAY_PUSH(flow->links, (Link){decoder->code.count - 1, target, NULL});
    if (!head) return;
    Fused *jump = &decoder->code.items[decoder->code.count - 1];
    jump->poll = (int32_t)head->pc;
    jump->is_quiet = !head->polls;
}

static const Statement *head_if_backward(const Decoder *decoder, uint32_t target) {
    const Statement *statement = &decoder->body->statements[target];
    return statement <= decoder->statement ? statement : NULL;
}

static void decode_branch(Flow *flow, const Node *condition, uint32_t target, const Statement *head) {
    Decoder *decoder = &flow->decoder;
    bool is_negated = condition->op == OP_IS_ZERO;
    Fused *fused = decode_membership(decoder, is_negated ? condition->children[0] : condition, branch_member_handlers);
    if (fused)
        fused->detail = !is_negated;
    else
        decode_test(decoder, condition, branch_handlers, true);
    link_last(flow, target, head);
}

static bool decode_for_step(Flow *flow, uint32_t number) {
    Decoder *decoder = &flow->decoder;
    ForStep step;
    if (!body_for_step(decoder->body, number, &step) || !decode_is_simple(decoder, step.counter) ||
        !decode_is_simple(decoder, step.limit))
        return false;
    Operand counter = decode_right(decoder, step.counter, false), limit = decode_right(decoder, step.limit, false);
    decode_emit_on_both(decoder, for_step_handlers[counter.type][limit.place == PLACE_CELL], counter, limit)->detail =
        step.step;
    link_last(flow, step.head, &decoder->body->statements[step.head]);
    return true;
}

static bool is_return(const Node *root) {
    return root->op == OP_RETURN || root->op == OP_RETURN_VALUE;
}

static void plain_jump(Flow *flow, uint32_t target, const Statement *head) {
    decode_emit(&flow->decoder, jump_handler);
    link_last(flow, target, head);
}

// A jump to a return, a loop's test or a `for` step does that work itself, which saves a dispatch.
static void decode_jump(Flow *flow, uint32_t number) {
    Decoder *decoder = &flow->decoder;
    const Body *body = decoder->body;
    uint32_t target = final_target(body, body->statements[number].target);
    const Statement *there = &body->statements[target];
    if (there->root->op == OP_JUMP && there->target < target && !there->loop_end) {
        target = there->target;
        there = &body->statements[target];
    }
    const Statement *head = there->loop_end ? there : NULL;
    if (decoder->vm->stages_planes) {
        plain_jump(flow, target, head);
    } else if (is_return(there->root)) {
        decoder->statement = there;
        decode_return(decoder, there->root->count ? there->root->children[0] : NULL);
    } else if (decode_for_step(flow, target)) {
        plain_jump(flow, target + FOR_STEP_LENGTH, NULL);
    } else if (target <= number && there->root->op == OP_JUMP_IF && there->target > target) {
        decoder->statement = there;
        decode_branch(flow, node_negation(decoder->scratch, there->root->children[0]), target + 1, head);
        if (there->target != number + 1) plain_jump(flow, there->target, NULL);
    } else {
        plain_jump(flow, target, head);
    }
}

// `F := value` just before the return is returned directly: nothing can see the result variable afterwards.
static bool decode_result_store(Decoder *decoder, uint32_t number) {
    const Body *body = decoder->body;
    const Node *store = body->statements[number].root, *value = store->children[0];
    const Node *next = body->statements[final_target(body, number + 1)].root;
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
static uint32_t decode_statement(Flow *flow, uint32_t number) {
    Decoder *decoder = &flow->decoder;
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
        if (!is_probed(decoder) && decode_result_store(decoder, number)) break;
        // fall through
    case OP_STORE: decode_store(decoder, root); break;
    case OP_STORE_SET: decode_store_set(decoder, root); break;
    case OP_ARG:
    case OP_ARG_REF:
        store_to_cell(decoder, root->children[0], root->op == OP_ARG ? root->type : DATA_S32,
                      decode_frame_cell(decoder, pushed_offset(decoder->body, statement->after)));
        break;
    case OP_CALL:
    case OP_CALL_INDIRECT: decode_call(decoder, statement); break;
    case OP_BUILTIN:
    case OP_BUILTIN_IO:
        if (!decode_local_call(decoder, statement)) decode_builtin(decoder, root);
        break;
    case OP_ASM:
    case OP_ASM_FUNCTION: {
        GateEntry entry = gate_entry(decoder->image, decoder->body, statement);
        decode_emit_on(decoder, machine_code_handler,
                       (Operand){.first = decode_constant(decoder, &entry, sizeof entry)});
        break;
    }
    case OP_RETURN: decode_return(decoder, NULL); break;
    case OP_RETURN_VALUE: decode_return(decoder, root->children[0]); break;
    case OP_JUMP:
        if (is_probed(decoder))
            plain_jump(flow, statement->target, head_if_backward(decoder, statement->target));
        else
            decode_jump(flow, number);
        break;
    case OP_JUMP_IF:
        if (decode_for_step(flow, number)) return FOR_STEP_LENGTH;
        decode_branch(flow, root->children[0], statement->target, head_if_backward(decoder, statement->target));
        break;
    case OP_CASE:
        decode_accumulate(decoder, root->children[0]);
        decode_emit(decoder, case_search_handler);
        ARRAY_PUSH(flow->links, (Link){decoder->code.count - 1, statement->target, statement});
        break;
    default: decode_operation(decoder, root, (Cell){0}); break;
    }
    return 1;
}

static const Fused *entry_of(const Decoded *decoded, uint32_t statement) {
    return decoded->code + decoded->statements[statement].first;
}

static void link_case(Arena *arena, const Decoded *decoded, Fused *fused, const Statement *statement) {
    uint32_t count = (uint32_t)statement->root->operands[1];
    const CaseArm *arms = statement->arms;
    int64_t span = count ? (int64_t)arms[count - 1].high - arms[0].low + 1 : 0;
    if (span == 0 || span > LARGEST_CASE_TABLE) {
        FusedArm *sorted = ARENA_ARRAY(arena, FusedArm, count);
        for (uint32_t i = 0; i < count; i++)
            sorted[i] = (FusedArm){arms[i].low, arms[i].high, entry_of(decoded, arms[i].target)};
        fused->choice.table = sorted;
        fused->choice.count = count;
        return;
    }
    const Fused **table = ARENA_ARRAY(arena, const Fused *, (size_t)span);
    for (int64_t i = 0; i < span; i++) table[i] = fused->target;
    for (uint32_t i = 0; i < count; i++)
        for (int64_t value = arms[i].low; value <= arms[i].high; value++)
            table[value - arms[0].low] = entry_of(decoded, arms[i].target);
    fused->handler = case_table_handler;
    fused->choice.table = table;
    fused->choice.first = arms[0].low;
    fused->choice.count = (uint32_t)span;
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
    Flow flow = {
        .decoder = {
            .vm = vm, .image = image, .body = body, .arena = arena, .scratch = &vm->scratch, .routine = routine}};
    Decoder *decoder = &flow.decoder;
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
        if (number >= next && statement->is_reachable) next = number + decode_statement(&flow, number);
    }
    // The stepper may hand over in the middle of a `for` step, so its rest, which ends in a jump, has code of its own.
    ARRAY_EACH (number, covered) {
        decoder->statement = &body->statements[*number];
        decoded.statements[*number].first = decoder->code.count;
        decoder->temporaries = 0;
        decode_statement(&flow, *number);
    }
    ARRAY_FREE(covered);
    decoded.length = decoder->code.count;
    decoded.code = arena_copy(arena, decoder->code.items, decoder->code.count * sizeof(Fused));
    ARRAY_EACH (link, flow.links) {
        decoded.code[link->instruction].target = entry_of(&decoded, link->statement);
        if (link->choice) link_case(arena, &decoded, &decoded.code[link->instruction], link->choice);
    }
    ARRAY_FREE(flow.links);
    ARRAY_FREE(decoder->code);
    arena_reset(&vm->scratch);
    return decoded;
}

// Calls of routines. Arguments are passed as C's, and reach the block only if native code leaves.
#include "machine/frames.h"
#include "native/emit.h"

bool emit_is_packed(const Emitter *emitter, uint32_t routine, uint32_t parameter) {
    return emitter->image->routines[routine].parameters.bytes[parameter] == PARAMETER_REF &&
           !routine_is_inlined(&emitter->plan->routines[routine]);
}

// `callee` is NO_ROUTINE for a dispatcher.
static const char *argument_list(Emitter *emitter, const Statement *statement, int32_t callee) {
    const char *list = "";
    uint32_t before = statement->after ? statement->after->count : 0;
    for (const Pushed *pushed = statement->pushed; pushed != statement->after; pushed = pushed->below) {
        bool packs = callee != NO_ROUTINE && emit_is_packed(emitter, (uint32_t)callee, pushed->count - before - 1);
        list = emit_text(emitter, ", %s(%s)%s", packs ? "ref_pack" : "", emit_argument_name(emitter, pushed), list);
    }
    return list;
}

const char *emit_direct_call(Emitter *emitter, uint32_t callee, const char *bp, const char *arguments) {
    return emit_text(emitter, "r%u(%s%s%s)", callee, bp, arguments,
                     emitter->plan->routines[callee].is_resumable ? ", 0" : "");
}

// For a call through a VMT, returns the object's link to it and sets the slot. Otherwise returns NULL.
static const Node *vmt_link(const Node *target, int32_t *slot) {
    Address address = address_flatten(target->op == OP_LOAD ? target->children[0] : target, target->operands[0]);
    bool is_virtual = target->op == OP_LOAD && address.root->op == OP_DATA_ADDR && address.count == 0;
    *slot = is_virtual ? (uint16_t)address.offset : -1;
    return is_virtual ? address.root->children[0] : NULL;
}

static uint32_t dispatcher_for(Emitter *emitter, const Statement *statement, int32_t vmt_slot) {
    size_t count = (size_t)statement->root->operands[0];
    uint8_t *parameters = arena_alloc(&emitter->dispatcher_text, count);
    const Pushed *pushed = statement->pushed;
    for (size_t i = count; i > 0; i--, pushed = pushed->below) parameters[i - 1] = pushed->parameter;
    Dispatcher wanted = {{parameters, (uint32_t)count}, emit_result_kind(statement + 1), vmt_slot};
    ARRAY_EACH (known, emitter->dispatchers) {
        if (code_equal(known->parameters, wanted.parameters) && known->result == wanted.result &&
            known->vmt_slot == wanted.vmt_slot)
            return (uint32_t)(known - emitter->dispatchers.items);
    }
    ARRAY_PUSH(emitter->dispatchers, wanted);
    return emitter->dispatchers.count - 1;
}

void emit_call(Emitter *emitter, const Statement *statement) {
    const Node *root = statement->root;
    const char *arguments = argument_list(emitter, statement, root->op == OP_CALL ? root->value : NO_ROUTINE), *call;
    uint32_t depth = body_stack_depth(emitter->body, statement->pushed);
    if (emitter->body->routine->flags & ROUTINE_ALLOCATES)
        depth += pushed_bytes(statement->pushed) - pushed_bytes(statement->after);
    char result;
    if (root->op == OP_CALL) {
        const Routine *callee = &emitter->image->routines[root->value];
        if (!emitter->plan->routines[root->value].body) {
            emit_guard(emitter, "1");
            return;
        }
        if (routine_calls_through_stub(emitter->body->routine, callee))
            emit_guard(emitter, emit_text(emitter, "link.closed_stubs[%u]", far_segment(callee->address)));
        for (uint32_t level = callee->level - 1; level > 0; level--)
            arguments = emit_text(emitter, ", f%u%s", level, arguments);
        call = emit_direct_call(emitter, (uint32_t)root->value,
                                emit_text(emitter, "bp - allocated - %u", depth + routine_linkage_bytes(callee)),
                                arguments);
        result = callee->result;
        if (emitter->plan->routines[root->value].has_machine_code)
            emit_linkage(emitter, statement, callee, depth + routine_linkage_bytes(callee));
    } else {
        int32_t slot;
        const Node *link = vmt_link(root->children[0], &slot);
        call = emit_text(emitter, "d%u(%s, bp - allocated - %u%s)", dispatcher_for(emitter, statement, slot),
                         emit_value(emitter, link ? link : root->children[0]), depth + FAR_LINKAGE, arguments);
        result = emit_result_kind(statement + 1);
        if (emitter->plan->has_addressed_machine_code) emit_linkage(emitter, statement, NULL, depth + FAR_LINKAGE);
    }
    const char *outcome = emit_bind(emitter, emit_result_type(result), call);
    emitter->exits[emitter->statement] |= EXIT_IN_CALL;
    emit_line(emitter, "if (UNLIKELY(%s.left)) {", outcome);
    if (root->op == OP_CALL_INDIRECT) emit_guard(emitter, emit_text(emitter, "%s.left == NOT_CALLED", outcome));
    emit_line(emitter, "goto U%u;\n}", emitter->statement);
    if (result != '-') emit_line(emitter, "r%c = %s.value;", result, outcome);
}

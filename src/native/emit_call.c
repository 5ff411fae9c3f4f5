// Calls of routines and built-ins. Arguments are passed as C's, and reach the block only if native code leaves.
#include "machine/frames.h"
#include "native/emit.h"

const char *emit_result_type(char kind) {
    return kind == 'i' ? "Result_i" : kind == 'f' ? "Result_f" : kind == 'x' ? "Result_x" : "Result_none";
}

static const char *argument_list(Emitter *emitter, const Statement *statement) {
    const char *list = "";
    for (const Pushed *pushed = statement->pushed; pushed != statement->after; pushed = pushed->below)
        list = emit_text(emitter, ", %s%s", emit_argument_name(emitter, pushed), list);
    return list;
}

static const char *direct_call(Emitter *emitter, uint32_t callee, const char *bp, const char *arguments) {
    return emit_text(emitter, "r%u(%s%s%s)", callee, bp, arguments,
                     emitter->plan->routines[callee].is_resumable ? ", 0" : "");
}

// The slot of a call through a VMT, or -1.
static int32_t vmt_slot(const Node *target) {
    if (target->op != OP_LOAD) return -1;
    Address address = address_flatten(target->children[0], target->operands[0]);
    return address.root->op == OP_DATA_ADDR && address.count == 0 ? (uint16_t)address.offset : -1;
}

static uint32_t dispatcher_for(Emitter *emitter, const Statement *statement) {
    size_t count = (size_t)statement->root->operands[0];
    uint8_t *parameters = arena_alloc(&emitter->dispatcher_text, count);
    const Pushed *pushed = statement->pushed;
    for (size_t i = count; i > 0; i--, pushed = pushed->below) parameters[i - 1] = pushed->parameter;
    Dispatcher wanted = {
        {parameters, (uint32_t)count}, emit_result_kind(statement + 1), vmt_slot(statement->root->children[0])};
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
    const char *arguments = argument_list(emitter, statement), *call;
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
        call = direct_call(emitter, (uint32_t)root->value,
                           emit_text(emitter, "bp - allocated - %u", depth + routine_linkage_bytes(callee)), arguments);
        result = callee->result;
        if (emitter->plan->routines[root->value].has_machine_code)
            emit_linkage(emitter, statement, callee, depth + routine_linkage_bytes(callee));
    } else {
        call = emit_text(emitter, "d%u(%s, bp - allocated - %u%s)", dispatcher_for(emitter, statement),
                         emit_value(emitter, root->children[0]), depth + FAR_LINKAGE, arguments);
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

const char *emit_value_accessor(char kind) {
    return kind == 'i' ? "s32" : kind == 'f' ? "double" : "extended";
}

void emit_builtin(Emitter *emitter, const Node *root) {
    const char *values[MAX_POPS];
    for (int i = 0; i < root->count; i++)
        values[i] = emit_bind(emitter, emit_kind_type(root->children[i]->kind), emit_value(emitter, root->children[i]));
    emit_line(emitter, "uint8_t *machine = link.machine;");
    for (int i = 0; i < root->count; i++)
        emit_line(emitter, "store_%s(machine + %zu, %s);", emit_value_accessor(root->children[i]->kind),
                  offsetof(Machine, call.arguments) + (size_t)i * sizeof(Value), values[i]);
    emit_line(emitter, "store_s32(machine + %zu, 0);", offsetof(Machine, call.stage));
    emit_line(emitter, "int32_t step = link.builtins[%d](machine);", root->value);
    uint32_t in_out_res = image_linear(emitter->image, emitter->image->anchors[ANCHOR_IN_OUT_RES]);
    emit_line(emitter, "if (UNLIKELY(step != %d || %s)) {\nlink.reason = step;", STEP_DONE,
              root->op == OP_BUILTIN_IO ? emit_text(emitter, "load_u16(M + %u)", in_out_res) : "0");
    emit_guard(emitter, "1");
    emit_line(emitter, "}");
    char result = builtins[root->value].result;
    if (result != '-')
        emit_line(emitter, "r%c = load_%s(machine + %zu);", result, emit_value_accessor(result),
                  offsetof(Machine, result));
}

// A VMT starts with the object's size and its negative.
static bool is_in_vmt_slot(const Plan *plan, uint32_t routine, int32_t slot) {
    ARRAY_EACH (stored, plan->stored_addresses) {
        if (stored->routine != routine || stored->offset < (uint32_t)slot) continue;
        const uint8_t *vmt = plan->image->data.bytes + stored->offset - slot;
        if ((uint16_t)(load_u16(vmt) + load_u16(vmt + 2)) == 0) return true;
    }
    return false;
}

// A routine that is left out here can still be called, by the interpreter.
static bool is_candidate(const Emitter *emitter, const Dispatcher *dispatcher, uint32_t number) {
    const Routine *routine = &emitter->image->routines[number];
    const RoutinePlan *plan = &emitter->plan->routines[number];
    return plan->body && plan->is_addressed && routine_is_callable_by_address(emitter->image, routine) &&
           code_equal(routine->parameters, dispatcher->parameters) &&
           (dispatcher->result == '-' || dispatcher->result == routine->result) &&
           (dispatcher->vmt_slot < 0 || is_in_vmt_slot(emitter->plan, number, dispatcher->vmt_slot));
}

void emit_dispatchers(Emitter *emitter) {
    ARRAY_EACH (dispatcher, emitter->dispatchers) {
        const char *type = emit_result_type(dispatcher->result), *declared = "", *passed = "";
        for (uint32_t i = 0; i < dispatcher->parameters.size; i++) {
            declared =
                emit_text(emitter, "%s, %s a%u", declared, emit_parameter_type(dispatcher->parameters.bytes[i]), i);
            passed = emit_text(emitter, "%s, a%u", passed, i);
        }
        emit_line(emitter, "static inline %s d%td(Far address, uintptr_t bp%s) {\nswitch (address) {", type,
                  dispatcher - emitter->dispatchers.items, declared);
        for (uint32_t number = 0; number < emitter->image->routine_count; number++) {
            if (!is_candidate(emitter, dispatcher, number)) continue;
            const char *call = direct_call(emitter, number, "bp", passed);
            const Routine *callee = &emitter->image->routines[number];
            emit_line(emitter, "case %uU:", callee->address);
            if (callee->flags & ROUTINE_OVERLAID)
                emit_line(emitter, "if (UNLIKELY(link.closed_stubs[%u])) break;", far_segment(callee->address));
            emit_line(emitter, "return %s;",
                      dispatcher->result == '-' ? emit_text(emitter, "(Result_none){%s.left}", call) : call);
        }
        emit_line(emitter, "}\nreturn (%s){NOT_CALLED};\n}", type);
    }
}

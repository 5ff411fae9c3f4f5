// A routine's C function: how it starts, how it is resumed at a loop's head, and how it leaves.
#include "machine/machine.h"
#include "native/emit.h"

static bool allocates(const Emitter *emitter) {
    return emitter->body->routine->flags & ROUTINE_ALLOCATES;
}

bool emit_exposes(const Emitter *emitter) {
    return emit_own_plan(emitter)->exposes || allocates(emitter);
}

void emit_signature(Emitter *emitter) {
    const Routine *routine = emitter->body->routine;
    const RoutinePlan *plan = emit_own_plan(emitter);
    const char *parameters = "";
    for (uint32_t level = 1; level < routine->level; level++)
        parameters = emit_text(emitter, "%s, struct F%u *restrict f%u", parameters,
                               routine_ancestor(emitter->image, emitter->routine, level), level);
    for (uint32_t i = 0; i < routine->parameters.size; i++)
        parameters =
            emit_text(emitter, "%s, %s q%u", parameters,
                      emit_is_packed(emitter, emitter->routine, i) ? "PackedRef"
                                                                   : emit_parameter_type(routine->parameters.bytes[i]),
                      i);
    const char *manner = routine_is_inlined(plan)               ? "OP"
                         : routine->code.size <= INLINED_WEIGHT ? "SHARED_INLINE"
                                                                : "SHARED";
    buffer_printf(emitter->out, "%s __attribute__((hot)) %s r%u(uintptr_t bp%s%s)", manner,
                  emit_result_type(routine->result), emitter->routine, parameters,
                  plan->is_resumable ? ", uint32_t resume" : "");
}

static void declare_arguments(Emitter *emitter) {
    const Body *body = emitter->body;
    ARRAY(const char *) declared = {0};
    for (const Statement *statement = body->statements; statement < body->statements + body->count; statement++) {
        if (!statement->is_reachable || (statement->root->op != OP_ARG && statement->root->op != OP_ARG_REF)) continue;
        const char *name = emit_argument_name(emitter, statement->after);
        bool is_new = true;
        ARRAY_EACH (known, declared) is_new &= strcmp(*known, name) != 0;
        if (!is_new) continue;
        ARRAY_PUSH(declared, name);
        emit_line(emitter, "%s %s;", emit_parameter_type(statement->after->parameter), name);
    }
    ARRAY_FREE(declared);
}

static void declare_variables(Emitter *emitter) {
    const Routine *routine = emitter->body->routine;
    emit_line(emitter, "uint32_t pc;\nuintptr_t allocated = 0;\nint32_t ri = 0;\ndouble rf = 0;\nlong double rx = 0;");
    for (uint32_t level = 1; level < routine->level; level++)
        emit_line(emitter, "const uintptr_t b%u = f%u->bp;", level, level);
    if (routine->flags & ROUTINE_HAS_NESTED)
        emit_line(emitter, "struct F%u shared = {bp}, *const f%u = &shared;", emitter->routine, routine->level);
    ARRAY_EACH (slot, emit_own_plan(emitter)->layout.slots) {
        if (!slot->is_shared) emit_slot_declaration(emitter, slot, " = {0}");
    }
    declare_arguments(emitter);
    for (uint32_t i = 0; i < emitter->guards.count; i++) emit_line(emitter, "uintptr_t l%u;", i);
    for (uint32_t i = 0; i < emitter->windows.count; i++) emit_line(emitter, "Window w%u = {0};", i);
}

// A parameter's place in the frame, as a variable.
static Node parameter_node(const Routine *routine, uint32_t number) {
    int32_t offset = (int32_t)routine_linkage_bytes(routine);
    for (uint32_t i = number + 1; i < routine->parameters.size; i++)
        offset += (int32_t)parameter_size(routine->parameters.bytes[i]);
    uint8_t parameter = routine->parameters.bytes[number];
    return (Node){.type = parameter_data(parameter), .level = (int32_t)routine->level, .offset = offset};
}

static void receive_parameters(Emitter *emitter) {
    const Routine *routine = emitter->body->routine;
    for (uint32_t i = 0; i < routine->parameters.size; i++) {
        Node variable = parameter_node(routine, i);
        const Slot *slot = emit_slot_of(emitter, &variable);
        const char *value =
            emit_text(emitter, emit_is_packed(emitter, emitter->routine, i) ? "ref_unpack(q%u)" : "q%u", i);
        if (slot && slot->is_ref)
            emit_line(emitter, "%s = %s;", emit_slot_name(emitter, slot, routine->level), value);
        else
            emit_variable_store(emitter, &variable,
                                routine->parameters.bytes[i] == PARAMETER_REF ? emit_text(emitter, "ref_far(%s)", value)
                                                                              : value);
    }
}

// What ALLOCATE has taken is the last extent of the frame's exposure.
void emit_allocation_extent(Emitter *emitter) {
    emit_line(emitter, "extents[%u] = (Extent){-%u - allocated, allocated};", emit_own_plan(emitter)->layout.runs.count,
              body_stack_depth(emitter->body, NULL));
}

static void expose_frame(Emitter *emitter) {
    emit_line(emitter, "%sExtent extents[] = {", allocates(emitter) ? "" : "static const ");
    ARRAY_EACH (run, emit_own_plan(emitter)->layout.runs) emit_line(emitter, "{%d, %d},", run->offset, run->size);
    emit_line(emitter,
              "{0}, {0}};\nExposure exposure = {link.cache->exposed, extents, bp};\nlink.cache->exposed = &exposure;");
}

// Jumping into a nest of loops from outside would stop cc from seeing them as loops. So a resumed routine goes to the
// head of the outermost loop, and each head passes it on to the next one in. `head` is 0 for the routine as a whole.
void emit_resume_step(Emitter *emitter, uint32_t head) {
    const Body *body = emitter->body;
    uint32_t end = head ? body->statements[head].loop_end : body->count;
    const char *steps = "";
    for (uint32_t inner = head + 1; inner < end; inner++) {
        const Statement *loop = &body->statements[inner];
        if (!loop->polls) continue;
        bool is_innermost = true;
        for (uint32_t i = inner + 1; i < loop->loop_end; i++) is_innermost &= !body->statements[i].polls;
        if (is_innermost) {
            steps = emit_text(emitter, "%sif (resume == %u) { resume = 0; goto %c%u; }\n", steps, loop->pc,
                              emit_own_plan(emitter)->counts[inner] ? 'C' : 'L', inner);
            continue;
        }
        steps = emit_text(emitter, "%sif (resume >= %u && resume <= %u) goto L%u;\n", steps, loop->pc,
                          body->statements[loop->loop_end - 1].pc, inner);
        inner = loop->loop_end - 1;
    }
    if (*steps) emit_line(emitter, "if (UNLIKELY(resume)) {\n%sresume = 0;\n}", steps);
}

static void resume(Emitter *emitter) {
    emit_line(emitter, "if (UNLIKELY(resume)) {");
    if (allocates(emitter)) {
        emit_line(emitter, "allocated = link.allocated;");
        emit_allocation_extent(emitter);
    }
    ARRAY_EACH (slot, emit_own_plan(emitter)->layout.slots)
        emit_slot_fetch(emitter, slot, emitter->body->routine->level);
    emit_resume_step(emitter, 0);
    emit_line(emitter, "__builtin_unreachable();\n}");
}

void emit_flush_arguments(Emitter *emitter, const Pushed *pushed) {
    for (; pushed; pushed = pushed->below) {
        bool is_ref = pushed->parameter == PARAMETER_REF;
        emit_line(emitter, "store_%s(M + bp + %d, %s(%s));", data_types[parameter_data(pushed->parameter)].name,
                  pushed_offset(emitter->body, pushed), is_ref ? "ref_far" : "", emit_argument_name(emitter, pushed));
    }
}

static void write_exits(Emitter *emitter) {
    for (uint32_t number = 0; number < emitter->body->count; number++) {
        const Statement *statement = &emitter->body->statements[number];
        // The stack may have no room for the locals at ENTER.
        const char *onward =
            emit_text(emitter, "pc = %u; goto %s;", statement->pc, number ? "leave" : "leave_at_entry");
        if (emitter->exits[number] & EXIT_AT_POLL) emit_line(emitter, "P%u: link.reason = LEFT_AT_POLL;", number);
        if (emitter->exits[number] & EXIT_BEFORE) {
            char kind = emit_result_kind(statement);
            emit_line(emitter, "X%u:", number);
            // A built-in that has run may have a result of its own there.
            if (kind != '-')
                emit_line(emitter,
                          "if (link.reason == LEFT_AT_GUARD || link.reason == %d) store_%s(link.machine + %zu, r%c);",
                          STEP_DECLINED, emit_value_accessor(kind), offsetof(Machine, result), kind);
            emit_flush_arguments(emitter, statement->pushed);
            emit_line(emitter, "%s", onward);
        }
        if (emitter->exits[number] & EXIT_IN_CALL) {
            emit_line(emitter, "U%u:", number);
            emit_flush_arguments(emitter, statement->after);
            emit_line(emitter, "%s", onward);
        }
    }
}

static void leave(Emitter *emitter) {
    const Routine *routine = emitter->body->routine;
    const Layout *layout = &emit_own_plan(emitter)->layout;
    emit_line(emitter, "leave: __attribute__((cold));");
    ARRAY_EACH (slot, layout->slots) {
        if (slot->offset < 0) emit_slot_flush(emitter, slot, routine->level);
    }
    emit_line(emitter, "leave_at_entry:");
    ARRAY_EACH (slot, layout->slots) {
        if (slot->offset >= 0) emit_slot_flush(emitter, slot, routine->level);
    }
    emit_line(emitter, "note_frame(%u, pc, bp, allocated);\nreturn (%s){LEFT};", emitter->routine,
              emit_result_type(routine->result));
}

void emit_routine(Emitter *emitter) {
    const RoutinePlan *plan = emit_own_plan(emitter);
    emitter->exits = arena_alloc(&emitter->text, emitter->body->count);
    emitter->temporaries = emitter->windows.count = emitter->loops_end = emitter->statement = 0;
    emit_find_shared_guards(emitter);

    Buffer statements = {0}, *out = emitter->out;
    emitter->out = &statements;
    if (emit_exposes(emitter)) expose_frame(emitter);
    if (plan->is_resumable) resume(emitter);
    receive_parameters(emitter);
    if (!plan->is_small || emitter->options.counts_polls) emit_poll(emitter, plan->stack_need);
    emit_statements(emitter, 0, emitter->body->count);
    write_exits(emitter);
    leave(emitter);
    emitter->out = out;

    plan_describe(emitter->plan, emitter->routine, out);
    emit_signature(emitter);
    emit_line(emitter, " {");
    declare_variables(emitter);
    emit_line(emitter, "%s}", buffer_text(&statements));
    buffer_free(&statements);
}

static void for_each_shared(Emitter *emitter, void (*action)(Emitter *, const Slot *, uint32_t)) {
    for (uint32_t level = 1; level < emitter->body->routine->level; level++) {
        ARRAY_EACH (slot, emit_layout(emitter, level)->slots) {
            if (slot->is_shared) action(emitter, slot, level);
        }
    }
}

// The enclosing routines are the interpreter's, so their shared variables are cached just for this call.
void emit_entry(Emitter *emitter) {
    const Routine *routine = emitter->body->routine;
    const char *arguments = "";
    emit_line(emitter, "SHARED __attribute__((cold)) bool e%u(uint32_t pc, uintptr_t bp) {", emitter->routine);
    for (uint32_t level = 1; level < routine->level; level++) {
        emit_line(emitter, "const uintptr_t b%u = far_linear(link.display[%u], SHIFT);", level, level);
        emit_line(emitter, "struct F%u s%u = {b%u}, *f%u = &s%u;",
                  routine_ancestor(emitter->image, emitter->routine, level), level, level, level, level);
        arguments = emit_text(emitter, "%s, f%u", arguments, level);
    }
    for_each_shared(emitter, emit_slot_fetch);
    for (uint32_t i = 0; i < routine->parameters.size; i++) {
        Node variable = parameter_node(routine, i);
        arguments = emit_text(emitter, "%s, %s(%s(load_%s(M + bp + %d)))", arguments,
                              emit_is_packed(emitter, emitter->routine, i) ? "ref_pack" : "",
                              routine->parameters.bytes[i] == PARAMETER_REF ? "ref_of" : "",
                              data_types[variable.type].name, variable.offset);
    }
    // Through a pointer, or cc would inline the routine here and take it for cold.
    emit_line(emitter, "__typeof__(r%u) *volatile routine = r%u;", emitter->routine, emitter->routine);
    emit_line(emitter, "%s outcome = routine(bp%s%s);", emit_result_type(routine->result), arguments,
              emit_own_plan(emitter)->is_resumable ? ", pc" : "");
    for_each_shared(emitter, emit_slot_flush);
    if (routine->result != '-')
        emit_line(emitter, "if (!outcome.left) store_%s(link.machine + %zu, outcome.value);",
                  emit_value_accessor(routine->result), offsetof(Machine, result));
    emit_line(emitter, "return outcome.left;\n}");
}

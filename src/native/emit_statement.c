// Statements, and the jumps between them.
#include "native/emit.h"

const char *emit_argument_name(Emitter *emitter, const Pushed *pushed) {
    char kind = pushed->parameter == PARAMETER_REF ? 'r' : data_types[pushed->parameter].kind;
    return emit_text(emitter, "a%u_%c", pushed->count, kind);
}

void emit_poll(Emitter *emitter, uint32_t stack_need) {
    emitter->exits[emitter->statement] |= EXIT_AT_POLL | EXIT_BEFORE;
    emit_line(emitter, "if (UNLIKELY(bp - %u < link.floor%s)) goto P%u;", stack_need,
              emitter->options.counts_polls ? " || --link.polls_left < 0" : "", emitter->statement);
}

const char *emit_label(Emitter *emitter, uint32_t statement) {
    const Count *count = emitter->loop ? emitter->loop->count : NULL;
    bool is_inside = count && statement >= count->head && statement <= count->tail;
    bool enters = emit_own_plan(emitter)->counts[statement] && statement > emitter->statement;
    return emit_text(emitter, "%c%u", is_inside ? 'F' : enters ? 'C' : 'L', statement);
}

static void emit_case(Emitter *emitter, const Statement *statement) {
    emit_line(emitter, "switch ((int32_t)%s) {", emit_value(emitter, statement->root->children[0]));
    for (uint32_t i = 0; i < statement_arm_count(statement); i++) {
        CaseArm arm = statement->arms[i];
        emit_line(emitter, "case %d ... %d: goto %s;", arm.low, arm.high, emit_label(emitter, arm.target));
    }
    emit_line(emitter, "default: goto %s;\n}", emit_label(emitter, statement->target));
}

static void emit_return(Emitter *emitter, const Node *root) {
    const char *value = root->count ? emit_value(emitter, root->children[0]) : "";
    if (emitter->routine == emitter->image->main) emit_guard(emitter, "1");
    if (emit_exposes(emitter)) emit_line(emitter, "link.cache->exposed = exposure.outer;");
    emit_line(emitter, "return (%s){RETURNED, %s};", emit_result_type(emitter->body->routine->result), value);
}

static void emit_allocate(Emitter *emitter, const Node *root) {
    const char *bytes = emit_value(emitter, root->children[0]);
    const char *size = emit_bind(emitter, "uintptr_t", emit_text(emitter, "stack_allocation_size(%s)", bytes));
    emit_guard(emitter,
               emit_text(emitter, "bp < link.floor + %u + allocated + %s", emit_own_plan(emitter)->stack_need, size));
    emit_line(emitter, "allocated += %s;", size);
    emit_allocation_extent(emitter);
    emit_line(emitter, "ri = %s;", emit_stack_pointer(emitter));
}

static void emit_assignment(Emitter *emitter, const Node *store) {
    const Slot *slot = emit_slot_of(emitter, store);
    if (slot && slot->is_ref)
        emit_line(emitter, "%s = %s;", emit_slot_name(emitter, slot, (uint32_t)store->level),
                  emit_ref(emitter, store->children[0]));
    else
        emit_variable_store(emitter, store, emit_value(emitter, store->children[0]));
}

static void emit_effect(Emitter *emitter, const Statement *statement) {
    const Node *root = statement->root, *last = root->count ? root->children[root->count - 1] : NULL;
    switch (root->op) {
    case OP_ENTER: break;
    case OP_STORE_VARIABLE: emit_assignment(emitter, root); break;
    case OP_STORE: {
        const char *value = emit_value(emitter, last);
        const char *at = emit_place(emitter, root);
        emit_note_store(emitter);
        emit_line(emitter, "store_%s(%s, %s);", data_types[root->type].name, at, value);
        break;
    }
    case OP_STORE_SET: {
        const char *value = emit_value(emitter, last), *at = emit_stored_set(emitter, root);
        emit_line(emitter, "set_store(%s, %s, %d, %d);", at, value, root->operands[0], root->operands[1]);
        break;
    }
    case OP_JUMP: emit_line(emitter, "goto %s;", emit_label(emitter, statement->target)); break;
    case OP_JUMP_IF:
        emit_line(emitter, "if (%s) goto %s;", emit_value(emitter, last), emit_label(emitter, statement->target));
        break;
    case OP_CASE: emit_case(emitter, statement); break;
    case OP_ARG:
    case OP_ARG_REF:
        emit_line(emitter, "%s = %s;", emit_argument_name(emitter, statement->after),
                  root->op == OP_ARG ? emit_value(emitter, last) : emit_ref(emitter, last));
        break;
    case OP_CALL:
    case OP_CALL_INDIRECT: emit_call(emitter, statement); break;
    case OP_BUILTIN:
    case OP_BUILTIN_IO: emit_builtin(emitter, root); break;
    case OP_ASM:
    case OP_ASM_FUNCTION: emit_machine_code(emitter, statement); break;
    case OP_BLOCK_COPY:
        if (!emit_copy_of_fields(emitter, root)) emit_value(emitter, root);
        break;
    case OP_ALLOCATE: emit_allocate(emitter, root); break;
    case OP_RETURN:
    case OP_RETURN_VALUE: emit_return(emitter, root); break;
    default: emit_value(emitter, root); break;
    }
}

// Returns false if a counted loop has taken the place of the statements from here to the loop's end.
static bool emit_loop_head(Emitter *emitter, uint32_t head) {
    const Count *count = emit_own_plan(emitter)->counts[head];
    if (count) {
        emit_line(emitter, "C%u:;", head);
        if (!emit_counted_loop(emitter, count)) return false;
    }
    emit_line(emitter, "L%u:;", head);
    // Any other loop may never end, though it seems brief: its counter may wrap, or lie in the block and be
    // overwritten.
    if (count && count->is_for && !emitter->body->statements[head].polls) return true;
    if (!count) emit_resume_step(emitter, head);
    emit_poll(emitter, 0);
    return true;
}

void emit_statements(Emitter *emitter, uint32_t first, uint32_t end) {
    const Merge *const *merges = emit_own_plan(emitter)->merges;
    for (uint32_t number = first, merged_end = 0; number < end; number++) {
        const Statement *statement = &emitter->body->statements[number];
        if (!statement->is_reachable) continue;
        emitter->statement = number;
        if (statement->loop_end > emitter->loops_end) emitter->loops_end = statement->loop_end;
        if (statement->loop_end && !emitter->loop) {
            if (!emit_loop_head(emitter, number)) {
                number = statement->loop_end - 1;
                emitter->passed = 0;
                continue;
            }
        } else if (statement->is_target || (number && number == merged_end)) {
            emit_line(emitter, "%s:;", emit_label(emitter, number));
        }
        emit_guards_before(emitter, number);
        if (merges[number]) {
            merged_end = merges[number]->end;
            if (!emit_merge(emitter, merges[number])) {
                number = merged_end - 1;
                emitter->passed = ~(GuardSet)0;
                continue;
            }
        }
        emit_line(emitter, "{");
        emit_effect(emitter, statement);
        emit_line(emitter, "}");
        emit_guards_after(emitter, number);
    }
}

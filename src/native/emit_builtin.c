// Calls of built-ins, whose arguments and result pass through the Machine.
#include "machine/machine.h"
#include "native/emit.h"

// A function of ops/file.h that does the usual case of a built-in, in a third of the time that a call takes.
typedef struct {
    const char *function, *mode;
} Shortcut;

static const Shortcut shortcuts[BUILTIN_COUNT] = {
    [BUILTIN_TEXT_EOF] = {"text_eof", "FM_INPUT"},           [BUILTIN_TEXT_EOLN] = {"text_eoln", "FM_INPUT"},
    [BUILTIN_READ_CHAR] = {"text_read_char", "FM_INPUT"},    [BUILTIN_READ_END] = {"text_read_end", "FM_INPUT"},
    [BUILTIN_WRITE_CHAR] = {"text_write_char", "FM_OUTPUT"},
};

// Elsewhere a shortcut would only lengthen cc's work.
static bool may_be_frequent(const Emitter *emitter) {
    enum { SHORT_ROUTINE = 512 }; // bytes of P-code
    return emitter->statement < emitter->loops_end ||
           (emitter->routine != emitter->image->main && emitter->body->routine->code.size <= SHORT_ROUTINE);
}

// Makes the block that follows depend on the shortcut's failure.
static void try_shortcut(Emitter *emitter, const Node *root, const char *const *values) {
    const Shortcut *shortcut = &shortcuts[root->value];
    if (!shortcut->function || !may_be_frequent(emitter)) return;
    const char *list = emit_text(emitter, "open_text(%s, %s)", emit_ref(emitter, root->children[0]), shortcut->mode);
    for (int i = 1; i < root->count; i++) list = emit_text(emitter, "%s, %s", list, values[i]);
    emit_line(emitter, "if (UNLIKELY(!%s(%s%s)))", shortcut->function, list,
              builtins[root->value].result == '-' ? "" : ", &ri");
}

void emit_builtin(Emitter *emitter, const Node *root) {
    const char *values[MAX_POPS];
    for (int i = 0; i < root->count; i++)
        values[i] = emit_bind(emitter, emit_kind_type(root->children[i]->kind), emit_value(emitter, root->children[i]));
    try_shortcut(emitter, root, values);
    emit_line(emitter, "{ uint8_t *machine = link.machine;");
    for (int i = 0; i < root->count; i++)
        emit_line(emitter, "store_%s(machine + %zu, %s);", emit_value_accessor(root->children[i]->kind),
                  offsetof(Machine, call.arguments) + (size_t)i * sizeof(Value), values[i]);
    emit_line(emitter, "store_s32(machine + %zu, 0);", offsetof(Machine, call.stage));
    emit_line(emitter, "int32_t step = link.builtins[%d](machine);", root->value);

    emit_line(emitter, "if (UNLIKELY(step != %d || %s)) {\nlink.reason = step;", STEP_DONE,
              root->op == OP_BUILTIN_IO ? "load_u16(M + IN_OUT_RES)" : "0");
    emit_guard(emitter, "1");
    emit_line(emitter, "}");
    char result = builtins[root->value].result;
    if (result != '-')
        emit_line(emitter, "r%c = load_%s(machine + %zu);", result, emit_value_accessor(result),
                  offsetof(Machine, result));
    emit_line(emitter, "}");
}

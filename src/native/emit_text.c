// Pieces of C: lines, temporaries, guards and the names of types.
#include "native/emit.h"

void emit_line(Emitter *emitter, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(emitter->out, format, arguments);
    va_end(arguments);
    buffer_byte(emitter->out, '\n');
}

const char *emit_text(Emitter *emitter, const char *format, ...) {
    Buffer *scratch = emitter->out;
    size_t start = scratch->size;
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(scratch, format, arguments);
    va_end(arguments);
    const char *text = arena_string(&emitter->text, (const char *)scratch->bytes + start, scratch->size - start);
    scratch->size = start;
    return text;
}

const char *emit_bind(Emitter *emitter, const char *c_type, const char *value) {
    const char *name = emit_text(emitter, "t%u", emitter->temporaries++);
    emit_line(emitter, "%s %s = %s;", c_type, name, value);
    return name;
}

void emit_guard(Emitter *emitter, const char *failure) {
    if (emitter->unmerged)
        emitter->needs_unmerged = true;
    else
        emitter->exits[emitter->statement] |= EXIT_BEFORE;
    emit_line(emitter, "if (UNLIKELY(%s)) goto %s%u;", failure, emitter->unmerged ? emitter->unmerged : "X",
              emitter->statement);
}

const char *emit_kind_type(char kind) {
    return kind == 'i' ? "int32_t" : kind == 'f' ? "double" : kind == 'x' ? "long double" : "Set";
}

const char *emit_parameter_type(uint8_t parameter) {
    return parameter == PARAMETER_REF ? "Ref" : emit_kind_type(data_types[parameter].kind);
}

const char *emit_result_type(char kind) {
    return kind == 'i' ? "Result_i" : kind == 'f' ? "Result_f" : kind == 'x' ? "Result_x" : "Result_none";
}

const char *emit_value_accessor(char kind) {
    return kind == 'i' ? "s32" : kind == 'f' ? "double" : "extended";
}

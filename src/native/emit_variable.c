// Variables: their names in C if they are cached, and their places in the block.
#include "native/emit.h"

static const char *c_type(DataType type) {
    static const char *const narrow[DATA_TYPE_COUNT] = {
        [DATA_U8] = "uint8_t", [DATA_S8] = "int8_t", [DATA_U16] = "uint16_t", [DATA_S16] = "int16_t"};
    return narrow[type] ? narrow[type] : emit_kind_type(data_types[type].kind);
}

const char *emit_slot_type(const Slot *slot) {
    return slot->is_ref ? "Ref" : c_type(slot->type);
}

static const char *field_name(Emitter *emitter, const Slot *slot, uint32_t level) {
    return emit_text(emitter, "%c%d", level == 0 ? 'g' : slot->offset < 0 ? 'v' : 'p', abs(slot->offset));
}

const char *emit_slot_name(Emitter *emitter, const Slot *slot, uint32_t level) {
    const char *field = field_name(emitter, slot, level);
    return slot->is_shared ? emit_text(emitter, "f%u->%s", level, field) : field;
}

const Layout *emit_layout(const Emitter *emitter, uint32_t level) {
    return plan_layout(emitter->plan, emitter->routine, level);
}

const Slot *emit_slot_of(const Emitter *emitter, const Node *variable) {
    return plan_slot(emitter->plan, emitter->routine, variable);
}

const char *emit_base(Emitter *emitter, uint32_t level) {
    if (level == 0) return emit_text(emitter, "%u", image_segment_base(emitter->image, emitter->image->data_segment));
    return level == emitter->image->routines[emitter->routine].level ? "bp" : emit_text(emitter, "b%u", level);
}

static const char *home(Emitter *emitter, uint32_t level, int32_t offset) {
    return emit_text(emitter, "M + %s + %d", emit_base(emitter, level), offset);
}

// A Real zero can have any mantissa, which a double does not keep. Such a global stops native code from being entered.
// A local that has yet to be set is often such, so it has a flag instead, which says that its bytes in the block are
// true.
const char *emit_odd_flag(Emitter *emitter, const Slot *slot, uint32_t level) {
    return level && slot->type == DATA_REAL ? emit_text(emitter, "%s_is_odd", emit_slot_name(emitter, slot, level))
                                            : NULL;
}

void emit_slot_declaration(Emitter *emitter, const Slot *slot, const char *initializer) {
    const char *name = field_name(emitter, slot, 1);
    emit_line(emitter, "%s %s%s;", emit_slot_type(slot), name, initializer);
    if (slot->type == DATA_REAL) emit_line(emitter, "bool %s_is_odd%s;", name, initializer);
}

void emit_slot_fetch(Emitter *emitter, const Slot *slot, uint32_t level) {
    const char *flag = emit_odd_flag(emitter, slot, level);
    if (flag) emit_line(emitter, "%s = !real_survives(%s);", flag, home(emitter, level, slot->offset));
    emit_line(emitter, "%s = %s(load_%s(%s));", emit_slot_name(emitter, slot, level), slot->is_ref ? "ref_of" : "",
              data_types[slot->type].name, home(emitter, level, slot->offset));
}

void emit_slot_flush(Emitter *emitter, const Slot *slot, uint32_t level) {
    const char *flag = emit_odd_flag(emitter, slot, level);
    if (flag) emit_line(emitter, "if (!%s)", flag);
    emit_line(emitter, "store_%s(%s, %s(%s));", data_types[slot->type].name, home(emitter, level, slot->offset),
              slot->is_ref ? "ref_far" : "", emit_slot_name(emitter, slot, level));
}

// A variable that overhangs its frame's locals or parameters is left to the interpreter.
static const char *uncached(Emitter *emitter, const Node *variable) {
    uint32_t level = (uint32_t)variable->level;
    if (!layout_run(emit_layout(emitter, level), variable->offset, data_types[variable->type].size))
        emit_guard(emitter, "1");
    return home(emitter, level, variable->offset);
}

const char *emit_place(Emitter *emitter, const Node *access) {
    if (access->op == OP_LOAD || access->op == OP_STORE)
        return emit_access(emitter, access->children[0], access->operands[0], data_types[access->type].size);
    return emit_slot_of(emitter, access) ? NULL : uncached(emitter, access);
}

const char *emit_variable_load(Emitter *emitter, const Node *variable) {
    const Slot *slot = emit_slot_of(emitter, variable);
    if (!slot) return emit_text(emitter, "load_%s(%s)", data_types[variable->type].name, uncached(emitter, variable));
    const char *name = emit_slot_name(emitter, slot, (uint32_t)variable->level);
    if (slot->is_ref) return emit_text(emitter, "ref_far(%s)", name);
    if (variable->type == slot->type) return name;
    return emit_text(emitter, "(%s)(%s >> %d)", c_type(variable->type), name, 8 * (variable->offset - slot->offset));
}

void emit_variable_store(Emitter *emitter, const Node *variable, const char *value) {
    const Slot *slot = emit_slot_of(emitter, variable);
    if (!slot) {
        emit_line(emitter, "store_%s(%s, %s);", data_types[variable->type].name, uncached(emitter, variable), value);
        return;
    }
    const char *name = emit_slot_name(emitter, slot, (uint32_t)variable->level);
    const char *flag = emit_odd_flag(emitter, slot, (uint32_t)variable->level);
    if (flag) emit_line(emitter, "%s = false;", flag);
    unsigned size = data_types[variable->type].size;
    if (size == data_types[slot->type].size)
        emit_line(emitter, "%s = %s(%s);", name, slot->is_ref ? "ref_of" : "", value);
    else
        emit_line(emitter, "%s = with_field(%s, %s, %d, %u);", name, name, value, variable->offset - slot->offset,
                  size);
}

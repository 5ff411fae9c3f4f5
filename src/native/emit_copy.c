// Copies to and from small records whose fields are cached. The bytes pass through a C array, which cc does away with.
#include "native/emit.h"

typedef struct {
    const char *ref; // NULL if it has cached fields
    Node variable;   // then its level, offset and size
} Side;

static bool has_cached_fields(const Emitter *emitter, const Node *copy, int child, Node *variable) {
    if (!plan_copied_variable(emitter->plan, emitter->routine, copy, child, variable)) return false;
    return !layout_run(emit_layout(emitter, (uint32_t)variable->level), variable->offset, variable->size);
}

// The cached field that starts `at` bytes into a variable, or else the bytes from there up to the next one.
static Node piece_at(Emitter *emitter, const Node *variable, int32_t at, bool *is_cached) {
    const Layout *layout = emit_layout(emitter, (uint32_t)variable->level);
    Node piece = {.level = variable->level, .offset = variable->offset + at, .size = variable->size - at};
    const Slot *slot = layout_slot(layout, piece.offset, 1);
    const Extent *run = layout_run(layout, piece.offset, 1);
    *is_cached = slot && slot->offset == piece.offset && data_types[slot->type].size <= piece.size;
    if (*is_cached) {
        piece.type = slot->type;
        piece.size = data_types[slot->type].size;
    } else if (!run) {
        emit_guard(emitter, "1");
    } else if (run->offset + run->size - piece.offset < piece.size) {
        piece.size = run->offset + run->size - piece.offset;
    }
    return piece;
}

static const char *in_block(Emitter *emitter, const Side *side, int32_t at) {
    if (side->ref) return emit_text(emitter, "M + %s.linear + %d", side->ref, at);
    return emit_text(emitter, "M + %s + %d", emit_base(emitter, (uint32_t)side->variable.level),
                     side->variable.offset + at);
}

// A side that lies in the block is moved in the same pieces as the other, which the processor can then forward.
static void move_pieces(Emitter *emitter, const Side *side, const Side *other, bool is_target) {
    const Node *variable = side->ref ? &other->variable : &side->variable;
    for (int32_t at = 0; at < variable->size;) {
        bool is_cached;
        Node piece = piece_at(emitter, variable, at, &is_cached);
        const char *is_odd = is_cached && !side->ref && !is_target
                                 ? emit_odd_flag(emitter, emit_slot_of(emitter, &piece), (uint32_t)piece.level)
                                 : NULL;
        if (is_odd) emit_guard(emitter, is_odd);
        const char *name = data_types[piece.type].name, *bytes = emit_text(emitter, "bytes + %d", at);
        if (side->ref || !is_cached)
            emit_line(emitter, "__builtin_memcpy(%s, %s, %d);", is_target ? in_block(emitter, side, at) : bytes,
                      is_target ? bytes : in_block(emitter, side, at), piece.size);
        else if (is_target)
            emit_variable_store(emitter, &piece, emit_text(emitter, "load_%s(%s)", name, bytes));
        else
            emit_line(emitter, "store_%s(%s, %s);", name, bytes, emit_variable_load(emitter, &piece));
        at += piece.size;
    }
}

// Every guard must come before the first store.
static void guard_target(Emitter *emitter, const Node *variable) {
    for (int32_t at = 0; at < variable->size;) {
        bool is_cached;
        Node piece = piece_at(emitter, variable, at, &is_cached);
        if (is_cached && piece.type == DATA_REAL)
            emit_guard(emitter, emit_text(emitter, "!real_survives(bytes + %d)", at));
        at += piece.size;
    }
}

bool emit_copy_of_fields(Emitter *emitter, const Node *copy) {
    Side sides[2] = {0};
    bool is_cached[2];
    for (int i = 0; i < 2; i++) is_cached[i] = has_cached_fields(emitter, copy, i, &sides[i].variable);
    if (!is_cached[0] && !is_cached[1]) return false;
    int32_t size = copy->children[2]->value;
    for (int i = 0; i < 2; i++) {
        if (is_cached[i]) continue;
        sides[i].ref = emit_bind(emitter, "Ref", emit_ref(emitter, copy->children[i]));
        emit_guard(emitter, emit_text(emitter, "%s.room < %d", sides[i].ref, size));
    }
    emit_line(emitter, "uint8_t bytes[%d];", size);
    move_pieces(emitter, &sides[1], &sides[0], false);
    if (is_cached[0]) guard_target(emitter, &sides[0].variable);
    move_pieces(emitter, &sides[0], &sides[1], true);
    return true;
}

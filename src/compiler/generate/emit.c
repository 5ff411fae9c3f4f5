// Instructions for a tree that has no statements inside it.
#include "base/bounds.h"
#include "compiler/generate/generate.h"
#include "ops/real.h"

// The forms of an instruction on a variable.
typedef struct {
    Opcode global, local, outer;
} Access;

static const Access loads = {OP_LOAD_GLOBAL, OP_LOAD_LOCAL, OP_LOAD_OUTER};
static const Access stores = {OP_STORE_GLOBAL, OP_STORE_LOCAL, OP_STORE_OUTER};
static const Access addresses = {OP_GLOBAL_ADDR, OP_LOCAL_ADDR, OP_OUTER_ADDR};

static void put_unsigned(Generator *g, uint32_t value) {
    pcode_put_unsigned(&g->out->code, value);
}

static uint32_t stored_size(const Symbol *symbol) {
    return symbol->storage == STORAGE_REFERENCE ? (uint32_t)sizeof(Far) : symbol->type->size;
}

static void emit_access(Generator *g, const Access *access, DataType data, Symbol *symbol, int32_t offset) {
    if (symbol->storage == STORAGE_GLOBAL) {
        put_opcode(g->out, access->global, data);
        put_global(g->out, symbol->section, symbol->offset + offset);
        return;
    }
    if (symbol->storage == STORAGE_TEMPORARY && !symbol->offset) {
        symbol->offset = take_slot(g->out, symbol->type->size, is_scalar(symbol->type), symbol->type->data);
        symbol->level = (uint8_t)g->routine->level;
        if (g->out->frame_size > MAX_TYPE_SIZE)
            fail(g->c, E_TOO_MANY_VARIABLES, NOWHERE, "the routine's variables and temporaries take more than 64K");
    }
    bool is_own = symbol->level == g->routine->level;
    put_opcode(g->out, is_own ? access->local : access->outer, data);
    if (!is_own) put_unsigned(g, symbol->level);
    pcode_put_signed(&g->out->code, symbol->offset + offset);
}

// Pushes the address that a place's offset counts from.
static void emit_base(Generator *g, const Node *place) {
    if (place->kind == NODE_INDIRECT) {
        emit(g, place->operands[0]);
        return;
    }
    emit_access(g, &addresses, 0, place->symbol, 0);
    // Engines cache no byte that an address covers. Unit Crt relies on that for all that its alias overhangs.
    put_unsigned(g, (uint32_t)most(place->symbol->reach, stored_size(place->symbol)));
}

static void emit_address(Generator *g, const Node *place) {
    emit_base(g, place);
    if (!place->offset) return;
    put_opcode(g->out, OP_FIELD, 0);
    put_unsigned(g, (uint32_t)place->offset);
}

// An `absolute` variable may overhang the one that it lies on. Such bytes are reached through an address.
static bool is_direct(const Node *place) {
    return place->kind == NODE_VARIABLE &&
           (uint32_t)place->offset + data_types[place->data].size <= stored_size(place->symbol);
}

// The engines keep a variable in a register only if it is always accessed with one DataType.
static DataType declared_data(const Node *place) {
    const Symbol *symbol = place->symbol;
    if (symbol->storage == STORAGE_REFERENCE || place->offset || !is_scalar(symbol->type)) return place->data;
    return symbol->type->data <= DATA_S32 && place->data <= DATA_S32 ? symbol->type->data : place->data;
}

static void emit_set_access(Generator *g, Opcode op, const Type *type) {
    put_opcode(g->out, op, 0);
    put_unsigned(g, (uint32_t)set_first_byte(type));
    put_unsigned(g, type->size);
}

static void emit_load(Generator *g, const Node *place) {
    if (place->type->kind == TYPE_SET) {
        emit_address(g, place);
        emit_set_access(g, OP_LOAD_SET, place->type);
    } else if (is_direct(place)) {
        DataType data = declared_data(place);
        emit_access(g, &loads, data, place->symbol, place->offset);
        if (data != place->data) put_opcode(g->out, narrowing_to(place->data), 0);
    } else {
        emit_base(g, place);
        put_opcode(g->out, OP_LOAD, place->data);
        put_unsigned(g, (uint32_t)place->offset);
    }
}

void emit_store(Generator *g, const Node *target, const Node *value) {
    if (target->type->kind == TYPE_SET) {
        emit_address(g, target);
        emit(g, value);
        emit_set_access(g, OP_STORE_SET, target->type);
    } else if (is_direct(target)) {
        DataType data = declared_data(target);
        emit(g, value);
        emit_access(g, &stores, data_types[data].size == data_types[target->data].size ? data : target->data,
                    target->symbol, target->offset);
    } else {
        emit_base(g, target);
        emit(g, value);
        put_opcode(g->out, OP_STORE, target->data);
        put_unsigned(g, (uint32_t)target->offset);
    }
}

static void emit_real(Generator *g, const Node *node) {
    uint8_t bytes[sizeof(long double)] = {0};
    char kind = data_types[node->data].kind;
    bool is_extended = kind == 'x';
    if (is_extended)
        store_extended(bytes, node->real);
    else
        store_double(bytes, (double)node->real);
    put_opcode(g->out, is_extended ? OP_CONST_EXTENDED : OP_CONST_FLOAT, 0);
    put_unsigned(g, add_constant(g->out, bytes, data_types[data_for_float_kind(kind)].size, true));
}

static void emit_set(Generator *g, const Set *set) {
    uint8_t bytes[SET_BYTES];
    set_store(bytes, *set, 0, SET_BYTES);
    uint32_t first = 0, end = SET_BYTES;
    while (end > 0 && !bytes[end - 1]) end--;
    while (first < end && !bytes[first]) first++;
    put_opcode(g->out, OP_CONST_SET, 0);
    put_unsigned(g, end ? add_constant(g->out, bytes + first, end - first, true) : 0);
    put_unsigned(g, first);
    put_unsigned(g, end - first);
}

static void emit_operation(Generator *g, const Node *node) {
    const OpcodeInfo *info = &opcodes[node->op];
    for (int i = 0; i < node->count; i++) emit(g, node->operands[i]);
    put_opcode(g->out, node->op, info->form == FORM_TYPED ? node->data : 0);
    if (runs_machine_code(node->op)) {
        emit_machine_operands(g, node->stretch);
        return;
    }
    for (int i = 0; info->operands[i]; i++) {
        if (info->operands[i] == 'r')
            put_routine(g->out, node->routine->number);
        else if (info->operands[i] == 's')
            pcode_put_signed(&g->out->code, node->immediates[i]);
        else
            put_unsigned(g, (uint32_t)node->immediates[i]);
    }
}

void emit(Generator *g, const Node *node) {
    switch (node->kind) {
    case NODE_INTEGER:
        put_opcode(g->out, OP_CONST, 0);
        pcode_put_signed(&g->out->code, node->low);
        break;
    case NODE_REAL: emit_real(g, node); break;
    case NODE_SET: emit_set(g, node->set); break;
    case NODE_BYTES:
        put_opcode(g->out, OP_CONST_ADDR, 0);
        put_unsigned(g, add_constant(g->out, node->bytes.bytes, node->bytes.size, false));
        put_unsigned(g, node->bytes.size);
        break;
    case NODE_VARIABLE:
    case NODE_INDIRECT: emit_load(g, node); break;
    case NODE_ADDRESS: emit_address(g, node->operands[0]); break;
    case NODE_SEQUENCE: emit(g, node->operands[0]); break;
    case NODE_RESULT: put_opcode(g->out, OP_RESULT, node->data); break;
    default: emit_operation(g, node); break;
    }
}

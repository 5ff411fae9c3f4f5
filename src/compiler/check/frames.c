// A routine's frame: its parameters and result, laid out as TP7's (memory/frame-*).
#include "compiler/check/check.h"

bool is_passed_by_address(const Parameter *parameter) {
    const Type *type = parameter->type;
    if (parameter->passing == PASS_VAR || type->is_open || type->kind == TYPE_STRING || has_vmt(type)) return true;
    if (type->kind == TYPE_SET) return type->high >= 16 || type->low >= 8;
    return !is_scalar(type) && type->size != 1 && type->size != 2 && type->size != 4;
}

Procedure *procedure_new(Compiler *c, Symbol *symbol) {
    Procedure *routine = ARENA_NEW(&c->arena, Procedure);
    routine->symbol = symbol;
    routine->parent = c->nesting.routine;
    routine->monitor = routine->parent ? NULL : c->nesting.monitor;
    routine->level = routine->parent ? routine->parent->level + 1 : 1;
    return routine;
}

void number_routine(Compiler *c, Procedure *routine) {
    routine->number = c->program.routines.count;
    ARRAY_PUSH(c->program.routines, (LinkRoutine){0});
    ARRAY_PUSH(c->procedures, routine);
}

// The parameters are laid out from the first down, and moved into place once their total size is known.
typedef struct {
    Procedure *routine;
    Buffer *kinds;
    int32_t offset;
    Symbol **slots;
    uint32_t count;
} Pushes;

static Symbol *push_slot(Pushes *pushes, Symbol *symbol, bool by_address) {
    uint8_t kind = by_address ? PARAMETER_REF : (uint8_t)argument_data(symbol->type);
    buffer_byte(pushes->kinds, kind);
    pushes->offset -= (int32_t)parameter_size(kind);
    symbol->offset = pushes->offset;
    symbol->storage = by_address ? STORAGE_REFERENCE : STORAGE_FRAME;
    symbol->is_parameter = true;
    return pushes->slots[pushes->count++] = symbol;
}

static void declare_parameter(Compiler *c, Pushes *pushes, const Parameter *parameter) {
    Type *type = parameter->type;
    bool by_address = is_passed_by_address(parameter);
    Symbol *symbol = hidden_variable(c, parameter->spelling, type), *slot = symbol;
    symbol->name = parameter->name;
    symbol->extent = parameter->extent;
    symbol->is_read_only = parameter->passing == PASS_CONST;
    symbol->is_unsized = type->is_open && parameter->passing != PASS_VAR;
    scope_add(c, &pushes->routine->scope, symbol);
    // A set arrives with all its 32 bytes.
    if (by_address && type->kind == TYPE_SET && parameter->passing != PASS_VAR) type = whole_set_type(c, type->base);
    if (by_address && parameter->passing == PASS_VALUE && !type->is_open && !pushes->routine->is_assembler) {
        slot = symbol->alias = hidden_variable(c, parameter->spelling, type);
        symbol->is_parameter = true;
        allocate_variable(c, symbol, IN_FRAME);
    } else {
        symbol->type = type->is_open ? type_copy(c, type) : type;
    }
    push_slot(pushes, slot, by_address);
    if (type->is_open) symbol->type->bound = push_slot(pushes, hidden_variable(c, "High", c->types.word), false);
}

static void declare_self(Compiler *c, Pushes *pushes) {
    Procedure *method = pushes->routine;
    if (method->role != ROLE_PLAIN)
        method->vmt_word = push_slot(pushes, hidden_variable(c, "VMT", c->types.word), false);
    method->self = push_slot(pushes, hidden_variable(c, "Self", method->owner), true);
    method->self->name = name_intern_text(c, "Self");
    scope_add(c, &method->scope, method->self);
}

static void describe_routine(Compiler *c, const Procedure *routine, Routine *described) {
    const Type *result = routine->signature.result;
    described->name = routine->symbol ? routine->symbol->spelling : c->program.unit_names.items[c->module->number];
    if (routine->owner) described->name = format_text(c, "%s.%s", routine->owner->name, described->name);
    described->unit = c->module->number;
    described->parent = routine->parent ? (int32_t)routine->parent->number : NO_ROUTINE;
    described->level = routine->level;
    described->flags = (routine->is_far ? ROUTINE_FAR : 0) | (routine->is_interrupt ? ROUTINE_INTERRUPT : 0) |
                       (c->module->is_standard ? ROUTINE_STANDARD : 0);
    described->parameters = code_copy(&c->program.arena, c->scratch.bytes, c->scratch.size);
    described->result = '-';
    if (result && is_scalar(result)) described->result = data_types[result->data].kind;
    if (routine->role == ROLE_CONSTRUCTOR) described->result = 'i';
}

void open_frame(Compiler *c, Procedure *routine) {
    c->nesting.routine = routine;
    Symbol *slots[2 * MAX_PARAMETERS + 3]; // each may have a High; then a string result, the VMT word and Self
    Pushes pushes = {routine, &c->scratch, .slots = slots};
    c->scratch.size = 0;

    Type *result = routine->signature.result;
    if (result && routine->is_assembler && is_scalar(result)) result = NULL;
    if (result) {
        routine->result = hidden_variable(c, routine->symbol->spelling, result);
        if (result->kind == TYPE_STRING)
            push_slot(&pushes, routine->result, true);
        else
            allocate_variable(c, routine->result, IN_FRAME);
    }
    for (const Parameter *parameter = routine->signature.parameters; parameter; parameter = parameter->next)
        declare_parameter(c, &pushes, parameter);
    if (routine->owner) declare_self(c, &pushes);

    Routine *described = &c->program.routines.items[routine->number].routine;
    describe_routine(c, routine, described);
    // The last parameter of an interrupt procedure is the saved BP itself.
    int32_t top = (routine->is_interrupt ? 0 : (int32_t)routine_linkage_bytes(described)) - pushes.offset;

    for (uint32_t i = 0; i < pushes.count; i++) pushes.slots[i]->offset += top;
    for (const Symbol *symbol = routine->scope.first; symbol; symbol = symbol->next) list_variable(c, symbol);
    if (result) list_variable(c, routine->result);
}

// The copy goes below the locals, and the parameter is pointed at it.
static void copy_open_array(Compiler *c, Block *block, Symbol *symbol) {
    Type *pointer = c->types.pointer, *word = c->types.word;
    Node *source = direct_place(c, symbol, pointer), *size = size_of(c, variable_place(c, symbol));
    Node *even = symbol->type->base->size % 2 == 0
                     ? size
                     : binary(c, OP_AND, word, binary(c, OP_ADD, word, size, integer(c, 1)), integer(c, -2));
    Node *copy = kept(c, block, operation(c, OP_ALLOCATE, pointer, OPERANDS(even)));
    append_effect(c, block, operation(c, OP_BLOCK_COPY, NULL, OPERANDS(copy, source, size)));
    append_store(c, block, source, copy);
    c->program.routines.items[c->nesting.routine->number].routine.flags |= ROUTINE_ALLOCATES;
}

void copy_value_parameters(Compiler *c, Block *block, const Procedure *routine) {
    for (const Parameter *parameter = routine->signature.parameters; parameter; parameter = parameter->next) {
        if (parameter->passing != PASS_VALUE || !is_passed_by_address(parameter)) continue;
        Symbol *symbol = scope_find(&routine->scope, parameter->name);
        if (symbol->type->is_open) {
            copy_open_array(c, block, symbol);
            continue;
        }
        Node *copy = variable_place(c, symbol), *original = variable_place(c, symbol->alias);
        if (has_vmt(symbol->type)) {
            copy_structure(c, block, copy, original);
            set_vmt_link(c, block, copy);
        } else {
            assign(c, block, copy, original);
        }
    }
}

// Objects: method tables, method calls, and what constructors and destructors do besides their bodies.
//
// A constructor or destructor takes a hidden word. A constructor gets the VMT link to set, or 0 from a descendant; with
// a nil Self it allocates the object. In the body the word is not 0 only if the object is the routine's to free.
#include "compiler/check/check.h"

enum {
    VMT_NEGATED_SIZE = 2,
    VMT_DMT = 4,
    VMT_METHODS = 8,
    DMT_COUNT = 6, // after the parent's table and two words that TP7 uses as a cache
    DMT_INDEXES = 8
};

static Symbol *table_new(Compiler *c, const Type *owner, uint32_t size) {
    Symbol *table = hidden_variable(c, owner->name, type_new(c, TYPE_RECORD, size));
    allocate_variable(c, table, section_new(c, true));
    return table;
}

static void put_word(Compiler *c, const Symbol *table, uint32_t at, uint32_t value) {
    store_u16(c->program.sections.items[table->section].bytes.bytes + at, (int32_t)value);
}

static void put_reference(Compiler *c, const Symbol *table, uint32_t at, FixupKind kind, uint32_t target) {
    ARRAY_PUSH(c->program.sections.items[table->section].fixups, (Fixup){at, target, kind});
}

static void put_method(Compiler *c, const Symbol *table, uint32_t at, const Procedure *method) {
    put_reference(c, table, at, FIXUP_ROUTINE_OFFSET, method->number);
    put_reference(c, table, at + 2, FIXUP_ROUTINE_SEGMENT, method->number);
}

static bool has_binding(const Symbol *member, Binding binding) {
    return member->kind == SYMBOL_ROUTINE && member->routine->binding == binding;
}

static uint32_t count_methods(const Type *type, Binding binding) {
    uint32_t count = 0;
    for (const Symbol *member = type->members->first; member; member = member->next)
        count += has_binding(member, binding);
    return count;
}

// A type without dynamic methods of its own shares its parent's table.
static void build_dmt(Compiler *c, Type *type) {
    uint32_t count = count_methods(type, BINDING_DYNAMIC), index = 0;
    if (!count) return;
    Symbol *table = table_new(c, type, DMT_INDEXES + 6 * count);
    if (type->object->dmt) put_reference(c, table, 0, FIXUP_DATA_OFFSET, type->object->dmt->section);
    put_word(c, table, DMT_COUNT, count);
    for (const Symbol *member = type->members->first; member; member = member->next) {
        if (!has_binding(member, BINDING_DYNAMIC)) continue;
        put_word(c, table, DMT_INDEXES + 2 * index, member->routine->slot);
        put_method(c, table, DMT_INDEXES + 2 * count + 4 * index++, member->routine);
    }
    type->object->dmt = table;
}

void build_method_tables(Compiler *c, Type *type) {
    ObjectLayout *object = type->object;
    Procedure **virtuals = ARENA_ARRAY(&c->arena, Procedure *, object->virtual_count);
    for (uint32_t slot = 0; type->base && slot < type->base->object->virtual_count; slot++)
        virtuals[slot] = object->virtuals[slot];
    for (const Symbol *member = type->members->first; member; member = member->next)
        if (has_binding(member, BINDING_VIRTUAL)) virtuals[member->routine->slot] = member->routine;
    object->virtuals = virtuals;

    build_dmt(c, type);
    Symbol *table = object->vmt = table_new(c, type, VMT_METHODS + 4 * object->virtual_count);
    put_word(c, table, 0, type->size);
    put_word(c, table, VMT_NEGATED_SIZE, 0 - type->size);
    if (object->dmt) put_reference(c, table, VMT_DMT, FIXUP_DATA_OFFSET, object->dmt->section);
    for (uint32_t slot = 0; slot < object->virtual_count; slot++)
        if (virtuals[slot]) put_method(c, table, VMT_METHODS + 4 * slot, virtuals[slot]);
}

Node *vmt_address(Compiler *c, const Type *type) {
    if (!type->object->vmt) abandon(c); // its declaration had an error
    return address_of(c, variable_place(c, type->object->vmt), USE_READ);
}

static Node *link_of(Compiler *c, Node *object) {
    return part_of(c, object, (uint32_t)object->type->object->link, c->types.word);
}

static Node *vmt_field(Compiler *c, Node *link, uint32_t offset, Type *type) {
    return part_of(c, indirect(c, operation(c, OP_DATA_ADDR, c->types.pointer, OPERANDS(link)), type), offset, type);
}

Node *vmt_of(Compiler *c, Node *object) {
    return address_of(c, vmt_field(c, link_of(c, object), 0, c->types.word), USE_READ);
}

void set_vmt_link(Compiler *c, Block *block, Node *object) {
    append_store(c, block, link_of(c, object), vmt_address(c, object->type));
}

// As many bytes are copied as the target's VMT says, and its link stays (language/objects-assignment).
void assign_object(Compiler *c, Block *block, Node *target, Node *source) {
    Node *from = address_of(c, source, USE_READ);
    if ((from->flags | target->flags) & HAS_STATEMENTS) from = kept(c, block, from);
    target = kept_place(c, block, target);
    Node *link = kept(c, block, link_of(c, target));
    Node *size = vmt_field(c, link, 0, c->types.word);
    append_effect(c, block, operation(c, OP_BLOCK_COPY, NULL, OPERANDS(address_of(c, target, USE_ANY), from, size)));
    append_store(c, block, link_of(c, target), link);
}

// A VMT starts with a size that is not 0, and its negation.
static void check_initialized(Compiler *c, Block *block, Node *object) {
    Type *word = c->types.word;
    Node *size = vmt_field(c, link_of(c, object), 0, word);
    Node *sum = binary(c, OP_ADD, c->types.longint, size, vmt_field(c, link_of(c, object), VMT_NEGATED_SIZE, word));
    Block stop = {0};
    append_builtin(c, &stop, BUILTIN_RUN_ERROR, OPERANDS(integer(c, ERROR_OBJECT_NOT_INITIALIZED)));
    append_if(c, block, binary(c, OP_NE, c->types.boolean, sum, integer(c, SEGMENT_SIZE)), stop, (Block){0});
}

Node *call_method(Compiler *c, Call *call, const Procedure *method, Node *object, MethodCall how) {
    bool is_looked_up = method->binding != BINDING_STATIC && how != CALL_ANCESTOR;
    if (method->role == ROLE_CONSTRUCTOR)
        push_word(c, call, how == CALL_ANCESTOR ? integer(c, 0) : vmt_address(c, object->type));
    if (method->role == ROLE_DESTRUCTOR) push_word(c, call, integer(c, how == CALL_DISPOSE));
    if (is_looked_up && (object->flags & HAS_STATEMENTS)) object = kept_place(c, &call->block, object);
    push_address(c, call, address_of(c, object, USE_ANY));
    if (!is_looked_up) return call_routine(c, call, method);

    if (switch_is_on(c, 'R')) check_initialized(c, &call->block, object);
    Node *link = link_of(c, object);
    if (method->binding == BINDING_VIRTUAL)
        return call_address(c, call, vmt_field(c, link, VMT_METHODS + 4 * method->slot, c->types.pointer));
    Node *index = integer(c, (int32_t)method->slot);
    return call_address(c, call, builtin_call(c, BUILTIN_DYNAMIC_METHOD, c->types.pointer, OPERANDS(link, index)));
}

Node *self_pointer(Compiler *c, const Procedure *method) {
    return direct_place(c, method->self, c->types.pointer);
}

void start_constructor(Compiler *c, Block *block, const Procedure *constructor) {
    Node *word = variable_place(c, constructor->vmt_word), *self = self_pointer(c, constructor);
    Node *link = link_of(c, variable_place(c, constructor->self));
    Block existing = {0}, allocated = {0}, failed = {0}, outermost = {0};
    append_store(c, &existing, link, word);
    append_store(c, &existing, word, integer(c, 0));

    Node *size = vmt_field(c, word, 0, c->types.word);
    append_store(c, &allocated, self, builtin_call(c, BUILTIN_GET_MEM, c->types.pointer, OPERANDS(size)));
    append(&failed, statement_new(c, STATEMENT_EXIT));
    append_if(c, &allocated, logical_not(c, self), failed, (Block){0});
    append_store(c, &allocated, link, word);

    append_if(c, &outermost, is_nonzero(c, self), existing, allocated);
    append_if(c, block, is_nonzero(c, word), outermost, (Block){0});
}

void free_self(Compiler *c, Block *block, const Procedure *method) {
    Block release = {0};
    Node *size = size_of(c, variable_place(c, method->self));
    append_builtin(c, &release, BUILTIN_FREE_MEM, OPERANDS(self_pointer(c, method), size));
    append_if(c, block, is_nonzero(c, variable_place(c, method->vmt_word)), release, (Block){0});
}

// Standard routines of the heap.
#include "compiler/standard/routines.h"

Node *pointer_variable(Compiler *c) {
    open_arguments(c);
    return variable_of_kind(c, TYPE_POINTER, E_POINTER_VARIABLE_EXPECTED, "a pointer variable");
}

// Reads the name of a constructor or destructor of the object type, and its arguments.
static Node *parse_special_call(Compiler *c, Node *object, Role role) {
    ErrorCode code = role == ROLE_CONSTRUCTOR ? E_CONSTRUCTOR_EXPECTED : E_DESTRUCTOR_EXPECTED;
    const Symbol *member = resolve_member(c, object->type, code);
    if (member->kind != SYMBOL_ROUTINE || member->routine->role != role)
        fail_expected(c, code, role == ROLE_CONSTRUCTOR ? "a constructor" : "a destructor");
    advance(c);
    return parse_method_call(c, member->routine, object, role == ROLE_CONSTRUCTOR ? CALL_NEW : CALL_DISPOSE);
}

static bool accept_special_call(Compiler *c, const Type *pointer) {
    if (pointer->is_incomplete) abandon(c);
    return pointer->base->kind == TYPE_OBJECT && accept(c, TOKEN_COMMA);
}

static Node *parse_allocation(Compiler *c, Type *pointer) {
    Node *result =
        accept_special_call(c, pointer)
            ? parse_special_call(c, indirect(c, typed_integer(c, pointer, 0), pointer->base), ROLE_CONSTRUCTOR)
            : builtin_call(c, BUILTIN_GET_MEM, pointer, OPERANDS(integer(c, (int32_t)pointer->base->size)));
    return close_arguments(c, retyped(c, result, pointer));
}

// New(pointer-type [, constructor-call])
Node *standard_new_function(Compiler *c, int variant) {
    (void)variant;
    open_arguments(c);
    Extent start = token_extent(c);
    Type *type = parse_type_identifier(c);
    if (type->kind != TYPE_POINTER)
        fail(c, E_POINTER_TYPE_EXPECTED, extent_since(c, start), "%s is not a pointer type", type_text(c, type));
    return parse_allocation(c, type);
}

// New(variable [, constructor-call])
void standard_new(Compiler *c, Block *block, int variant) {
    (void)variant;
    Node *pointer = pointer_variable(c);
    append_store(c, block, pointer, parse_allocation(c, pointer->type));
}

// Dispose(pointer [, destructor-call])
void standard_dispose(Compiler *c, Block *block, int variant) {
    (void)variant;
    open_arguments(c);
    Node *pointer = parse_pointer(c);
    Type *target = pointer->type->base;
    if (accept_special_call(c, pointer->type))
        discard(c, block, parse_special_call(c, indirect(c, pointer, target), ROLE_DESTRUCTOR));
    else
        append_builtin(c, block, BUILTIN_FREE_MEM, OPERANDS(pointer, integer(c, (int32_t)target->size)));
    close_arguments(c, NULL);
}

// GetMem(variable, size)
void standard_get_mem(Compiler *c, Block *block, int variant) {
    (void)variant;
    Node *pointer = pointer_variable(c), *size = close_arguments(c, next_integer(c, c->types.word));
    append_store(c, block, pointer, builtin_call(c, BUILTIN_GET_MEM, pointer->type, OPERANDS(size)));
}

// FreeMem(pointer, size)
void standard_free_mem(Compiler *c, Block *block, int variant) {
    (void)variant;
    open_arguments(c);
    Node *pointer = parse_pointer(c), *size = close_arguments(c, next_integer(c, c->types.word));
    append_builtin(c, block, BUILTIN_FREE_MEM, OPERANDS(pointer, size));
}

static void require_real_mode(Compiler *c) {
    if (c->options->is_protected)
        fail(c, E_UNKNOWN_IDENTIFIER, c->lexer.previous, "protected mode has no Mark and Release; use Dispose");
}

// Mark(variable)
void standard_mark(Compiler *c, Block *block, int variant) {
    (void)variant;
    require_real_mode(c);
    append_store(c, block, close_arguments(c, pointer_variable(c)), system_variable(c, "HeapPtr"));
}

// Release(variable)
void standard_release(Compiler *c, Block *block, int variant) {
    (void)variant;
    require_real_mode(c);
    Node *pointer = close_arguments(c, pointer_variable(c));
    append_builtin(c, block, BUILTIN_RELEASE, OPERANDS(pointer));
}

// Standard routines on addresses, raw memory and ports.
#include "compiler/standard/routines.h"

// SizeOf(type or variable)
Node *standard_size_of(Compiler *c, int variant) {
    (void)variant;
    Type *type;
    open_arguments(c);
    Node *variable = close_arguments(c, parse_type_or_variable(c, &type));
    return variable ? size_of(c, variable) : integer(c, (int32_t)type->size);
}

// TypeOf(type or variable)
Node *standard_type_of(Compiler *c, int variant) {
    (void)variant;
    Type *type;
    open_arguments(c);
    Extent start = token_extent(c);
    Node *variable = parse_type_or_variable(c, &type);
    if (!has_vmt(type) || type->is_incomplete)
        fail(c, E_OBJECT_TYPE_EXPECTED, extent_since(c, start), "expected an object with virtual methods, found %s",
             type_text(c, type));
    return close_arguments(c, variable ? vmt_of(c, variable) : vmt_address(c, type));
}

// Assigned(variable)
Node *standard_assigned(Compiler *c, int variant) {
    (void)variant;
    open_arguments(c);
    Node *variable = parse_variable(c);
    if (variable->type->kind != TYPE_POINTER && variable->type->kind != TYPE_PROCEDURE)
        fail_kind(c, E_POINTER_OR_PROCEDURE_EXPECTED, variable, "a pointer or procedural variable");
    return close_arguments(c, is_nonzero(c, variable));
}

// Reads a segment, the separator and an offset.
static Node *parse_far(Compiler *c, TokenKind separator) {
    Node *segment = converted(c, parse_integer(c), c->types.word);
    expect(c, separator);
    Node *offset = converted(c, parse_integer(c), c->types.word);
    return ordered(binary(c, OP_MAKE_FAR, c->types.pointer, segment, offset), ORDER_LEFT);
}

// Ptr(segment, offset)
Node *standard_ptr(Compiler *c, int variant) {
    (void)variant;
    open_arguments(c);
    return close_arguments(c, parse_far(c, TOKEN_COMMA));
}

// Mem[segment:offset], MemW and MemL
Node *standard_memory(Compiler *c, int size) {
    expect(c, TOKEN_OPEN_BRACKET);
    Node *address = parse_far(c, TOKEN_COLON);
    expect(c, TOKEN_CLOSE_BRACKET);
    return indirect(c, address, type_of_size(c, (uint32_t)size));
}

static Node *part_of_address(Compiler *c, Node *address, int part) {
    if (part == PART_WHOLE) return address;
    return part == PART_SEGMENT ? binary(c, OP_SHR, c->types.word, address, integer(c, 16))
                                : narrowed(c, address, c->types.word);
}

// Addr(variable or routine), Seg and Ofs
Node *standard_address(Compiler *c, int part) {
    open_arguments(c);
    return part_of_address(c, close_arguments(c, parse_address_operand(c, false)), part);
}

Node *standard_code_segment(Compiler *c, int variant) {
    (void)variant;
    if (!c->nesting.routine) fail(c, E_NOT_CONSTANT, c->lexer.previous, "CSeg is not a constant");
    // An overlaid routine's address is in its stub, but its constants are where its code is.
    if (may_be_overlaid(c)) return part_of_address(c, constant_bytes(c, c->types.pointer, "", 1), PART_SEGMENT);
    return part_of_address(c, routine_address(c, c->nesting.routine), PART_SEGMENT);
}

Node *standard_data_segment(Compiler *c, int variant) {
    (void)variant;
    return part_of_address(c, operation(c, OP_DATA_ADDR, c->types.pointer, OPERANDS(integer(c, 0))), PART_SEGMENT);
}

// SSeg, SPtr
Node *standard_stack(Compiler *c, int part) {
    return part_of_address(c, operation(c, OP_STACK_POINTER, c->types.pointer, NULL, 0), part);
}

static Node *parse_port(Compiler *c) {
    expect(c, TOKEN_OPEN_BRACKET);
    Node *port = parse_standard_argument(c, c->types.word);
    expect(c, TOKEN_CLOSE_BRACKET);
    return port;
}

// Port[number], PortW[number]
Node *standard_port_in(Compiler *c, int size) {
    Node *port = parse_port(c);
    return builtin_call(c, BUILTIN_PORT_IN, type_of_size(c, (uint32_t)size), OPERANDS(port, integer(c, size)));
}

// Port[number] := value
void standard_port_out(Compiler *c, Block *block, int size) {
    Node *port = parse_port(c);
    expect(c, TOKEN_ASSIGN);
    Node *value = exactly(c, parse_expression(c), type_of_size(c, (uint32_t)size));
    append_effect(
        c, block,
        ordered(builtin_call(c, BUILTIN_PORT_OUT, NULL, OPERANDS(port, integer(c, size), value)), ORDER_RIGHT));
}

// The address of a variable of which `count` bytes are written.
static Node *written_address(Compiler *c, Node *variable, const Node *count) {
    bool is_whole = count->kind == NODE_INTEGER && (uint32_t)count->low >= variable->type->size &&
                    variable->type->kind != TYPE_STRING;
    return address_of(c, variable, is_whole ? USE_REPLACE : USE_ANY);
}

// Move(source, target, count)
void standard_move(Compiler *c, Block *block, int variant) {
    (void)variant;
    open_arguments(c);
    Node *source = address_of(c, parse_variable(c), USE_ANY);
    next_argument(c);
    Node *target = parse_writable(c), *count = close_arguments(c, next_integer(c, c->types.word));
    if (target->flags & HAS_CALL) source = kept(c, block, source);
    append_effect(c, block,
                  operation(c, OP_BLOCK_COPY, NULL, OPERANDS(written_address(c, target, count), source, count)));
}

// FillChar(target, count, ordinal)
void standard_fill_char(Compiler *c, Block *block, int variant) {
    (void)variant;
    open_arguments(c);
    Node *target = parse_writable(c), *count = next_integer(c, c->types.word);
    next_argument(c);
    Node *value = parse_ordinal(c);
    if (value->type->kind == TYPE_INTEGER) value = converted(c, value, c->types.byte);
    close_arguments(c, NULL);
    append_effect(c, block,
                  operation(c, OP_BLOCK_FILL, NULL, OPERANDS(written_address(c, target, count), count, value)));
}

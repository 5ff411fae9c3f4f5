// Standard routines on strings.
#include "compiler/standard/routines.h"

// Length(string)
Node *standard_length(Compiler *c, int variant) {
    (void)variant;
    return string_length(c, only_argument(c, parse_stringlike));
}

// UpCase(character)
Node *standard_upcase(Compiler *c, int variant) {
    (void)variant;
    return unary(c, OP_UPCASE, c->types.character, only_argument(c, parse_character));
}

// Concat(string {, string})
Node *standard_concat(Compiler *c, int variant) {
    (void)variant;
    open_arguments(c);
    Node *result = to_string(c, parse_stringlike(c));
    while (accept(c, TOKEN_COMMA)) result = concatenation(c, result, parse_stringlike(c));
    // Unlike '+', Concat never gives a constant, nor a variable.
    if (result->kind != NODE_CONCAT)
        result = node_new(c, NODE_CONCAT, c->types.string, OPERANDS(result, string_constant(c, NULL, 0)));
    return close_arguments(c, result);
}

// Copy(string, index, count)
Node *standard_copy(Compiler *c, int variant) {
    (void)variant;
    open_arguments(c);
    Node *source = parse_standard_argument(c, c->types.string);
    Node *index = next_integer(c, c->types.integer), *count = next_integer(c, c->types.integer);
    return close_arguments(c, node_new(c, NODE_SUBSTRING, c->types.string, OPERANDS(source, index, count)));
}

// Pos(part, string)
Node *standard_pos(Compiler *c, int variant) {
    (void)variant;
    open_arguments(c);
    Node *part = parse_stringlike(c), *position;
    next_argument(c);
    Node *whole = close_arguments(c, parse_standard_argument(c, c->types.string));
    if (part->type->kind == TYPE_CHAR && !(whole->flags & HAS_CALL))
        position = operation(c, OP_STRING_POS_CHAR, c->types.integer, OPERANDS(whole, part));
    else
        position = operation(c, OP_STRING_POS, c->types.integer, OPERANDS(string_address(c, part), whole));
    position->low = 0;
    position->high = MAX_STRING_LENGTH;
    return position;
}

Node *string_variable(Compiler *c) {
    return variable_of_kind(c, TYPE_STRING, E_STRING_VARIABLE_EXPECTED, "a string variable");
}

// Delete(variable, index, count)
void standard_delete(Compiler *c, Block *block, int variant) {
    (void)variant;
    open_arguments(c);
    Node *target = address_of(c, string_variable(c), USE_UPDATE);
    Node *index = next_integer(c, c->types.integer), *count = next_integer(c, c->types.integer);
    append_effect(c, block, close_arguments(c, operation(c, OP_STRING_DELETE, NULL, OPERANDS(target, index, count))));
}

// Insert(string, variable, index)
void standard_insert(Compiler *c, Block *block, int variant) {
    (void)variant;
    open_arguments(c);
    Node *source = parse_standard_argument(c, c->types.string);
    next_argument(c);
    Node *target = string_variable(c), *index = close_arguments(c, next_integer(c, c->types.integer));
    if (target->flags & HAS_CALL) source = kept(c, block, source);
    append_effect(c, block,
                  operation(c, OP_STRING_INSERT, NULL,
                            OPERANDS(address_of(c, target, USE_UPDATE), source, index, high_bound(c, target->type))));
}

static void append_str(Compiler *c, Block *block, Formatted number, Node *string) {
    Node *target = address_of(c, string, USE_REPLACE), *max = high_bound(c, string->type);
    Builtin real_form = uses_six_byte_arithmetic(c) ? BUILTIN_STR_REAL : BUILTIN_STR_EXTENDED;
    append_effect(
        c, block,
        number.decimals
            ? builtin_call(c, real_form, NULL, OPERANDS(number.value, number.width, number.decimals, target, max))
            : builtin_call(c, BUILTIN_STR_INT, NULL, OPERANDS(number.value, number.width, target, max)));
}

// Str(number [:width [:decimals]], variable)
void standard_str(Compiler *c, Block *block, int variant) {
    (void)variant;
    open_arguments(c);
    Formatted number = parse_format(c, parse_number(c));
    next_argument(c);
    Node *target = parse_writable(c);
    if (is_pchar_array(c, target->type)) {
        Node *string = temporary(c, c->types.string);
        append_str(c, block, number, string);
        append_builtin(c, block, BUILTIN_PCHAR_FROM_STRING,
                       OPERANDS(as_pchar(c, target), string_address(c, string), high_bound(c, target->type)));
    } else {
        if (target->type->kind != TYPE_STRING) fail_kind(c, E_STRING_VARIABLE_EXPECTED, target, "a string variable");
        append_str(c, block, number, target);
    }
    close_arguments(c, NULL);
}

Node *parse_name(Compiler *c) {
    Node *name = parse_expression(c);
    if (!is_pchar(c, name->type)) return string_address(c, require_stringlike(c, name));
    Block block = {0};
    Node *string = address_of(c, temporary(c, c->types.string), USE_ANY);
    append_builtin(c, &block, BUILTIN_STRING_FROM_PCHAR, OPERANDS(string, as_pchar(c, name)));
    return sequence(c, block, string);
}

// Val(string, variable, code)
void standard_val(Compiler *c, Block *block, int variant) {
    (void)variant;
    open_arguments(c);
    Node *text = parse_name(c);
    next_argument(c);
    Node *target = parse_writable(c);
    if (!is_number(target->type)) fail_kind(c, E_NUMBER_VARIABLE_EXPECTED, target, "an integer or real variable");
    Type *type = type_read_from_text(c, value_of(c, target)->type);
    next_argument(c);
    Node *code = counter_address(c);
    Builtin builtin = type->kind == TYPE_INTEGER ? BUILTIN_VAL_INT
                      : type->data == DATA_REAL  ? BUILTIN_VAL_REAL
                                                 : BUILTIN_VAL_EXTENDED;
    assign(c, block, target, close_arguments(c, builtin_call(c, builtin, type, OPERANDS(text, code))));
}

// Calls: pushing arguments as TP7 does, and receiving results.
#include "compiler/check/check.h"

DataType argument_data(const Type *type) {
    if (type->kind == TYPE_REAL) return type->data;
    return type->size <= 2 ? DATA_U16 : DATA_S32;
}

static void push(Compiler *c, Call *call, Opcode op, DataType data, Node *value) {
    Node *argument = operation(c, op, NULL, OPERANDS(value));
    argument->data = (uint8_t)data;
    append_effect(c, &call->block, argument);
    call->pushed++;
}

void push_word(Compiler *c, Call *call, Node *value) {
    push(c, call, OP_ARG, DATA_U16, low_bits(value, 2));
}

// The call may drop the overlay that holds a literal, so as in TP7 the callee gets a copy (overlay/literals-survive).
// The copies have few sizes, so that they share their places in the frame.
static Node *copy_of_literal(Compiler *c, Call *call, Node *literal) {
    uint32_t room = 32;
    while (room < literal->bytes.size) room *= 2;
    Node *copy = address_of(c, temporary(c, type_new(c, TYPE_RECORD, room)), USE_ANY);
    Node *size = integer(c, (int32_t)literal->bytes.size);
    append_effect(c, &call->block, operation(c, OP_BLOCK_COPY, NULL, OPERANDS(copy, literal, size)));
    return copy;
}

void push_address(Compiler *c, Call *call, Node *address) {
    Node *literal = address;
    while (literal->kind == NODE_ADDRESS || (literal->kind == NODE_INDIRECT && !literal->offset))
        literal = literal->operands[0];
    if (literal->kind == NODE_BYTES && may_be_overlaid(c)) address = copy_of_literal(c, call, literal);
    push(c, call, OP_ARG_REF, DATA_S32, address);
}

Call call_start(Compiler *c, const Signature *signature) {
    Call call = {.signature = signature};
    if (signature->result && signature->result->kind == TYPE_STRING) {
        call.string_result = temporary(c, c->types.string);
        push_address(c, &call, address_of(c, call.string_result, USE_ANY));
    }
    return call;
}

static _Noreturn void fail_parameter(Compiler *c, const Parameter *parameter, Node *argument) {
    report(c, E_TYPE_MISMATCH, argument->extent, "type mismatch: '%s' needs a variable of type %s, found %s",
           parameter->spelling, type_text(c, parameter->type), type_text(c, argument->type));
    if (parameter->type->kind == TYPE_STRING && argument->type->kind == TYPE_STRING)
        hint(c, "declare the parameter as OpenString, or relax the check with {$V-}");
    else if (!parameter->type->is_open)
        hint(c, "the variable for a var parameter must have exactly its type");
    note(c, parameter->extent, "the parameter is declared here");
    abandon(c);
}

// A single variable counts as an array of one, and a string constant as an array of Char.
static void push_open_array(Compiler *c, Call *call, const Parameter *parameter, Node *argument) {
    const Type *element = parameter->type->base, *type = argument->type;
    AddressUse use = parameter->passing == PASS_VAR ? USE_ANY : USE_READ;
    if (element->kind == TYPE_CHAR && is_constant(argument) && is_stringlike(type)) {
        Code text = to_string(c, argument)->bytes;
        push_address(c, call, constant_bytes(c, c->types.pointer, text.bytes, text.size));
        push_word(c, call, integer(c, (int32_t)text.size - 1));
        return;
    }
    bool is_array = type->kind == TYPE_ARRAY && type->base == element;
    if (!is_variable(argument) || (!is_array && type != element)) fail_parameter(c, parameter, argument);
    push_address(c, call, address_of(c, argument, use));
    push_word(c, call,
              is_array && type->is_open ? high_bound(c, type) : integer(c, is_array ? type->high - type->low : 0));
}

static bool variable_fits(const Compiler *c, const Type *type, const Type *wanted) {
    if (type == wanted || wanted->kind == TYPE_UNTYPED || descends_from(type, wanted)) return true;
    if (type->kind == TYPE_POINTER && wanted->kind == TYPE_POINTER)
        return type->base == wanted->base && wanted->base->kind == TYPE_OBJECT;
    return type->kind == TYPE_STRING && wanted->kind == TYPE_STRING && (wanted->is_open || !switch_is_on(c, 'V'));
}

static void push_variable(Compiler *c, Call *call, const Parameter *parameter, Node *argument) {
    if (!variable_fits(c, argument->type, parameter->type)) fail_parameter(c, parameter, argument);
    push_address(c, call, address_of(c, argument, USE_ANY));
    if (parameter->type->is_open) push_word(c, call, high_bound(c, argument->type));
}

// Returns a place that holds the set with the layout of `type`.
static Node *set_in_memory(Compiler *c, Call *call, Node *set, Type *type) {
    if (is_place(set) && set_first_byte(set->type) == 0 && set->type->size == type->size) return set;
    if (set->kind == NODE_SET) return indirect(c, constant_bytes(c, c->types.pointer, set->set, type->size), type);
    Node *copy = temporary(c, type);
    append_store(c, &call->block, copy, set);
    return copy;
}

void push_argument(Compiler *c, Call *call, const Parameter *parameter, Node *argument) {
    Type *type = parameter->type;
    if (type->is_open && type->kind == TYPE_ARRAY) {
        push_open_array(c, call, parameter, argument);
    } else if (parameter->passing == PASS_VAR || type->kind == TYPE_UNTYPED) {
        push_variable(c, call, parameter, argument);
    } else if (type->kind == TYPE_STRING) {
        push_address(c, call, string_address(c, converted(c, argument, type)));
    } else {
        bool by_address = is_passed_by_address(parameter);
        Node *value = converted(c, argument, type);
        if (type->kind == TYPE_SET)
            value = set_in_memory(c, call, value, by_address ? whole_set_type(c, type->base) : type);
        if (by_address)
            push_address(c, call, address_of(c, value, USE_READ));
        else
            push(c, call, OP_ARG, argument_data(type),
                 is_scalar(type) ? value : part_of(c, value, 0, type_of_size(c, type->size)));
    }
}

// The value of a call without a result has no type.
static Node *finish(Compiler *c, Call *call, Node *instruction) {
    if (!call->string_result) return sequence(c, call->block, instruction);
    append_effect(c, &call->block, instruction);
    return sequence(c, call->block, call->string_result);
}

static Type *result_on_stack(const Call *call) {
    return call->string_result ? NULL : call->signature->result;
}

Node *call_routine(Compiler *c, Call *call, const Procedure *routine) {
    Node *instruction =
        operation(c, OP_CALL, routine->role == ROLE_CONSTRUCTOR ? c->types.pointer : result_on_stack(call), NULL, 0);
    instruction->routine = routine;
    return finish(c, call, instruction);
}

Node *call_macro(Compiler *c, Call *call, const Stretch *expansion) {
    return finish(c, call, machine_operation(c, expansion, result_on_stack(call)));
}

Node *call_address(Compiler *c, Call *call, Node *address) {
    Node *instruction = operation(c, OP_CALL_INDIRECT, result_on_stack(call), OPERANDS(address));
    instruction->pushed = call->pushed;
    instruction->signature = call->signature;
    return finish(c, call, instruction);
}

Node *routine_address(Compiler *c, const Procedure *routine) {
    Node *node = operation(c, OP_ROUTINE_ADDR, c->types.pointer, NULL, 0);
    node->routine = routine;
    return node;
}

void discard(Compiler *c, Block *block, Node *call) {
    while (is_operation(call, OP_NE)) call = call->operands[0]; // a constructor's success
    if (call->kind == NODE_SEQUENCE) {
        append_all(block, call->statements);
        call = call->operands[0];
    }
    if (call->kind == NODE_OPERATION) append_effect(c, block, call);
}

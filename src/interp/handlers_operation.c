// A handler for each operation that opcodes.def defines by a function.
#include "interp/handlers.h"
#include "interp/x87_stack.h"
#include "machine/blocks.h"
#include "ops/extended.h"
#include "ops/float.h"
#include "ops/real.h"
#include "ops/set.h"
#include "ops/string.h"

typedef int32_t Type_i;
typedef double Type_f;
typedef long double Type_x;
typedef Set Type_s;

OP Span argument_span(const Argument *argument, uintptr_t bp, uint8_t *memory, const Interp *vm) {
    Far pointer = (Far)argument_value(argument, bp);
    uintptr_t at = linear(vm, pointer);
    if (LIKELY(pointer < far_make(VIDEO_SEGMENT, 0))) return (Span){memory + at, SEGMENT_SIZE - far_offset(pointer)};
    return machine_span(vm->machine, pointer);
}

static __attribute__((noinline)) int32_t apply_in_general(Machine *machine, const Fused *ip, uintptr_t bp) {
    int32_t values[MAX_POPS] = {0};
    for (uint32_t i = 0; i < ip->arguments.count; i++) values[i] = argument_value(&ip->arguments.items[i], bp);
    return blocks_operate(machine, (Opcode)ip->detail, values);
}

// Extended operands are taken from their accumulator before anything else is loaded. Of two, the first is on top.
OP void take_held(From first, From second, long double held[2]) {
    if (first == FROM_REGISTER && second == FROM_REGISTER)
        x87_take_two(&held[0], &held[1]);
    else if (first == FROM_REGISTER || second == FROM_REGISTER)
        held[first != FROM_REGISTER] = x87_take();
}

// clang-format off
#define TAKE_i(first, second)
#define TAKE_f(first, second)
#define TAKE_s(first, second)
#define TAKE_x(first, second) long double held[2]; take_held(FROM_##first, FROM_##second, held);
#define GET_i_REGISTER(number) acc
#define GET_i_CELL(number) load_s32(cell(ip, bp, number))
#define GET_f_REGISTER(number) facc
#define GET_f_CELL(number) load_double(cell(ip, bp, number))
#define GET_f_PACKED(number) load_real(cell(ip, bp, number))
#define GET_x_REGISTER(number) held[(number) / 2]
#define GET_x_CELL(number) load_extended(cell(ip, bp, number))
#define GET_x_PACKED(number) ext_from_float(load_double(cell(ip, bp, number)))
#define GET_s_CELL(number) set_load(cell(ip, bp, number), 0, sizeof(Set))
#define PUT_i(value) acc = (value)
#define PUT_f(value) facc = (value)
#define PUT_x(value) x87_leave(value)
#define PUT_s(value) set_store(cell(ip, bp, 3), value, 0, sizeof(Set))

// The forms that the decoder uses for each kind of operand. A unary operation has the second form REGISTER.
#define FORMS_i(X, ...) X(__VA_ARGS__, REGISTER, REGISTER)
#define FORMS_f(X, ...) FORMS_i(X, __VA_ARGS__)
#define FORMS_x(X, ...) FORMS_i(X, __VA_ARGS__) X(__VA_ARGS__, CELL, REGISTER) X(__VA_ARGS__, PACKED, REGISTER)
#define FORMS_ii(X, ...) X(__VA_ARGS__, REGISTER, CELL) X(__VA_ARGS__, CELL, REGISTER)
#define FORMS_is(X, ...) X(__VA_ARGS__, REGISTER, CELL)
#define FORMS_ss(X, ...) X(__VA_ARGS__, CELL, CELL)
#define FORMS_ff(X, ...) \
    FORMS_ii(X, __VA_ARGS__) FORMS_ss(X, __VA_ARGS__) X(__VA_ARGS__, CELL, PACKED) X(__VA_ARGS__, PACKED, CELL) \
    X(__VA_ARGS__, PACKED, PACKED) X(__VA_ARGS__, REGISTER, PACKED) X(__VA_ARGS__, PACKED, REGISTER)
#define FORMS_xx(X, ...) FORMS_ff(X, __VA_ARGS__) X(__VA_ARGS__, REGISTER, REGISTER)

#define SPAN_ARGUMENT(number) argument_span(&ip->arguments.items[number], bp, memory, vm)
#define INTEGER_ARGUMENT(number) argument_value(&ip->arguments.items[number], bp)

#define DEFINE_UNARY_HANDLER(name, function, A, R, first, second) \
    static PauseReason name##_##first##_##second(REGISTERS) { \
        TAKE_##A(first, CELL) \
        PUT_##R(function(GET_##A##_##first(0))); \
        return NEXT; \
    }
#define DEFINE_BINARY_HANDLER(name, function, A, B, R, first, second) \
    static PauseReason name##_##first##_##second(REGISTERS) { \
        TAKE_##A(first, second) \
        PUT_##R(function(GET_##A##_##first(0), GET_##B##_##second(2))); \
        return NEXT; \
    }
#define DEFINE_CHECKED_UNARY_HANDLER(name, function, A, R, first, second) \
    static PauseReason name##_##first##_##second(REGISTERS) { \
        TAKE_##A(first, CELL) \
        Type_##A a = GET_##A##_##first(0); \
        Type_##R result; \
        int error = function(a, &result); \
        if (UNLIKELY(error)) return FAIL(error, a, 0, INTO_ACC); \
        PUT_##R(result); \
        return NEXT; \
    }
#define DEFINE_CHECKED_BINARY_HANDLER(name, function, A, B, R, first, second) \
    static PauseReason name##_##first##_##second(REGISTERS) { \
        TAKE_##A(first, second) \
        Type_##A a = GET_##A##_##first(0); \
        Type_##B b = GET_##B##_##second(2); \
        Type_##R result; \
        int error = function(a, b, &result); \
        if (UNLIKELY(error)) return FAIL(error, a, b, INTO_ACC); \
        PUT_##R(result); \
        return NEXT; \
    }

#define OPCODE(...)
#define TYPED(...)
#define UNARY(name, function, A, R, meaning) FORMS_##A(DEFINE_UNARY_HANDLER, name, function, A, R)
#define BINARY(name, function, A, B, R, meaning) FORMS_##A##B(DEFINE_BINARY_HANDLER, name, function, A, B, R)
#define CHECKED_UNARY(name, function, A, R, meaning) FORMS_##A(DEFINE_CHECKED_UNARY_HANDLER, name, function, A, R)
#define CHECKED_BINARY(name, function, A, B, R, meaning) \
    FORMS_##A##B(DEFINE_CHECKED_BINARY_HANDLER, name, function, A, B, R)
#define MEMORY(name, function, shape, pushes, meaning) \
    static PauseReason name##_REGISTER_REGISTER(REGISTERS) { \
        int32_t value = 0, *result = &value; \
        if (UNLIKELY(!function(SHAPE_##shape(SPAN_ARGUMENT, INTEGER_ARGUMENT)))) \
            *result = apply_in_general(vm->machine, ip, bp); \
        acc = value; \
        facc = 0; \
        return NEXT; \
    }
#include "pcode/opcodes.def"

#define ENTRY(name, first, second) [OP_##name][FROM_##first][FROM_##second] = name##_##first##_##second,
const Handler operation_handlers[OPCODE_COUNT][FROM_COUNT][FROM_COUNT] = {
#define OPCODE(...)
#define TYPED(...)
#define UNARY(name, function, A, R, meaning) FORMS_##A(ENTRY, name)
#define BINARY(name, function, A, B, R, meaning) FORMS_##A##B(ENTRY, name)
#define CHECKED_UNARY UNARY
#define CHECKED_BINARY BINARY
#define MEMORY(name, ...) ENTRY(name, REGISTER, REGISTER)
#include "pcode/opcodes.def"
};
// clang-format on

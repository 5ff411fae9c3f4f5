// The standard functions that an expression may call, and the arrays Mem, MemW and MemL.
#include <ctype.h>
#include <math.h>
#include <strings.h>

#include "base/bounds.h"
#include "debug/expression/evaluator.h"

enum { MOST_ARGUMENTS = 3 };

// `variant` comes from the function's row of the table. It tells apart those that share one of these, or else is the
// BasicType of the result.
typedef Datum Function(Evaluator *e, const Datum *arguments, int variant);

static Datum ordinal_number(Evaluator *e, const Datum *arguments, int basic) {
    return make_basic(e, basic, ordinal_of(e, arguments[0]));
}

static Datum neighbour(Evaluator *e, const Datum *arguments, int step) {
    return make_ordinal(e, arguments[0].type, (int64_t)ordinal_of(e, arguments[0]) + step);
}

static Datum byte_of(Evaluator *e, const Datum *arguments, int shift) {
    return make_basic(e, BASIC_BYTE, integer_of(e, arguments[0]) >> shift);
}

static Datum swapped(Evaluator *e, const Datum *arguments, int basic) {
    uint16_t bits = __builtin_bswap16((uint16_t)integer_of(e, arguments[0]));
    return make_basic(e, basic, arguments[0].type->low < 0 ? (int16_t)bits : bits);
}

static Datum odd(Evaluator *e, const Datum *arguments, int basic) {
    return make_basic(e, basic, integer_of(e, arguments[0]) & 1);
}

static Datum magnitude(Evaluator *e, const Datum *arguments, int is_square) {
    int sign = real_of(e, arguments[0]) < 0 ? -1 : 1;
    return apply_operator(e, "*", arguments[0], is_square ? arguments[0] : make_basic(e, BASIC_LONGINT, sign));
}

static Datum whole(Evaluator *e, const Datum *arguments, int rounds) {
    long double value = (rounds ? roundl : truncl)(real_of(e, arguments[0]));
    bool fits = value >= INT32_MIN && value <= INT32_MAX;
    if (!fits && !e->is_idle) evaluator_fail(e, "the result is too large for a LongInt");
    return make_basic(e, BASIC_LONGINT, fits ? (int64_t)value : 0);
}

static long double fraction(long double value) {
    return value - truncl(value);
}

enum { SQRT, SIN, COS, ARCTAN, EXP, LN, INT, FRAC };

static Datum real_function(Evaluator *e, const Datum *arguments, int which) {
    static long double (*const functions[])(long double) = {sqrtl, sinl, cosl, atanl, expl, logl, truncl, fraction};
    return make_real(e, functions[which](real_of(e, arguments[0])));
}

static Datum pi(Evaluator *e, const Datum *arguments, int unused) {
    (void)arguments, (void)unused;
    return make_real(e, M_PIl);
}

static Datum segment_register(Evaluator *e, const Datum *arguments, int is_data) {
    (void)arguments;
    return make_basic(e, BASIC_WORD,
                      is_data ? e->inspector->image->data_segment : e->viewpoint.activation.stack_segment);
}

static Datum size_of_datum(Evaluator *e, const Datum *arguments, int basic) {
    return make_basic(e, basic, datum_size(e->inspector, datum_actual(e->inspector, arguments[0])));
}

static Datum bound(Evaluator *e, const Datum *arguments, int is_high) {
    const ImageType *type = arguments[0].type;
    int32_t value = is_high ? arguments[0].high : type->low;
    if (type->kind <= TYPE_ENUMERATION) return make_ordinal(e, type, value);
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_STRING) evaluator_fail(e, "%s has no bounds", type->name);
    return make_ordinal(e, inspect_type(e->inspector, type->index == NO_TYPE ? BASIC_LONGINT : type->index), value);
}

static Datum address_part(Evaluator *e, const Datum *arguments, int shift) {
    Far address = address_of_variable(e, arguments[0]);
    return shift < 0 ? make_basic(e, BASIC_POINTER, address) : make_basic(e, BASIC_WORD, address >> shift);
}

static Datum pointer_from(Evaluator *e, const Datum *arguments, int basic) {
    return make_basic(e, basic, far_make((uint32_t)integer_of(e, arguments[0]), (uint32_t)integer_of(e, arguments[1])));
}

static Datum assigned(Evaluator *e, const Datum *arguments, int unused) {
    (void)unused;
    return apply_operator(e, "<>", arguments[0], make_basic(e, BASIC_POINTER, 0));
}

static Datum length(Evaluator *e, const Datum *arguments, int basic) {
    return make_basic(e, basic, characters_of(e, arguments[0]).size);
}

static Datum capital(Evaluator *e, const Datum *arguments, int basic) {
    require_same_family(e, arguments[0].type, basic_type(e, basic));
    int32_t character = ordinal_of(e, arguments[0]);
    return make_basic(e, basic, islower((uint8_t)character) ? toupper(character) : character);
}

static Datum position(Evaluator *e, const Datum *arguments, int basic) {
    Code part = characters_of(e, arguments[0]), text = characters_of(e, arguments[1]);
    const uint8_t *found = part.size ? memmem(text.bytes, text.size, part.bytes, part.size) : NULL;
    return make_basic(e, basic, found ? found - text.bytes + 1 : 0);
}

static Datum substring(Evaluator *e, const Datum *arguments, int unused) {
    (void)unused;
    Code text = characters_of(e, arguments[0]);
    int64_t start = clamp((int64_t)integer_of(e, arguments[1]) - 1, 0, text.size);
    return make_string(e,
                       (Code){text.bytes + start, (uint32_t)clamp(integer_of(e, arguments[2]), 0, text.size - start)});
}

static const struct {
    const char *name;
    Function *function;
    int variant, count;
    bool ignores_value; // of its argument
} functions[] = {
    {"Ord", ordinal_number, BASIC_LONGINT, 1, false},
    {"Chr", ordinal_number, BASIC_CHAR, 1, false},
    {"Succ", neighbour, 1, 1, false},
    {"Pred", neighbour, -1, 1, false},
    {"Lo", byte_of, 0, 1, false},
    {"Hi", byte_of, 8, 1, false},
    {"Swap", swapped, BASIC_LONGINT, 1, false},
    {"Odd", odd, BASIC_BOOLEAN, 1, false},
    {"Abs", magnitude, false, 1, false},
    {"Sqr", magnitude, true, 1, false},
    {"Trunc", whole, false, 1, false},
    {"Round", whole, true, 1, false},
    {"Sqrt", real_function, SQRT, 1, false},
    {"Sin", real_function, SIN, 1, false},
    {"Cos", real_function, COS, 1, false},
    {"ArcTan", real_function, ARCTAN, 1, false},
    {"Exp", real_function, EXP, 1, false},
    {"Ln", real_function, LN, 1, false},
    {"Int", real_function, INT, 1, false},
    {"Frac", real_function, FRAC, 1, false},
    {"Pi", pi, 0, 0, false},
    {"DSeg", segment_register, true, 0, false},
    {"SSeg", segment_register, false, 0, false},
    {"SizeOf", size_of_datum, BASIC_WORD, 1, true},
    {"Low", bound, false, 1, true},
    {"High", bound, true, 1, true},
    {"Seg", address_part, 16, 1, true},
    {"Ofs", address_part, 0, 1, true},
    {"Addr", address_part, -1, 1, true},
    {"Ptr", pointer_from, BASIC_POINTER, 2, false},
    {"Assigned", assigned, 0, 1, false},
    {"Length", length, BASIC_WORD, 1, false},
    {"UpCase", capital, BASIC_CHAR, 1, false},
    {"Pos", position, BASIC_WORD, 2, false},
    {"Copy", substring, 0, 3, false},
};

// memory = ('Mem' | 'MemW' | 'MemL') '[' expression ':' expression ']'
static Datum memory_element(Evaluator *e, BasicType basic) {
    scan_expect(e, "[");
    e->is_in_memory_index = true;
    int32_t segment = integer_of(e, evaluate_expression(e));
    e->is_in_memory_index = false;
    scan_expect(e, ":");
    int32_t offset = integer_of(e, evaluate_expression(e));
    scan_expect(e, "]");
    return datum_at(basic_type(e, basic), far_make((uint32_t)segment, (uint32_t)offset));
}

bool apply_function(Evaluator *e, const char *name, Datum *result) {
    static const char *const memories[] = {[BASIC_BYTE] = "Mem", [BASIC_WORD] = "MemW", [BASIC_LONGINT] = "MemL"};
    for (BasicType basic = BASIC_BYTE; basic <= BASIC_LONGINT; basic++) {
        if (strcasecmp(name, memories[basic]) != 0) continue;
        *result = memory_element(e, basic);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (strcasecmp(name, functions[i].name) != 0) continue;
        Datum arguments[MOST_ARGUMENTS];
        bool was_idle = e->is_idle;
        e->is_idle |= functions[i].ignores_value;
        for (int number = 0; number < functions[i].count; number++) {
            scan_expect(e, number ? "," : "(");
            arguments[number] = evaluate_expression(e);
        }
        if (functions[i].count) scan_expect(e, ")");
        e->is_idle = was_idle;
        *result = functions[i].function(e, arguments, functions[i].variant);
        return true;
    }
    return false;
}

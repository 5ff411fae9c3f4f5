// The grammar of expressions, and the evaluator's entry points.
#include <strings.h>

#include "debug/expression/evaluator.h"

enum { DEEPEST_EXPRESSION = 200 };

void evaluator_fail(Evaluator *e, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(e->problem, format, arguments);
    va_end(arguments);
    longjmp(e->escape, 1);
}

static const char *take_name(Evaluator *e) {
    const char *name = e->word;
    if (e->kind != WORD_NAME) scan_fail_expected(e, "a name");
    scan_word(e);
    return name;
}

// cast = type '(' expression ')'. A type alone serves SizeOf, Low and High.
static Datum evaluate_cast(Evaluator *e, const ImageType *type) {
    if (e->is_idle && scan_is_at(e, ")")) return make_ordinal(e, type, 0);
    if (!scan_accept(e, "(")) evaluator_fail(e, "%s is a type", type->name);
    Datum value = evaluate_expression(e);
    scan_expect(e, ")");
    bool is_ordinal = value.type->kind <= TYPE_ENUMERATION || is_address(value.type);
    if (value.type->kind == TYPE_UNTYPED || datum_size(e->inspector, value) == type->size)
        return datum_part(value, type, 0);
    if (!is_ordinal || !(type->kind <= TYPE_ENUMERATION || is_address(type)))
        evaluator_fail(e, "%s and %s differ in size", value.type->name, type->name);
    return make_ordinal(e, type, datum_integer(e->inspector, value));
}

// A routine's name before a dot stands for its newest activation, so that its variables can be seen from its callees.
// Inside a function, the name that is found is its result's.
static const ImageSymbol *find_in_routine(Evaluator *e, const ImageSymbol *routine, const char *name, Datum *datum) {
    uint32_t number = (uint32_t)(routine->kind == NAME_ROUTINE ? routine->offset : routine->routine);
    Activation activation = e->viewpoint.activation;
    while (activation.index && activation_position(activation).routine != number) activation.index--;
    if (activation_position(activation).routine != number)
        evaluator_fail(e, "%s is not among the callers", routine->name);
    return inspect_lookup(e->inspector, activation, name, datum);
}

// A program without a heading has no symbol for its name.
static int32_t unit_named(const Evaluator *e, const ImageSymbol *symbol, const char *name) {
    if (symbol) return symbol->kind == NAME_UNIT ? symbol->offset : -1;
    const Image *image = e->inspector->image;
    uint32_t unit = image->routines[image->main].unit;
    return strcasecmp(image->units[unit].name, name) == 0 ? (int32_t)unit : -1;
}

// name = [(unit | routine) '.'] identifier
static Datum evaluate_name(Evaluator *e, bool wants_address) {
    Datum datum;
    const char *name = take_name(e);
    const ImageSymbol *symbol = inspect_lookup(e->inspector, e->viewpoint.activation, name, &datum);
    int32_t unit = unit_named(e, symbol, name);
    if (unit >= 0 && scan_accept(e, ".")) {
        symbol = inspect_lookup_in_unit(e->inspector, (uint32_t)unit, name = take_name(e));
        if (symbol) datum = inspect_symbol(e->inspector, e->viewpoint.activation, symbol);
    } else if (symbol && (symbol->kind == NAME_ROUTINE || (symbol->flags & NAME_IS_RESULT)) && scan_accept(e, ".")) {
        symbol = find_in_routine(e, symbol, name = take_name(e), &datum);
    }
    if (!symbol && !apply_function(e, name, &datum)) evaluator_fail(e, "unknown identifier '%s'", name);
    if (!symbol) return datum;
    if (symbol->kind == NAME_TYPE) return evaluate_cast(e, inspect_type(e->inspector, symbol->type));
    if (symbol->kind == NAME_UNIT) evaluator_fail(e, "%s is a unit", symbol->name);
    if (symbol->kind == NAME_ROUTINE && wants_address)
        return datum_at(basic_type(e, BASIC_UNTYPED), e->inspector->image->routines[symbol->offset].address);
    if (symbol->kind == NAME_ROUTINE && e->is_for_procedural && e->kind == WORD_END)
        return make_basic(e, BASIC_POINTER, e->inspector->image->routines[symbol->offset].address);
    if (symbol->kind == NAME_ROUTINE || ((symbol->flags & NAME_IS_RESULT) && (!datum.type || scan_is_at(e, "("))))
        evaluator_fail(e, "the debugger does not call routines such as %s", symbol->name);
    if (!datum.type) evaluator_fail(e, "'%s' is never used, so it has no place in memory", symbol->name);
    return datum;
}

// The bounds of an array of one element are a pretence, as are those that a pointer is indexed beyond.
static Datum select_element(Evaluator *e, Datum array, Datum index) {
    const ImageType *type = array.type, *index_type = inspect_type(e->inspector, type->index);
    if (type->kind == TYPE_POINTER && type->base != BASIC_UNTYPED) {
        Datum first = datum_target(e->inspector, array);
        return datum_part(first, first.type, (uint32_t)integer_of(e, index) * first.type->size);
    }
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_STRING) evaluator_fail(e, "%s cannot be indexed", type->name);
    require_same_family(e, index_type ? index_type : basic_type(e, BASIC_WORD), index.type);
    int32_t number = ordinal_of(e, index);
    if (!e->is_idle && (type->low != array.high || type->is_open) && (number < type->low || number > array.high))
        evaluator_fail(e, "index %d is outside %d..%d", number, type->low, array.high);
    return datum_element(e->inspector, array, number);
}

static Datum select_field(Evaluator *e, Datum record) {
    Datum field;
    const char *name = take_name(e);
    if (datum_find_field(e->inspector, datum_actual(e->inspector, record), name, &field)) return field;
    evaluator_fail(e, record.type->kind == TYPE_POINTER ? "%s is a pointer; write ^.%s" : "%s has no field '%s'",
                   record.type->name, name);
}

static Datum follow_pointer(Evaluator *e, Datum pointer) {
    if (pointer.type->kind != TYPE_POINTER) evaluator_fail(e, "expected a pointer, found %s", pointer.type->name);
    if (!e->is_idle && !datum_integer(e->inspector, pointer)) evaluator_fail(e, "a pointer is nil");
    return datum_target(e->inspector, pointer);
}

// selectors = {'.' identifier | '^' | '[' expression {',' expression} ']'}
static Datum apply_selectors(Evaluator *e, Datum datum) {
    for (;;) {
        if (scan_accept(e, ".")) {
            datum = select_field(e, datum);
        } else if (scan_accept(e, "^")) {
            datum = follow_pointer(e, datum);
        } else if (scan_accept(e, "[")) {
            do datum = select_element(e, datum, evaluate_expression(e));
            while (scan_accept(e, ","));
            scan_expect(e, "]");
        } else {
            return datum;
        }
    }
}

// set = '[' [expression ['..' expression] {',' expression ['..' expression]}] ']'
static Datum evaluate_set(Evaluator *e) {
    const ImageType *element = NULL;
    Set members = {{0}};
    while (!scan_accept(e, "]")) {
        if (element) scan_expect(e, ",");
        Datum first = evaluate_expression(e), last = scan_accept(e, "..") ? evaluate_expression(e) : first;
        int32_t low = ordinal_of(e, first), high = ordinal_of(e, last);
        if (!element) element = first.type;
        require_same_family(e, element, first.type);
        require_same_family(e, element, last.type);
        if (!e->is_idle && (low < 0 || high > UINT8_MAX)) evaluator_fail(e, "the members of a set lie within 0..255");
        if (low <= high) members = set_union(members, set_range(low, high));
    }
    return make_set(e, element, members);
}

static Datum evaluate_factor(Evaluator *e);

static Datum negated(Evaluator *e, Datum value) {
    if (value.type->kind == TYPE_BOOLEAN) return make_basic(e, BASIC_BOOLEAN, !boolean_of(e, value));
    return make_ordinal(e, value.type, ~integer_of(e, value));
}

// An address may be written as it is printed: $1A2B:$0008.
static Datum evaluate_constant(Evaluator *e) {
    Datum constant = e->constant;
    bool is_segment = *e->word == '$' && strncmp(e->rest, ":$", 2) == 0 && !e->is_in_memory_index;
    scan_word(e);
    if (!is_segment) return constant;
    scan_word(e);
    Far address = far_make((uint32_t)integer_of(e, constant), (uint32_t)integer_of(e, e->constant));
    scan_word(e);
    return make_basic(e, BASIC_POINTER, address);
}

static Datum evaluate_primary(Evaluator *e) {
    if (e->kind == WORD_CONSTANT) return evaluate_constant(e);
    if (scan_accept(e, "nil")) return make_basic(e, BASIC_POINTER, 0);
    if (scan_accept(e, "not")) return negated(e, evaluate_factor(e));
    if (scan_accept(e, "-")) return apply_operator(e, "-", make_basic(e, BASIC_LONGINT, 0), evaluate_factor(e));
    if (scan_accept(e, "+")) return evaluate_factor(e);
    if (scan_accept(e, "[")) return evaluate_set(e);
    if (scan_accept(e, "@"))
        return make_basic(e, BASIC_POINTER, address_of_variable(e, apply_selectors(e, evaluate_name(e, true))));
    if (e->kind == WORD_NAME) return evaluate_name(e, false);
    if (!scan_accept(e, "(")) scan_fail_expected(e, "an expression");
    Datum value = evaluate_expression(e);
    scan_expect(e, ")");
    return value;
}

// factor = (constant | 'nil' | ('not' | '-' | '+') factor | set | '@' name | name | '(' expression ')') selectors
static Datum evaluate_factor(Evaluator *e) {
    if (++e->depth > DEEPEST_EXPRESSION) evaluator_fail(e, "the expression is nested too deeply");
    Datum value = apply_selectors(e, evaluate_primary(e));
    e->depth--;
    return value;
}

// From the loosest level to the tightest. A Boolean `and` or `or` stops as soon as its result is known.
static Datum evaluate_level(Evaluator *e, size_t level) {
    static const char *const signs[][8] = {{"=", "<>", "<", "<=", ">", ">=", "in"},
                                           {"+", "-", "or", "xor"},
                                           {"*", "/", "div", "mod", "and", "shl", "shr"}};
    if (level == COUNT_OF(signs)) return evaluate_factor(e);
    Datum left = evaluate_level(e, level + 1);
    while (e->kind != WORD_END) {
        const char *const *sign = signs[level];
        while (*sign && !scan_accept(e, *sign)) sign++;
        if (!*sign) break;
        bool was_idle = e->is_idle;
        if (left.type->kind == TYPE_BOOLEAN) e->is_idle |= strcmp(*sign, boolean_of(e, left) ? "or" : "and") == 0;
        left = apply_operator(e, *sign, left, evaluate_level(e, level + 1));
        e->is_idle = was_idle;
    }
    return left;
}

Datum evaluate_expression(Evaluator *e) {
    return evaluate_level(e, 0);
}

typedef struct {
    bool is_idle, is_condition;
    const Datum *target; // to convert the value for
    Datum value;
} Task;

static bool perform(Viewpoint viewpoint, const char *text, Task *task, Buffer *problem) {
    Evaluator *e = ARENA_NEW(viewpoint.arena, Evaluator);
    *e = (Evaluator){viewpoint, viewpoint.inspector, text, .is_idle = task->is_idle, .problem = problem};
    e->is_for_procedural = task->target && task->target->type->kind == TYPE_PROCEDURE;
    if (setjmp(e->escape)) return false;
    if (!inspector_has_symbols(e->inspector)) evaluator_fail(e, "the image has no symbols; build it again");
    scan_word(e);
    task->value = evaluate_expression(e);
    if (e->kind != WORD_END) scan_fail_expected(e, "an operator");
    if (task->is_condition) boolean_of(e, task->value);
    if (task->target) task->value.bytes = convert_for_store(e, *task->target, task->value);
    return true;
}

bool expression_evaluate(Viewpoint viewpoint, const char *text, Datum *value, Buffer *problem) {
    Task task = {0};
    bool is_done = perform(viewpoint, text, &task, problem);
    *value = task.value;
    return is_done;
}

bool expression_test(Viewpoint viewpoint, const char *text, bool *holds, Buffer *problem) {
    Task task = {.is_condition = true};
    bool is_done = perform(viewpoint, text, &task, problem);
    *holds = is_done && datum_integer(viewpoint.inspector, task.value);
    return is_done;
}

bool expression_check_condition(Viewpoint viewpoint, const char *text, Buffer *problem) {
    return perform(viewpoint, text, &(Task){.is_idle = true, .is_condition = true}, problem);
}

bool expression_convert(Viewpoint viewpoint, Datum target, const char *text, Code *bytes, Buffer *problem) {
    Task task = {.target = &target};
    bool is_done = perform(viewpoint, text, &task, problem);
    *bytes = task.value.bytes;
    return is_done;
}

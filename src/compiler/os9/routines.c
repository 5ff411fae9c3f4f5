// OS-9 Pascal's standard routines.
#include "compiler/os9/os9.h"

Characters os9_characters_of(Compiler *c, Node *value) {
    if (is_char_array(value->type))
        return (Characters){address_of(c, value, USE_ANY), integer(c, (int32_t)value->type->size)};
    if (!is_constant(value) || !is_stringlike(value->type))
        fail_kind(c, E_STRING_EXPECTED, value, "a string constant or an array of char");
    Code text = to_string(c, value)->bytes;
    return (Characters){constant_bytes(c, c->types.pointer, text.bytes, text.size), integer(c, (int32_t)text.size)};
}

// The routines that are one built-in each. A heading is a letter for the result, and then one for each parameter:
//   - none    b boolean    c char    i integer    r real    s characters    v any variable    k a 32-byte variable
//   F any file    T a text file    R a typed file
//   I any file, L a text file: input if it is left out    O a text file: output if it is left out
static const char *const headings[BUILTIN_COUNT] = {
    [BUILTIN_OS9_ISO_MOD] = "-b",    [BUILTIN_OS9_MATH_ABORT] = "-b",  [BUILTIN_OS9_RIGHT_JUST] = "-b",
    [BUILTIN_OS9_MATH_RESULT] = "i", [BUILTIN_OS9_SHELL] = "is",       [BUILTIN_OS9_CONVERT_REAL] = "rs",
    [BUILTIN_OS9_ADDRESS] = "iv",    [BUILTIN_OS9_FIELD_GET] = "iiii", [BUILTIN_OS9_CLOSE] = "-F",
    [BUILTIN_OS9_GET] = "-F",        [BUILTIN_OS9_PUT] = "-F",         [BUILTIN_OS9_EOF] = "bI",
    [BUILTIN_OS9_EOLN] = "bL",       [BUILTIN_OS9_IO_ABORT] = "-Fb",   [BUILTIN_OS9_IO_RESULT] = "iF",
    [BUILTIN_OS9_OPENED] = "bF",     [BUILTIN_OS9_INTERACTIVE] = "bI", [BUILTIN_OS9_LINE_LENGTH] = "iF",
    [BUILTIN_OS9_GET_INFO] = "-Fk",  [BUILTIN_OS9_PUT_INFO] = "-Fk",   [BUILTIN_OS9_REPOSITION] = "-Rr",
    [BUILTIN_OS9_SEEK_EOF] = "-R",   [BUILTIN_OS9_WRITE_EOF] = "-R",   [BUILTIN_OS9_POSITION] = "rR",
    [BUILTIN_OS9_FILE_SIZE] = "rR",  [BUILTIN_OS9_SHORT_IO] = "-Ri",   [BUILTIN_OS9_GET_CHAR] = "cI",
    [BUILTIN_OS9_IO_READY] = "bI",   [BUILTIN_OS9_OVERPRINT] = "-O",   [BUILTIN_OS9_PAGE] = "-O",
    [BUILTIN_OS9_PROMPT] = "-O",
};

static Type *type_of_letter(Compiler *c, char letter) {
    switch (letter) {
    case 'b': return c->types.boolean;
    case 'c': return c->types.character;
    case 'i': return c->types.integer;
    case 'r': return c->types.real;
    default: return NULL;
    }
}

static Node *parse_operand(Compiler *c, char letter) {
    if (type_of_letter(c, letter)) return parse_standard_argument(c, type_of_letter(c, letter));
    if (letter != 'v' && letter != 'k')
        return os9_parse_file(c, letter == 'R' ? OS9_TYPED : strchr("FI", letter) ? OS9_ANY_FILE : OS9_TEXT);
    Node *variable = parse_variable(c);
    if (letter == 'k' && variable->type->size != OS9_OPTIONS_SIZE)
        fail_kind(c, E_TYPE_MISMATCH, variable, "a variable of 32 bytes");
    return address_of(c, variable, USE_ANY);
}

static Node *plain_function(Compiler *c, int builtin) {
    const char *heading = headings[builtin];
    Node *operands[MAX_POPS];
    size_t count = 0;
    if (heading[1] && strchr("ILO", heading[1]) && !at(c, TOKEN_OPEN_PAREN)) {
        operands[count++] = os9_file_address(c, heading[1] == 'O' ? c->os9->output : c->os9->input);
    } else if (heading[1]) {
        for (const char *letter = heading + 1; *letter; letter++) {
            expect(c, count ? TOKEN_COMMA : TOKEN_OPEN_PAREN);
            Characters text = *letter == 's' ? os9_characters_of(c, parse_expression(c)) : (Characters){0};
            operands[count++] = text.address ? text.address : parse_operand(c, *letter);
            if (text.count) operands[count++] = text.count;
        }
        close_arguments(c, NULL);
    }
    return builtin_call(c, (Builtin)builtin, type_of_letter(c, *heading), operands, count);
}

static void plain_procedure(Compiler *c, Block *block, int builtin) {
    append_effect(c, block, plain_function(c, builtin));
}

static Node *abs_or_sqr(Compiler *c, int op) {
    Node *number = only_argument(c, parse_number);
    if (number->type->kind == TYPE_REAL) return real_function(c, op == OP_ABS ? REAL_ABS : REAL_SQR, number);
    return os9_checked(c, OP_CHECK_INTEGER, unary(c, (Opcode)op, c->types.integer, number),
                       op == OP_ABS ? OS9_SUM_OVERFLOW : OS9_PRODUCT_OVERFLOW);
}

static Node *sin_or_cos(Compiler *c, int op) {
    Node *angle = to_real(c, only_argument(c, parse_number), c->types.real);
    return real_function(c, (RealOperation)op, operation(c, OP_CHECK_ANGLE, c->types.real, OPERANDS(angle)));
}

static Node *trunc_or_round(Compiler *c, int op) {
    Node *number = to_real(c, only_argument(c, parse_number), c->types.real);
    Node *whole = operation(c, (Opcode)op, c->types.longint, OPERANDS(number));
    return os9_checked(c, OP_CHECK_INTEGER, whole, OS9_REAL_TOO_LARGE);
}

static Node *chr(Compiler *c, int variant) {
    (void)variant;
    return narrowed(c, os9_checked(c, OP_CHECK_BYTE, only_argument(c, parse_integer), OS9_CHR_RANGE),
                    c->types.character);
}

static Node *succ_or_pred(Compiler *c, int token) {
    Node *value = only_argument(c, parse_ordinal);
    if (value->type->kind == TYPE_INTEGER) return os9_binary(c, (TokenKind)token, value, integer(c, 1));
    Type *host = value->type->base;
    Node *next = binary(c, token == TOKEN_PLUS ? OP_ADD : OP_SUB, host, value, integer(c, 1));
    return switch_is_on(c, 'R') ? checked(c, OP_CHECK_RANGE, next, type_range(host)) : narrowed(c, next, host);
}

static Node *integer_variable(Compiler *c) {
    return variable_of_kind(c, TYPE_INTEGER, E_INTEGER_VARIABLE_EXPECTED, "an integer variable");
}

// FieldPut(variable, start, length, value)
static void field_put(Compiler *c, Block *block, int variant) {
    (void)variant;
    open_arguments(c);
    Type *type = c->types.integer;
    Node *target = kept_place(c, block, integer_variable(c));
    Node *start = next_integer(c, type), *length = next_integer(c, type), *value = next_integer(c, type);
    close_arguments(c, NULL);
    assign(c, block, target, builtin_call(c, BUILTIN_OS9_FIELD_PUT, type, OPERANDS(target, start, length, value)));
}

// SysTime(year, month, day, hour, minute, second)
static void sys_time(Compiler *c, Block *block, int variant) {
    (void)variant;
    Type *type = c->types.integer;
    Node *fields = temporary(c, os9_char_array(c, 1, OS9_TIME_FIELDS * (int32_t)type->size));
    append_builtin(c, block, BUILTIN_OS9_TIME, OPERANDS(address_of(c, fields, USE_ANY)));
    for (uint32_t i = 0; i < OS9_TIME_FIELDS; i++) {
        expect(c, i ? TOKEN_COMMA : TOKEN_OPEN_PAREN);
        assign(c, block, integer_variable(c), part_of(c, fields, i * type->size, type));
    }
    close_arguments(c, NULL);
}

// New(pointer {, tag}), Mark(pointer), Release(pointer). A record gets room for its largest variant, whatever the tags.
static void heap_routine(Compiler *c, Block *block, int builtin) {
    Node *pointer = pointer_variable(c);
    while (builtin == BUILTIN_OS9_NEW && accept(c, TOKEN_COMMA)) parse_constant(c);
    close_arguments(c, NULL);
    Type *type = pointer->type;
    Node *limit = address_of(c, variable_place(c, c->os9->heap_limit), USE_ANY);
    Node *size = integer(c, type->base->size ? (int32_t)type->base->size : 1);
    if (builtin == BUILTIN_OS9_RELEASE)
        append_builtin(c, block, BUILTIN_OS9_RELEASE, OPERANDS(pointer, limit));
    else if (builtin == BUILTIN_OS9_NEW)
        append_store(c, block, pointer, builtin_call(c, BUILTIN_OS9_NEW, type, OPERANDS(size, limit)));
    else
        append_store(c, block, pointer, builtin_call(c, BUILTIN_OS9_MARK, type, NULL, 0));
}

#define FUNCTION(name, NAME) \
    { name, plain_function, NULL, BUILTIN_OS9_##NAME }
#define PROCEDURE(name, NAME) \
    { name, NULL, plain_procedure, BUILTIN_OS9_##NAME }
static const StandardRoutine routines[] = {
    {"abs", abs_or_sqr, NULL, OP_ABS},
    {"sqr", abs_or_sqr, NULL, OP_SQR},
    {"sin", sin_or_cos, NULL, REAL_SIN},
    {"cos", sin_or_cos, NULL, REAL_COS},
    {"sqrt", standard_real_function, NULL, REAL_SQRT},
    {"arctan", standard_real_function, NULL, REAL_ARCTAN},
    {"exp", standard_real_function, NULL, REAL_EXP},
    {"ln", standard_real_function, NULL, REAL_LN},
    {"aint", standard_real_function, NULL, REAL_INT},
    {"afrac", standard_real_function, NULL, REAL_FRAC},
    {"trunc", trunc_or_round, NULL, OP_FLOAT_TRUNC},
    {"round", trunc_or_round, NULL, OP_REAL_ROUND},
    {"ord", standard_ord, NULL, 0},
    {"chr", chr, NULL, 0},
    {"odd", standard_bits, NULL, BITS_ODD},
    {"succ", succ_or_pred, NULL, TOKEN_PLUS},
    {"pred", succ_or_pred, NULL, TOKEN_MINUS},
    {"sizeof", standard_size_of, NULL, 0},
    {"fieldput", NULL, field_put, 0},
    {"systime", NULL, sys_time, 0},
    {"new", NULL, heap_routine, BUILTIN_OS9_NEW},
    {"mark", NULL, heap_routine, BUILTIN_OS9_MARK},
    {"release", NULL, heap_routine, BUILTIN_OS9_RELEASE},
    {"read", NULL, os9_read, false},
    {"readln", NULL, os9_read, true},
    {"write", NULL, os9_write, false},
    {"writeln", NULL, os9_write, true},
    {"reset", NULL, os9_open, OS9_RESET},
    {"rewrite", NULL, os9_open, OS9_REWRITE},
    {"append", NULL, os9_open, OS9_APPEND},
    {"update", NULL, os9_open, OS9_UPDATE},
    {"sysreport", NULL, os9_sysreport, 0},
    FUNCTION("mathresult", MATH_RESULT),
    FUNCTION("shell", SHELL),
    FUNCTION("cnvtreal", CONVERT_REAL),
    FUNCTION("address", ADDRESS),
    FUNCTION("fieldget", FIELD_GET),
    FUNCTION("eof", EOF),
    FUNCTION("eoln", EOLN),
    FUNCTION("ioresult", IO_RESULT),
    FUNCTION("opened", OPENED),
    FUNCTION("interactive", INTERACTIVE),
    FUNCTION("linelength", LINE_LENGTH),
    FUNCTION("position", POSITION),
    FUNCTION("filesize", FILE_SIZE),
    FUNCTION("getchar", GET_CHAR),
    FUNCTION("ioready", IO_READY),
    PROCEDURE("isomod", ISO_MOD),
    PROCEDURE("mathabort", MATH_ABORT),
    PROCEDURE("rightjust", RIGHT_JUST),
    PROCEDURE("close", CLOSE),
    PROCEDURE("get", GET),
    PROCEDURE("put", PUT),
    PROCEDURE("ioabort", IO_ABORT),
    PROCEDURE("getinfo", GET_INFO),
    PROCEDURE("putinfo", PUT_INFO),
    PROCEDURE("reposition", REPOSITION),
    PROCEDURE("seekeof", SEEK_EOF),
    PROCEDURE("writeeof", WRITE_EOF),
    PROCEDURE("shortio", SHORT_IO),
    PROCEDURE("overprint", OVERPRINT),
    PROCEDURE("page", PAGE),
    PROCEDURE("prompt", PROMPT),
};

void os9_declare_routines(Compiler *c, Scope *scope) {
    for (const StandardRoutine *routine = routines; routine < routines + COUNT_OF(routines); routine++)
        declare_standard_routine(c, scope, os9_name(c, routine->name, strlen(routine->name)), routine);
}

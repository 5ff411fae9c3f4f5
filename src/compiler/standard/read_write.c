// Read, ReadLn, Write and WriteLn. Each item is a built-in of its own; under $I+ only the one that ends the statement
// is checked, as in TP7.
#include "compiler/os9/everywhere.h"
#include "compiler/standard/routines.h"

Formatted parse_format(Compiler *c, Node *value) {
    bool is_real = value->type->kind == TYPE_REAL;
    Formatted formatted = {is_real ? real_for_text(c, value) : value, NULL, NULL};
    formatted.width =
        accept(c, TOKEN_COLON) ? parse_standard_argument(c, c->types.integer) : integer(c, is_real ? DEFAULT_WIDTH : 0);
    if (is_real)
        formatted.decimals = accept(c, TOKEN_COLON) ? parse_standard_argument(c, c->types.integer) : integer(c, -1);
    return formatted;
}

Type *type_read_from_text(Compiler *c, const Type *variable) {
    if (variable->kind == TYPE_INTEGER) return c->types.longint;
    return uses_six_byte_arithmetic(c) ? c->types.real : c->types.extended;
}

void fail_item(Compiler *c, Node *item, const char *verb) {
    report(c, E_CANNOT_READ_OR_WRITE, item->extent, "cannot %s a value of type %s", verb, type_text(c, item->type));
    if (item->type->kind == TYPE_ENUMERATION) hint(c, "use its Ord, or an array of names");
    abandon(c);
}

static void write_item(Compiler *c, Block *block, Node *file, Node *item) {
    Builtin builtin;
    item = value_of(c, item);
    switch (item->type->kind) {
    case TYPE_INTEGER: builtin = BUILTIN_WRITE_INT; break;
    case TYPE_CHAR: builtin = BUILTIN_WRITE_CHAR; break;
    case TYPE_BOOLEAN: builtin = BUILTIN_WRITE_BOOLEAN; break;
    case TYPE_REAL: builtin = uses_six_byte_arithmetic(c) ? BUILTIN_WRITE_REAL : BUILTIN_WRITE_EXTENDED; break;
    default:
        builtin = is_pchar(c, item->type) ? BUILTIN_WRITE_PCHAR : BUILTIN_WRITE_STRING;
        if (builtin == BUILTIN_WRITE_STRING && !is_stringlike(item->type)) fail_item(c, item, "write");
        item = builtin == BUILTIN_WRITE_PCHAR ? as_pchar(c, item) : string_address(c, item);
        break;
    }
    Formatted formatted = parse_format(c, item);
    Node *operands[] = {file, formatted.value, formatted.width, formatted.decimals};
    append_builtin(c, block, builtin, operands, formatted.decimals ? 4 : 3);
}

static void read_item(Compiler *c, Block *block, Node *file, Node *variable) {
    Type *type = value_of(c, require_writable(c, variable))->type;
    if (type->kind == TYPE_STRING || is_pchar_array(c, type)) {
        Builtin builtin = type->kind == TYPE_STRING ? BUILTIN_READ_STRING : BUILTIN_READ_PCHAR;
        append_builtin(c, block, builtin, OPERANDS(file, address_of(c, variable, USE_UPDATE), high_bound(c, type)));
    } else if (type->kind == TYPE_CHAR) {
        assign(c, block, variable, builtin_call(c, BUILTIN_READ_CHAR, c->types.character, OPERANDS(file)));
    } else {
        if (!is_number(type)) fail_item(c, variable, "read");
        Type *read = type_read_from_text(c, type);
        Builtin builtin = read->kind == TYPE_INTEGER ? BUILTIN_READ_INT
                          : read->data == DATA_REAL  ? BUILTIN_READ_REAL
                                                     : BUILTIN_READ_EXTENDED;
        assign_variable(c, block, variable, builtin_call(c, builtin, read, OPERANDS(file)));
    }
}

// The rest of: Read(typed-file, variable {, variable}), and the same for Write
static void transfer_components(Compiler *c, Block *block, Node *file, Builtin end) {
    if (!file->type->base || end == BUILTIN_READ_LINE || end == BUILTIN_WRITE_LINE) fail_file_type(c, file);
    Builtin builtin = end == BUILTIN_READ_END ? BUILTIN_FILE_READ : BUILTIN_FILE_WRITE;
    Node *address = kept(c, block, address_of(c, file, USE_ANY));
    next_argument(c);
    do {
        Node *variable = parse_writable(c);
        if (variable->type != file->type->base) fail_mismatch(c, variable, file->type->base);
        append_effect(
            c, block,
            with_io_check(c, builtin_call(c, builtin, NULL, OPERANDS(address, address_of(c, variable, USE_ANY)))));
    } while (accept(c, TOKEN_COMMA));
    close_arguments(c, NULL);
}

typedef struct {
    const char *default_file;
    Node *(*parse)(Compiler *c);
    void (*transfer)(Compiler *c, Block *block, Node *file, Node *item);
} Direction;

// transfer = ['(' (file | item) {',' item} ')']
static void parse_transfer(Compiler *c, Block *block, const Direction *direction, Builtin end) {
    Node *first = accept(c, TOKEN_OPEN_PAREN) ? direction->parse(c) : NULL;
    if (first && first->type->kind == TYPE_FILE) {
        transfer_components(c, block, first, end);
        return;
    }
    bool names_file = first && first->type->kind == TYPE_TEXT;
    // SYSERR is open in both directions, which no one Text can be.
    if (names_file && direction->transfer == read_item && os9_is_syserr(c, first)) first = system_variable(c, "Input");
    Node *file =
        kept(c, block, address_of(c, names_file ? first : system_variable(c, direction->default_file), USE_ANY));
    if (first) {
        if (!names_file) direction->transfer(c, block, file, first);
        while (accept(c, TOKEN_COMMA)) direction->transfer(c, block, file, direction->parse(c));
        close_arguments(c, NULL);
    }
    append_effect(c, block, with_io_check(c, builtin_call(c, end, NULL, OPERANDS(file))));
}

void standard_read(Compiler *c, Block *block, int end) {
    parse_transfer(c, block, &(Direction){"Input", parse_variable, read_item}, (Builtin)end);
}

void standard_write(Compiler *c, Block *block, int end) {
    parse_transfer(c, block, &(Direction){"Output", parse_expression, write_item}, (Builtin)end);
}

// OS-9 Pascal's routines on files that take varying arguments.
#include "compiler/os9/os9.h"

static Node *require_file(Compiler *c, Node *file, Os9FileKinds allowed) {
    if (!is_file(file->type) || !file->type->base) fail_kind(c, E_FILE_VARIABLE_EXPECTED, file, "a file variable");
    if (!((file->type->kind == TYPE_TEXT ? OS9_TEXT : OS9_TYPED) & allowed)) fail_file_type(c, file);
    return file;
}

Node *os9_parse_file(Compiler *c, Os9FileKinds allowed) {
    return address_of(c, require_file(c, parse_variable(c), allowed), USE_ANY);
}

Node *os9_file_address(Compiler *c, Symbol *file) {
    return address_of(c, variable_place(c, file), USE_ANY);
}

// Reset(file [, name [, mode]]), Rewrite, Append and Update
void os9_open(Compiler *c, Block *block, int opening) {
    open_arguments(c);
    Node *file = os9_parse_file(c, opening == OS9_APPEND ? OS9_TEXT : opening == OS9_UPDATE ? OS9_TYPED : OS9_ANY_FILE);
    Characters name = {integer(c, 0), integer(c, 0)};
    if (accept(c, TOKEN_COMMA)) name = os9_characters_of(c, parse_expression(c));
    Node *mode = at(c, TOKEN_COMMA) ? next_integer(c, c->types.integer) : integer(c, OS9_DEFAULT_MODE);
    close_arguments(c, NULL);
    append_builtin(c, block, BUILTIN_OS9_OPEN, OPERANDS(file, integer(c, opening), name.address, name.count, mode));
}

static Node *file_call(Compiler *c, Builtin builtin, Type *result, Node *file) {
    return builtin_call(c, builtin, result, OPERANDS(address_of(c, file, USE_ANY)));
}

static Node *buffer_of(Compiler *c, Node *file) {
    return part_of(c, file, OS9_FILE_HEADER_SIZE, file->type->base);
}

static void read_item(Compiler *c, Block *block, Node *file, Node *variable) {
    TypeKind kind = require_writable(c, variable)->type->kind;
    if (file->type->kind == TYPE_FILE) {
        Block taking = {0};
        assign(c, &taking, variable, buffer_of(c, file));
        append_effect(c, &taking, file_call(c, BUILTIN_OS9_AFTER_READ, NULL, file));
        append_if(c, block, file_call(c, BUILTIN_OS9_BEFORE_READ, c->types.boolean, file), taking, (Block){0});
    } else if (kind == TYPE_CHAR) {
        assign(c, block, variable, file_call(c, BUILTIN_OS9_READ_CHAR, c->types.character, file));
    } else if (kind == TYPE_INTEGER) {
        assign(c, block, variable, file_call(c, BUILTIN_OS9_READ_INTEGER, c->types.integer, file));
    } else {
        if (kind != TYPE_REAL) fail_item(c, variable, "read");
        assign(c, block, variable, file_call(c, BUILTIN_OS9_READ_REAL, c->types.real, file));
    }
}

static Node *parse_width(Compiler *c) {
    return accept(c, TOKEN_COLON) ? parse_standard_argument(c, c->types.integer) : integer(c, DEFAULT_WIDTH);
}

static Node *parse_text_item(Compiler *c, Node *file, Node *item) {
    Node *width = parse_width(c);
    switch (item->type->kind) {
    case TYPE_INTEGER: return builtin_call(c, BUILTIN_OS9_WRITE_INTEGER, NULL, OPERANDS(file, item, width));
    case TYPE_CHAR: return builtin_call(c, BUILTIN_OS9_WRITE_CHAR, NULL, OPERANDS(file, item, width));
    case TYPE_BOOLEAN: return builtin_call(c, BUILTIN_OS9_WRITE_BOOLEAN, NULL, OPERANDS(file, item, width));
    case TYPE_REAL:
        item = to_real(c, item, c->types.real);
        return builtin_call(c, BUILTIN_OS9_WRITE_REAL, NULL, OPERANDS(file, item, width, parse_width(c)));
    default:
        if (item->kind != NODE_STRING && !is_char_array(item->type)) fail_item(c, item, "write");
        Characters text = os9_characters_of(c, item);
        return builtin_call(c, BUILTIN_OS9_WRITE_CHARS, NULL, OPERANDS(file, text.address, text.count, width));
    }
}

static void write_item(Compiler *c, Block *block, Node *file, Node *item) {
    if (file->type->kind == TYPE_TEXT) {
        append_effect(c, block, parse_text_item(c, address_of(c, file, USE_ANY), item));
    } else {
        assign(c, block, buffer_of(c, file), item);
        append_effect(c, block, file_call(c, BUILTIN_OS9_PUT, NULL, file));
    }
}

typedef struct {
    Symbol *default_file;
    Node *(*parse)(Compiler *c);
    void (*transfer)(Compiler *c, Block *block, Node *file, Node *item);
} Direction;

typedef struct {
    Node *file;
    bool has_items;
} Transfer;

// transfer = ['(' (file | item) {',' item} ')']
static Transfer parse_transfer(Compiler *c, Block *block, const Direction *direction, bool ends_line) {
    bool has_items = false;
    Node *file = variable_place(c, direction->default_file);
    if (accept(c, TOKEN_OPEN_PAREN)) {
        Node *first = direction->parse(c);
        has_items = !is_file(first->type) || at(c, TOKEN_COMMA);
        if (is_file(first->type))
            file = kept_place(c, block, require_file(c, first, ends_line ? OS9_TEXT : OS9_ANY_FILE));
        else
            direction->transfer(c, block, file, first);
        while (accept(c, TOKEN_COMMA)) direction->transfer(c, block, file, direction->parse(c));
        close_arguments(c, NULL);
    } else if (!ends_line) {
        open_arguments(c);
    }
    return (Transfer){file, has_items};
}

void os9_read(Compiler *c, Block *block, int ends_line) {
    Transfer read = parse_transfer(c, block, &(Direction){c->os9->input, parse_variable, read_item}, ends_line);
    Node *operands[] = {address_of(c, read.file, USE_ANY), integer(c, read.has_items)};
    if (ends_line) append_builtin(c, block, BUILTIN_OS9_READ_LINE, operands, COUNT_OF(operands));
}

void os9_write(Compiler *c, Block *block, int ends_line) {
    Transfer written = parse_transfer(c, block, &(Direction){c->os9->output, parse_expression, write_item}, ends_line);
    if (ends_line) append_effect(c, block, file_call(c, BUILTIN_OS9_WRITE_LINE, NULL, written.file));
}

void os9_sysreport(Compiler *c, Block *block, int variant) {
    (void)variant;
    Node *message, *file = os9_parse_report(c, block, &message);
    Node *characters = address_of(c, part_of(c, message, 1, os9_char_array(c, 1, MAX_STRING_LENGTH)), USE_ANY);
    append_builtin(c, block, BUILTIN_OS9_WRITE_CHARS,
                   OPERANDS(file ? file : os9_file_address(c, c->os9->syserr), characters, string_length(c, message),
                            integer(c, DEFAULT_WIDTH)));
}

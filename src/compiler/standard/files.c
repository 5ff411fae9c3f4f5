// Standard routines on files, other than Read and Write.
#include "compiler/standard/routines.h"

enum { DEFAULT_RECORD_SIZE = 128 };

typedef enum { TEXT_FILE = 1, TYPED_FILE = 2, UNTYPED_FILE = 4, BINARY_FILE = 6, ANY_FILE = 7 } FileKinds;

static FileKinds kind_of(const Node *file) {
    return file->type->kind == TYPE_TEXT ? TEXT_FILE : file->type->base ? TYPED_FILE : UNTYPED_FILE;
}

void fail_file_type(Compiler *c, Node *file) {
    const char *kind = kind_of(file) == TEXT_FILE    ? "a text file"
                       : kind_of(file) == TYPED_FILE ? "a typed file"
                                                     : "an untyped file";
    fail(c, E_BAD_FILE_TYPE, file->extent, "this routine does not work on %s", kind);
}

// Reads '(' and a file variable.
static Node *parse_file(Compiler *c, FileKinds allowed) {
    open_arguments(c);
    Node *file = parse_variable(c);
    if (!is_file(file->type)) fail_kind(c, E_FILE_VARIABLE_EXPECTED, file, "a file variable");
    if (!(kind_of(file) & allowed)) fail_file_type(c, file);
    return file;
}

static Builtin form_for(const Node *file, int builtin) {
    bool is_text = kind_of(file) == TEXT_FILE;
    switch (builtin) {
    case BUILTIN_FILE_ASSIGN: return is_text ? BUILTIN_TEXT_ASSIGN : BUILTIN_FILE_ASSIGN;
    case BUILTIN_FILE_RESET: return is_text ? BUILTIN_TEXT_RESET : BUILTIN_FILE_RESET;
    case BUILTIN_FILE_REWRITE: return is_text ? BUILTIN_TEXT_REWRITE : BUILTIN_FILE_REWRITE;
    case BUILTIN_FILE_CLOSE: return is_text ? BUILTIN_TEXT_CLOSE : BUILTIN_FILE_CLOSE;
    case BUILTIN_TEXT_EOF: return is_text ? BUILTIN_TEXT_EOF : BUILTIN_FILE_EOF;
    default: return (Builtin)builtin;
    }
}

// The first operand is the file variable, which this replaces by its address.
static Node *file_call(Compiler *c, int builtin, Type *result, Node **operands, size_t count) {
    Builtin form = form_for(operands[0], builtin);
    operands[0] = address_of(c, operands[0], USE_ANY);
    Node *call = builtin_call(c, form, result, operands, count);
    return builtin == BUILTIN_FILE_ASSIGN || builtin == BUILTIN_TEXT_SET_BUFFER ? call : with_io_check(c, call);
}

static void finish(Compiler *c, Block *block, int builtin, Node **operands, size_t count) {
    append_effect(c, block, close_arguments(c, file_call(c, builtin, NULL, operands, count)));
}

// Eof[(file)], Eoln, SeekEof and SeekEoln
Node *standard_text_test(Compiler *c, int builtin) {
    Node *file = at(c, TOKEN_OPEN_PAREN)
                     ? close_arguments(c, parse_file(c, builtin == BUILTIN_TEXT_EOF ? ANY_FILE : TEXT_FILE))
                     : system_variable(c, "Input");
    return file_call(c, builtin, c->types.boolean, &file, 1);
}

// FilePos(file), FileSize(file)
Node *standard_file_measure(Compiler *c, int builtin) {
    Node *file = close_arguments(c, parse_file(c, BINARY_FILE));
    return file_call(c, builtin, c->types.longint, &file, 1);
}

// Assign(file, name), Rename(file, name)
void standard_name_file(Compiler *c, Block *block, int builtin) {
    Node *file = parse_file(c, ANY_FILE);
    next_argument(c);
    Node *name = parse_name(c);
    finish(c, block, builtin, OPERANDS(file, name));
}

// Reset(file [, record size]), Rewrite(file [, record size])
void standard_open(Compiler *c, Block *block, int builtin) {
    Node *file = parse_file(c, ANY_FILE), *size = NULL;
    if (kind_of(file) == TYPED_FILE) size = integer(c, (int32_t)file->type->base->size);
    if (kind_of(file) == UNTYPED_FILE)
        size = at(c, TOKEN_COMMA) ? next_integer(c, c->types.word) : integer(c, DEFAULT_RECORD_SIZE);
    finish(c, block, builtin, (Node *[]){file, size}, size ? 2 : 1);
}

// Append(file), Flush, Close, Erase and Truncate
void standard_file_action(Compiler *c, Block *block, int builtin) {
    bool is_for_text = builtin == BUILTIN_TEXT_APPEND || builtin == BUILTIN_TEXT_FLUSH;
    Node *file = parse_file(c, is_for_text ? TEXT_FILE : builtin == BUILTIN_FILE_TRUNCATE ? BINARY_FILE : ANY_FILE);
    finish(c, block, builtin, &file, 1);
}

// Seek(file, record)
void standard_seek(Compiler *c, Block *block, int variant) {
    (void)variant;
    Node *file = parse_file(c, BINARY_FILE), *record = next_integer(c, c->types.longint);
    finish(c, block, BUILTIN_FILE_SEEK, OPERANDS(file, record));
}

// BlockRead(file, buffer, count [, result]), and the same for BlockWrite
void standard_block(Compiler *c, Block *block, int builtin) {
    Node *file = parse_file(c, UNTYPED_FILE);
    next_argument(c);
    Node *buffer = address_of(c, parse_writable(c), USE_ANY);
    Node *count = next_integer(c, c->types.word), *result = accept(c, TOKEN_COMMA) ? counter_address(c) : integer(c, 0);
    finish(c, block, builtin, OPERANDS(file, buffer, count, result));
}

// SetTextBuf(file, buffer [, size])
void standard_set_text_buf(Compiler *c, Block *block, int variant) {
    (void)variant;
    Node *file = parse_file(c, TEXT_FILE);
    next_argument(c);
    Node *buffer = parse_writable(c);
    Node *size = at(c, TOKEN_COMMA) ? next_integer(c, c->types.word) : integer(c, (int32_t)buffer->type->size);
    finish(c, block, BUILTIN_TEXT_SET_BUFFER, OPERANDS(file, address_of(c, buffer, USE_ANY), size));
}

// GetDir(drive, variable)
void standard_get_dir(Compiler *c, Block *block, int variant) {
    (void)variant;
    open_arguments(c);
    Node *drive = parse_standard_argument(c, c->types.byte);
    next_argument(c);
    Node *path = close_arguments(c, string_variable(c));
    append_builtin(c, block, BUILTIN_GET_DIR,
                   OPERANDS(drive, address_of(c, path, USE_UPDATE), high_bound(c, path->type)));
}

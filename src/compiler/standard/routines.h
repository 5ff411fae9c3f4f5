// The parsers of the routines in standard.def, and what they share.
#ifndef MPA_COMPILER_STANDARD_ROUTINES_H
#define MPA_COMPILER_STANDARD_ROUTINES_H

#include "compiler/standard/standard.h"

typedef Node *StandardFunction(Compiler *c, int variant);
typedef void StandardProcedure(Compiler *c, Block *block, int variant);

// Either parser may be NULL. Routines that share one are told apart by their `variant`.
typedef struct StandardRoutine {
    const char *name;
    StandardFunction *function;
    StandardProcedure *procedure;
    int variant;
} StandardRoutine;

enum { BITS_CHR, BITS_LO, BITS_HI, BITS_SWAP, BITS_ODD };
enum { PART_WHOLE, PART_SEGMENT, PART_OFFSET };

// standard.c
void declare_standard_routine(Compiler *c, Scope *scope, Name *name, const StandardRoutine *routine);
void open_arguments(Compiler *c);
void next_argument(Compiler *c);
Node *close_arguments(Compiler *c, Node *result);              // returns `result`
Node *only_argument(Compiler *c, Node *(*parse)(Compiler *c)); // with its parentheses
Node *next_integer(Compiler *c, Type *type);                   // with its exact value in that type
Node *variable_of_kind(Compiler *c, TypeKind kind, ErrorCode code, const char *what);
Node *counter_address(Compiler *c);                     // of an Integer or Word variable that is to be set
Node *parse_type_or_variable(Compiler *c, Type **type); // returns NULL for a type
Node *system_variable(Compiler *c, const char *name);

// numbers.c
StandardFunction standard_abs_or_sqr, standard_real_function, standard_pi, standard_random, standard_ord, standard_bits,
    standard_step, standard_bound;
StandardProcedure standard_increment, standard_include;

// control.c
StandardProcedure standard_jump, standard_fail, standard_stop;

// strings.c
StandardFunction standard_length, standard_upcase, standard_concat, standard_copy, standard_pos;
StandardProcedure standard_delete, standard_insert, standard_str, standard_val;
Node *string_variable(Compiler *c);
Node *parse_name(Compiler *c); // the address of a string, from a string or a PChar

// memory.c
StandardFunction standard_size_of, standard_type_of, standard_assigned, standard_ptr, standard_address,
    standard_code_segment, standard_data_segment, standard_stack, standard_memory, standard_port_in;
StandardProcedure standard_port_out, standard_move, standard_fill_char;

// heap.c
StandardFunction standard_new_function;
StandardProcedure standard_new, standard_dispose, standard_get_mem, standard_free_mem, standard_mark, standard_release;
Node *pointer_variable(Compiler *c); // reads '(' first

// read_write.c
StandardProcedure standard_read, standard_write;
_Noreturn void fail_item(Compiler *c, Node *item, const char *verb);

// A value to be written, with its `:width:decimals`.
typedef struct {
    Node *value, *width, *decimals;
} Formatted;

Formatted parse_format(Compiler *c, Node *value);
Type *type_read_from_text(Compiler *c, const Type *variable); // LongInt, Real or Extended

// files.c
StandardFunction standard_text_test, standard_file_measure;
StandardProcedure standard_name_file, standard_open, standard_file_action, standard_seek, standard_block,
    standard_set_text_buf, standard_get_dir;
_Noreturn void fail_file_type(Compiler *c, Node *file);

#endif

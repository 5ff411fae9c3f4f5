// The rules of the language: each function checks its operands, folds constants, and builds the tree.
#ifndef MPA_COMPILER_CHECK_CHECK_H
#define MPA_COMPILER_CHECK_CHECK_H

#include "compiler/check/tree.h"

// ranges.c: integer instructions. A node always has its exact value; a consumer that needs less asks for low_bits.
Node *integer(Compiler *c, int32_t value); // its type follows from the value
Node *typed_integer(Compiler *c, Type *type, int32_t value);
Node *unary(Compiler *c, Opcode op, Type *type, Node *operand);
Node *binary(Compiler *c, Opcode op, Type *type, Node *left, Node *right);
Node *narrowed(Compiler *c, Node *value, Type *type); // wrapped round to the size and sign of the type
Opcode narrowing_to(DataType data);
Node *low_bits(Node *value, uint32_t bytes);
Node *checked(Compiler *c, Opcode check, Node *value, Range range); // unless the value is sure to pass

// integers.c: TP7's integer arithmetic
Node *integer_operation(Compiler *c, Opcode op, Node *left, Node *right); // comparisons too
Node *integer_function(Compiler *c, Opcode op, Node *operand);            // NEG, NOT, ABS or SQR
Node *ordinal_step(Compiler *c, Opcode op, Node *operand);                // Succ with ADD, Pred with SUB

// reals.c
// In the order of: arithmetic, comparisons, functions that give a real, functions that give an integer.
typedef enum {
    REAL_ADD,
    REAL_SUB,
    REAL_MUL,
    REAL_DIV,
    REAL_EQ,
    REAL_NE,
    REAL_LT,
    REAL_LE,
    REAL_GT,
    REAL_GE,
    REAL_NEG,
    REAL_ABS,
    REAL_INT,
    REAL_FRAC,
    REAL_SQR,
    REAL_SQRT,
    REAL_SIN,
    REAL_COS,
    REAL_ARCTAN,
    REAL_EXP,
    REAL_LN,
    REAL_TRUNC,
    REAL_ROUND
} RealOperation;

Node *real_constant(Compiler *c, long double value);
Node *real_operation(Compiler *c, RealOperation op, Node *left, Node *right);
Node *real_function(Compiler *c, RealOperation op, Node *operand);
Node *to_real(Compiler *c, Node *number, Type *target);
Node *real_for_text(Compiler *c, Node *value); // as Write and Str take it: a Real, or else an Extended
bool uses_six_byte_arithmetic(const Compiler *c);
void require_8087_for(Compiler *c, const Type *type, Extent extent);

// strings.c
Node *string_constant(Compiler *c, const uint8_t *characters, uint32_t length);
Node *constant_bytes(Compiler *c, Type *type, const void *bytes, uint32_t size); // their address
Node *to_string(Compiler *c, Node *stringlike);
Node *string_address(Compiler *c, Node *stringlike); // to be read
Node *string_length(Compiler *c, Node *stringlike);
Node *concatenation(Compiler *c, Node *left, Node *right);
Node *string_comparison(Compiler *c, Opcode op, Node *left, Node *right);
void assign_string(Compiler *c, Block *block, Node *target, Node *stringlike);

// sets.c
Node *set_constant(Compiler *c, Type *type, Set members);
Type *whole_set_type(Compiler *c, Type *element);
Node *set_members(Compiler *c, Node *set, Node *low, Node *high); // adds to a constructor; `high` may be NULL
Node *set_operation(Compiler *c, Opcode op, Node *left, Node *right);
Node *membership(Compiler *c, Node *member, Node *set);
bool sets_are_compatible(const Type *a, const Type *b);

// operators.c
Node *apply_binary(Compiler *c, TokenKind token, Node *left, Node *right);
Node *apply_unary(Compiler *c, TokenKind token, Node *operand);
Node *is_nonzero(Compiler *c, Node *value);
Node *logical_not(Compiler *c, Node *condition);

// conversions.c
Node *value_of(Compiler *c, Node *node);
Node *converted(Compiler *c, Node *value, Type *target); // as assignment does; only its low bytes may be right
Node *exactly(Compiler *c, Node *value, Type *target);   // the same, with the exact value
Node *range_checked(Compiler *c, Opcode check, Node *value, Range range); // under $R+
Node *as_pchar(Compiler *c, Node *value);                                 // NULL if it cannot be one
Node *cast(Compiler *c, Node *operand, Type *target);
void assign(Compiler *c, Block *block, Node *target, Node *value);
void copy_structure(Compiler *c, Block *block, Node *target, Node *source);
void require_within(Compiler *c, const Node *constant, Range range);
_Noreturn void fail_mismatch(Compiler *c, Node *value, Type *wanted);
void explain_wide_character(Compiler *c, const Node *value); // a hint, if it is one character of UTF-8

// storage.c
#define IN_FRAME UINT32_MAX // in place of a section: among the locals of the current routine
uint32_t section_new(Compiler *c, bool is_constant);
void grow_section(Section *section, uint32_t added);
void allocate_variable(Compiler *c, Symbol *symbol, uint32_t section);
Symbol *store_characters(Compiler *c, Code characters, uint32_t section);
void list_variable(Compiler *c, const Symbol *symbol);

// frames.c
bool is_passed_by_address(const Parameter *parameter);
Procedure *procedure_new(Compiler *c, Symbol *symbol);
void number_routine(Compiler *c, Procedure *routine);
void open_frame(Compiler *c, Procedure *routine); // makes it the current one, and declares its parameters and result
void copy_value_parameters(Compiler *c, Block *block, const Procedure *routine);

// calls.c
typedef struct {
    Block block;
    const Signature *signature;
    Node *string_result;
    int32_t pushed;
} Call;

DataType argument_data(const Type *type); // how a value of the type is pushed
Call call_start(Compiler *c, const Signature *signature);
void push_word(Compiler *c, Call *call, Node *value);
void push_address(Compiler *c, Call *call, Node *address);
void push_argument(Compiler *c, Call *call, const Parameter *parameter, Node *argument);
Node *call_routine(Compiler *c, Call *call, const Procedure *routine);
Node *call_macro(Compiler *c, Call *call, const Stretch *expansion);
Node *call_address(Compiler *c, Call *call, Node *address);
Node *routine_address(Compiler *c, const Procedure *routine);
void discard(Compiler *c, Block *block, Node *call);

// objects.c
typedef enum {
    CALL_NORMAL,   // a virtual method is looked up, and a constructor sets the VMT link
    CALL_ANCESTOR, // `inherited`, or qualified by a type
    CALL_NEW,      // the constructor gives the object, not whether there is one
    CALL_DISPOSE   // the destructor frees the object
} MethodCall;

void build_method_tables(Compiler *c, Type *type);
Node *vmt_address(Compiler *c, const Type *type);
Node *vmt_of(Compiler *c, Node *object); // the address that its link names
void set_vmt_link(Compiler *c, Block *block, Node *object);
void assign_object(Compiler *c, Block *block, Node *target, Node *source);
Node *call_method(Compiler *c, Call *call, const Procedure *method, Node *object, MethodCall how);
Node *self_pointer(Compiler *c, const Procedure *method);
void start_constructor(Compiler *c, Block *block, const Procedure *constructor);
void free_self(Compiler *c, Block *block, const Procedure *method); // if New or Dispose made the call

#endif

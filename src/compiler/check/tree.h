// The typed tree of one routine's body. It is close to P-code: conversions, checks and addresses are explicit. What is
// left to the generator is the order of calls, temporaries' places, and jumps.
//
// A node may be shared, as the target of Inc is by the load and the store. The calls in it are then made only once.
#ifndef MPA_COMPILER_CHECK_TREE_H
#define MPA_COMPILER_CHECK_TREE_H

#include "compiler/context.h"
#include "ops/set.h"

enum {
    MAX_TREE_HEIGHT = 25000, // passes over the tree recurse, so this bounds their use of the C stack
    SPLIT_HEIGHT = 120       // the generator cuts taller trees. A node is up to three instructions
};

typedef struct Statement Statement;

typedef enum {
    NODE_INTEGER,   // an ordinal or pointer constant, in `low`
    NODE_REAL,      // a constant; its DataType says to what it has been rounded
    NODE_STRING,    // a constant: the characters in `bytes`
    NODE_SET,       // the last kind of constant
    NODE_BYTES,     // the address of `bytes`, among the routine's constants
    NODE_VARIABLE,  // a place: `offset` bytes into `symbol`
    NODE_INDIRECT,  // a place: `offset` bytes after the address in the operand
    NODE_ADDRESS,   // of the place in the operand
    NODE_OPERATION, // one instruction. If that has an effect, the node's value is its result
    NODE_AND,       // short-circuit
    NODE_OR,
    NODE_SEQUENCE,  // runs `statements`, and then is its operand
    NODE_CONCAT,    // a string that is yet to be built: a string, and a string or Char
    NODE_SUBSTRING, // the same: Copy's operands
    NODE_RESULT     // what the generator leaves in place of a call
} NodeKind;

typedef enum {
    HAS_STATEMENTS = 1, // it cannot be one expression tree of P-code
    HAS_CALL = 2,       // it may change variables
    IS_VALUE = 4,       // a place that the program may not assign to or pass as a variable
    IS_READ_ONLY = 8,   // part of a const parameter
    USES_LIBRARY = 16,  // TP7 calls a routine of its own for part of it, which bears on the order of operands
    IS_CALL = 32        // a call as it was written, which may stand as a statement
} NodeFlag;

// How an operation's operands are ordered around the calls in them (language/order-*).
typedef enum {
    ORDER_LEFT,        // from the first; each is read in its turn
    ORDER_LEFT_PLAIN,  // the same, but a plain variable is read after all calls
    ORDER_RIGHT,       // from the last; a plain variable is read after all calls
    ORDER_RIGHT_EAGER, // from the last; each is read in its turn
    ORDER_RIGHT_CALLS  // from the last; whatever has no call is computed after all calls
} Order;

// What is done through an address, for the flow analysis.
typedef enum {
    USE_ANY,    // anything, at any time
    USE_READ,   // the value is read; of a string, only up to its length
    USE_UPDATE, // the same, and it is changed
    USE_REPLACE // a new value is stored, as large as the place
} AddressUse;

struct Node {
    uint8_t kind;  // NodeKind
    uint8_t flags; // NodeFlag
    uint8_t data;  // DataType: how a place is loaded, or the kind of any other scalar value
    uint8_t count; // of operands
    uint8_t op;    // Opcode
    union {
        uint8_t order; // Order
        uint8_t use;   // AddressUse
    };
    uint16_t height;
    Type *type; // NULL for an operation without a value
    Extent extent;
    int32_t low, high; // an integer's value on the expression stack lies within these
    union {
        int32_t immediates[MAX_OPERANDS];
        const Procedure *routine; // of CALL and ROUTINE_ADDR
        struct {
            int32_t pushed; // of CALL_INDIRECT: its first immediate
            const Signature *signature;
        };
        struct {
            Symbol *symbol;
            int32_t offset;
        };
        long double real;
        Code bytes;
        const Set *set;
        Statement *statements;
        const Stretch *stretch; // of ASM and ASM_FUNCTION
    };
    Node *operands[];
};

typedef enum {
    STATEMENT_ASSIGN, // `value` to the place `target`: a scalar or a set
    STATEMENT_EFFECT, // `value` is an operation
    STATEMENT_BLOCK,
    STATEMENT_IF,
    STATEMENT_WHILE,
    STATEMENT_REPEAT,
    STATEMENT_FOR,  // `target` goes from `value` to `limit`
    STATEMENT_CASE, // `body` lists the arms
    STATEMENT_LABEL,
    STATEMENT_GOTO,
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_EXIT,
    STATEMENT_MACHINE // `asm` or `inline`
} StatementKind;

// The labels of a `case`, rising and disjoint. A `target` is the index of an arm.
typedef struct {
    CaseArm *items;
    uint32_t count, capacity;
} CaseTable;

// A line of source.
typedef struct {
    uint32_t file, line;
} Origin;

struct Statement {
    uint8_t kind; // StatementKind
    bool counts_down;
    Origin origin; // only a statement of the source has a line; its temporaries end with it
    Statement *next;
    Node *target, *value;
    Statement *body;
    union {
        Statement *otherwise;
        Node *limit;
        Symbol *label;
        Origin until;
        Stretch *stretch;
    };
    CaseTable *cases;
};

// A list of statements that is being built.
typedef struct {
    Statement *first, *last;
    bool has_call;
} Block;

static inline bool is_constant(const Node *node) {
    return node->kind <= NODE_SET;
}
static inline bool is_place(const Node *node) {
    return node->kind == NODE_VARIABLE || node->kind == NODE_INDIRECT;
}
static inline bool is_variable(const Node *node) {
    return is_place(node) && !(node->flags & IS_VALUE);
}
static inline bool is_operation(const Node *node, Opcode op) {
    return node->kind == NODE_OPERATION && node->op == op;
}
static inline Range node_range(const Node *node) {
    return (Range){node->low, node->high};
}
static inline bool has_effect(Opcode op) {
    return opcodes[op].pushes == '-';
}

// tree.c
#define OPERANDS(...) (Node *[]){__VA_ARGS__}, COUNT_OF(((Node *[]){__VA_ARGS__}))
Node *node_new(Compiler *c, NodeKind kind, Type *type, Node *const *operands, size_t count);
Node *node_copy(Arena *arena, const Node *node); // shares the operands
Node *leaf(Compiler *c, NodeKind kind, Type *type);
void set_type_of(Node *node, Type *type);
Node *retyped(Compiler *c, const Node *node, Type *type); // the same value, which is no variable, with another type
Node *operation(Compiler *c, Opcode op, Type *type, Node *const *operands, size_t count);
Node *ordered(Node *operation, Order order);
Node *builtin_call(Compiler *c, Builtin builtin, Type *result, Node *const *operands, size_t count);
Node *machine_operation(Compiler *c, const Stretch *stretch, Type *result);
Node *with_io_check(const Compiler *c, Node *builtin_call); // under $I+

Statement *statement_new(Compiler *c, StatementKind kind);
Statement *block_statement(Compiler *c, Statement *first);
void append(Block *block, Statement *statement);
void append_all(Block *block, Statement *first);
void append_store(Compiler *c, Block *block, Node *target, Node *value);
void append_effect(Compiler *c, Block *block, Node *operation);
void append_builtin(Compiler *c, Block *block, Builtin builtin, Node *const *operands, size_t count);
void append_if(Compiler *c, Block *block, Node *condition, Block then, Block otherwise);
Node *sequence(Compiler *c, Block block, Node *value);

// places.c
Node *direct_place(Compiler *c, Symbol *symbol, Type *type); // the bytes that the symbol itself takes
Node *variable_place(Compiler *c, Symbol *symbol);
Node *temporary(Compiler *c, Type *type);
Node *indirect(Compiler *c, Node *address, Type *type);
Node *part_of(Compiler *c, Node *place, uint32_t offset, Type *type);
Node *element_of(Compiler *c, Node *array, Node *index); // of an array, a string or a PChar
Node *address_of(Compiler *c, Node *place, AddressUse use);
Node *high_bound(Compiler *c, const Type *type); // of an array or string, open or not
Node *size_of(Compiler *c, Node *place);
bool is_stable(const Node *node); // no statement can change its value
bool same_place(const Node *a, const Node *b);
Node *kept(Compiler *c, Block *block, Node *value);               // a stable node, with the value as it is now
Node *kept_place(Compiler *c, Block *block, Node *place);         // a place whose address is stable
Node *without_statements(Compiler *c, Block *block, Node *value); // may be used in several statements

#endif

// A statement of P-code has one effect, at its end. So calls, short circuits and sequences are hoisted out of a tree,
// in TP7's order of evaluation, and what was computed before them is kept in temporaries.
//
// Nodes are changed in place, so that a shared one is evaluated once.
#include "compiler/generate/generate.h"

// A type whose variables can hold the node's value exactly.
static Type *holder_of(Compiler *c, const Node *node) {
    const PredefinedTypes *types = &c->types;
    if (node->type->kind == TYPE_SET) return types->empty_set;
    if (data_types[node->data].kind == 'x') return types->extended;
    if (data_types[node->data].kind == 'f') return types->double_real;
    if (range_within(node_range(node), type_range(types->integer))) return types->integer;
    return range_within(node_range(node), type_range(types->word)) ? types->word : types->longint;
}

static void become(Node *node, const Node *leaf_node) {
    memcpy(node, leaf_node, sizeof(Node));
}

static bool contains(const Node *tree, const Node *wanted) {
    if (tree == wanted) return true;
    for (int i = 0; tree && i < tree->count; i++)
        if (contains(tree->operands[i], wanted)) return true;
    return false;
}

// A call's result can be read only by the very next statement. If that one has no use for it, it is saved first.
void start_statement(Generator *g, const Node *tree, const Node *other_tree) {
    Node *result = g->result;
    if (!result) return;
    g->result = NULL;
    if (contains(tree, result) || contains(other_tree, result)) return;
    Node *saved = temporary(g->c, holder_of(g->c, result));
    emit_store(g, saved, result);
    become(result, saved);
}

static Node *spill(Generator *g, Node *value) {
    Node *saved = temporary(g->c, holder_of(g->c, value));
    start_statement(g, value, NULL);
    emit_store(g, saved, value);
    return saved;
}

static const Node *unwrapped(const Node *node) {
    while (node->kind == NODE_SEQUENCE) node = node->operands[0];
    return node;
}

// Whether a hoisted operand must be computed before the calls in the operands that follow it.
static bool precedes_calls(const Node *operand, Order order, bool had_call) {
    operand = unwrapped(operand);
    if (operand->kind == NODE_RESULT || is_stable(operand)) return false;
    if (order == ORDER_LEFT || order == ORDER_RIGHT_EAGER) return true;
    if (order == ORDER_RIGHT_CALLS && !had_call) return false;
    if (is_operation(operand, OP_EXT_FROM_FLOAT)) operand = operand->operands[0];
    return !is_place(operand);
}

static void hoist_all(Generator *g, Node **operands, int count, Order order) {
    int step = order >= ORDER_RIGHT ? -1 : 1, end = order >= ORDER_RIGHT ? -1 : count;
    for (int i = order >= ORDER_RIGHT ? count - 1 : 0; i != end; i += step) {
        bool had_call = operands[i]->flags & HAS_CALL, call_follows = false;
        operands[i] = hoist(g, operands[i]);
        for (int later = i + step; later != end; later += step) call_follows |= operands[later]->flags & HAS_CALL;
        if (call_follows && precedes_calls(operands[i], order, had_call)) operands[i] = spill(g, operands[i]);
    }
}

// The operand of NODE_ADDRESS stays a place, so its height is cut below it.
static void hoist_operands(Generator *g, Node *node) {
    hoist_all(g, node->operands, node->count, node->kind == NODE_OPERATION ? node->order : ORDER_LEFT);
    node->flags &= (uint8_t) ~(HAS_STATEMENTS | HAS_CALL);
    node->height = 0;
    for (int i = 0; i < node->count; i++) {
        if (node->operands[i]->height >= SPLIT_HEIGHT && node->kind != NODE_ADDRESS)
            node->operands[i] = spill(g, node->operands[i]);
        if (node->operands[i]->height >= node->height) node->height = node->operands[i]->height + 1;
    }
}

void generate_effect(Generator *g, Node *operation) {
    hoist_operands(g, operation);
    start_statement(g, operation, NULL);
    emit(g, operation);
}

static void store_truth(Generator *g, Node *target, Node *condition) {
    Label is_false = label_new(g->out), end = label_new(g->out);
    generate_branch(g, condition, false, is_false);
    emit_store(g, target, integer(g->c, 1));
    generate_jump(g, end);
    generate_label(g, is_false);
    emit_store(g, target, integer(g->c, 0));
    generate_label(g, end);
}

static bool is_short_circuit(const Node *node) {
    return node->kind == NODE_AND || node->kind == NODE_OR;
}

Node *hoist(Generator *g, Node *node) {
    if (!(node->flags & HAS_STATEMENTS)) return node;
    if (is_short_circuit(node)) {
        Node *truth = temporary(g->c, g->c->types.boolean);
        store_truth(g, truth, node);
        become(node, truth);
    } else if (node->kind == NODE_OPERATION && has_effect(node->op)) {
        generate_effect(g, node);
        node->kind = NODE_RESULT;
        node->count = 0;
        node->height = 0;
        g->result = node;
    } else {
        if (node->kind == NODE_SEQUENCE) {
            generate_statements(g, node->statements);
            node->statements = NULL;
        }
        hoist_operands(g, node);
    }
    return node;
}

// The value comes before the target's address.
void generate_store(Generator *g, Node *target, Node *value) {
    if (is_short_circuit(value) && target->kind == NODE_VARIABLE) {
        store_truth(g, target, value);
        return;
    }
    Node *operands[] = {target, value};
    if ((target->flags | value->flags) & HAS_STATEMENTS) hoist_all(g, operands, 2, ORDER_RIGHT);
    start_statement(g, operands[0], operands[1]);
    emit_store(g, operands[0], operands[1]);
}

void generate_jump(Generator *g, Label label) {
    start_statement(g, NULL, NULL);
    put_opcode(g->out, OP_JUMP, 0);
    put_target(g->out, label);
}

void generate_label(Generator *g, Label label) {
    start_statement(g, NULL, NULL);
    label_place(g->out, label);
}

static void generate_test(Generator *g, Node *condition, bool when, Label label) {
    // Nothing that is computed for a test is needed after its jump.
    start_statement(g, NULL, NULL);
    uint32_t slots = g->out->taken_slots.count;
    condition = hoist(g, condition);
    start_statement(g, condition, NULL);
    emit(g, condition);
    put_opcode(g->out, when ? OP_JUMP_IF : OP_JUMP_UNLESS, 0);
    put_target(g->out, label);
    release_slots(g->out, slots);
}

void generate_branch(Generator *g, Node *condition, bool when, Label label) {
    for (; is_operation(condition, OP_IS_ZERO); condition = condition->operands[0]) when = !when;
    if (condition->kind == NODE_INTEGER) {
        if ((condition->low != 0) == when) generate_jump(g, label);
    } else if (!is_short_circuit(condition)) {
        generate_test(g, condition, when, label);
    } else if ((condition->kind == NODE_OR) == when) {
        generate_branch(g, condition->operands[0], when, label);
        generate_branch(g, condition->operands[1], when, label);
    } else {
        Label decided = label_new(g->out);
        generate_branch(g, condition->operands[0], !when, decided);
        generate_branch(g, condition->operands[1], when, label);
        generate_label(g, decided);
    }
}

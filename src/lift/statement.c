// Lifting one statement's P-code to a tree.
#include "lift/body.h"
#include "pcode/overlay_file.h"

static void name_variable(Node *node, Opcode op, int32_t level) {
    int32_t offset = node->operands[0], size = node->operands[1];
    node->op = op;
    node->level = level;
    node->offset = offset;
    node->size = size;
}

// An overlay's constants move with it, and its stub says where to.
static const Node *overlaid_constant(Arena *arena, const Routine *routine, int32_t offset) {
    Node *segment = node_like(arena, &(Node){.op = OP_LOAD, .type = DATA_U16, .kind = 'i'}, 1);
    segment->children[0] = node_constant(arena, (int32_t)overlay_load_segment_address(routine));
    offset += (int32_t)(far_offset(routine->overlay_address) - routine->constants.size);
    return node_binary(arena, OP_MAKE_FAR, segment, node_constant(arena, offset));
}

static const Node *lift_instruction(Lifter *lifter, const Instruction *instruction, uint32_t *depth) {
    Arena *arena = lifter->arena;
    char kinds[MAX_POPS + 1];
    pcode_pops(instruction, kinds);
    size_t count = strlen(kinds);
    Node like = {.op = instruction->op, .type = instruction->type, .kind = pcode_pushes(instruction)};
    Node *node = node_like(arena, &like, (uint8_t)count);
    memcpy(node->operands, instruction->operands, sizeof node->operands);
    *depth -= node->count;
    for (size_t i = 0; i < count; i++) node->children[i] = lifter->stack[*depth + i];

    int32_t level = (int32_t)lifter->routine->level;
    switch (node->op) {
    case OP_LOAD_GLOBAL: name_variable(node, OP_LOAD_VARIABLE, 0); break;
    case OP_LOAD_LOCAL: name_variable(node, OP_LOAD_VARIABLE, level); break;
    case OP_STORE_GLOBAL: name_variable(node, OP_STORE_VARIABLE, 0); break;
    case OP_STORE_LOCAL: name_variable(node, OP_STORE_VARIABLE, level); break;
    case OP_GLOBAL_ADDR: name_variable(node, OP_VARIABLE_ADDR, 0); break;
    case OP_LOCAL_ADDR: name_variable(node, OP_VARIABLE_ADDR, level); break;
    case OP_CONST_ADDR:
        return lifter->routine->flags & ROUTINE_OVERLAID ? overlaid_constant(arena, lifter->routine, node->value)
                                                         : node;
    case OP_JUMP_UNLESS:
        node->op = OP_JUMP_IF;
        node->children[0] = node_negation(arena, node->children[0]);
        break;
    default: break;
    }
    return node_simplify(arena, node);
}

static CaseArm *read_arms(Arena *arena, Code code, const Instruction *instruction) {
    CaseArm *arms = ARENA_ARRAY(arena, CaseArm, (uint32_t)instruction->operands[1]);
    uint32_t cursor = instruction->arms;
    for (int32_t i = 0; i < instruction->operands[1]; i++) pcode_case_arm(code, instruction, &cursor, &arms[i]);
    return arms;
}

Statement statement_lift(Lifter *lifter, uint32_t *pc) {
    Statement statement = {.pc = *pc};
    Instruction instruction;
    uint32_t depth = 0;
    do {
        pcode_decode(lifter->code, *pc, &instruction);
        *pc = instruction.next;
        statement.root = lift_instruction(lifter, &instruction, &depth);
        statement.uses_result |= instruction.op == OP_RESULT;
        lifter->stack[depth++] = statement.root;
    } while (statement.root->kind != '-');
    if (instruction.op == OP_CASE) statement.arms = read_arms(lifter->arena, lifter->code, &instruction);
    return statement;
}

// Whether calling a routine makes any difference.
#include "pcode/effects.h"

static bool is_harmless(const Instruction *instruction, uint32_t pc) {
    switch (instruction->op) {
    case OP_ENTER:
    case OP_CONST:
    case OP_LOAD_LOCAL:
    case OP_LOAD_GLOBAL:
    case OP_RETURN:
    case OP_RETURN_VALUE: return true;
    case OP_STORE_LOCAL: return instruction->operands[0] + data_types[instruction->type].size <= 0;
    case OP_JUMP:
    case OP_JUMP_IF:
    case OP_JUMP_UNLESS: return (uint32_t)instruction->operands[0] > pc;
    default: return opcodes[instruction->op].form == FORM_PURE;
    }
}

bool routine_has_no_effect(const Routine *routine) {
    Instruction instruction;
    for (uint32_t pc = 0; pcode_decode(routine->code, pc, &instruction); pc = instruction.next)
        if (!is_harmless(&instruction, pc)) return false;
    return routine->code.size && !(routine->flags & (ROUTINE_OVERLAID | ROUTINE_INTERRUPT));
}

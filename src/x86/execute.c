// Running any instruction, with every mark heeded. handlers.c has quick forms of the common ones.
#include "x86/operations.h"

static void transfer(Turn turn, Far address, X86Way way) {
    turn.core->last_transfer = far_make(turn.r->segment[CS], turn.instruction->ip);
    turn.core->last_way = way;
    x86_go_to(turn.core, address);
}

// A fault returns to the instruction itself, as on a 286.
static void interrupt(Turn turn, uint32_t number, X86Way way) {
    turn.width = 2;
    push(turn, x86_flags(turn.r));
    push(turn, turn.r->segment[CS]);
    push(turn, way == X86_BY_FAULT ? turn.instruction->ip : turn.r->ip);
    turn.r->control &= ~(X86_INTERRUPTS | X86_TRAP);
    transfer(turn, x86_load(turn.core, number * sizeof(Far), sizeof(Far)), way);
}

static Far far_source(Turn turn) {
    if (turn.source == AT_CONSTANT) return far_make(turn.instruction->displacement, turn.instruction->constant);
    uint32_t linear = linear_of(turn, turn.source, false);
    return far_make(load_at(turn, linear + turn.width, 2), load_at(turn, linear, 2));
}

static void call_or_jump(Turn turn, X86Operation operation) {
    bool is_far = operation == X86_JMP_FAR || operation == X86_CALL_FAR;
    bool is_call = operation == X86_CALL || operation == X86_CALL_FAR;
    Far address = is_far ? far_source(turn) : far_make(turn.r->segment[CS], take_source(turn));
    if (is_call && is_far) push(turn, turn.r->segment[CS]);
    if (is_call) push(turn, turn.r->ip);
    transfer(turn, address, !is_call ? X86_BY_JUMP : is_far ? X86_BY_FAR_CALL : X86_BY_NEAR_CALL);
}

static void go_back(Turn turn, X86Operation operation) {
    uint32_t offset = pop(turn), segment = operation == X86_RET ? turn.r->segment[CS] : pop(turn);
    if (operation == X86_IRET) x86_set_flags(turn.r, pop(turn));
    add_to_word(turn.r, SP, turn.instruction->constant);
    transfer(turn, far_make(segment, offset), X86_BY_RETURN);
}

// DAA if `sign` is 1, DAS if it is -1.
static void adjust_packed(Turn turn, int sign) {
    int before = (uint8_t)turn.r->low[AX], after = before;
    bool half = (before & 15) > 9 || (turn.r->carries & X86_HALF_CARRY), whole = before > 0x99 || turn.r->carry;
    if (half) after += sign * 6;
    bool carry = whole || after < 0;
    if (whole) after += sign * 0x60;
    set_register(turn.r, AX, 1, note_result(turn, (uint32_t)after, carry, false));
    if (half) turn.r->carries |= X86_HALF_CARRY;
}

// AAA if `sign` is 1, AAS if it is -1.
static void adjust_unpacked(X86Registers *r, int sign) {
    r->carry = (r->low[AX] & 15) > 9 || (r->carries & X86_HALF_CARRY);
    if (r->carry) {
        add_to_word(r, AX, (uint32_t)(sign * 0x106));
        r->carries |= X86_HALF_CARRY;
    }
    r->low[AX] &= 0xFF0F;
}

static void push_all(Turn turn) {
    X86Registers before = *turn.r;
    for (unsigned number = AX; number <= DI; number++) push(turn, get_register(&before, number, turn.width));
}

static void pop_all(Turn turn) {
    for (unsigned number = DI + 1; number-- > AX;) {
        uint32_t value = pop(turn);
        if (number != SP) set_register(turn.r, number, turn.width, value);
    }
}

static void enter(Turn turn) {
    X86Registers *r = turn.r;
    unsigned level = turn.instruction->displacement & 31;
    push(turn, get_register(r, BP, turn.width));
    uint32_t frame = r->low[SP];
    for (unsigned outer = 1; outer < level; outer++)
        push(turn, load_at(turn, r->base[SS] + (uint16_t)(r->low[BP] - outer * turn.width), turn.width));
    if (level) push(turn, frame);
    set_register(r, BP, turn.width, frame);
    add_to_word(r, SP, -turn.instruction->constant);
}

static bool is_within_bounds(Turn turn) {
    uint32_t linear = linear_of(turn, turn.source, false);
    int64_t index = signed_value(get_target(turn), turn.width);
    return index >= signed_value(load_at(turn, linear, turn.width), turn.width) &&
           index <= signed_value(load_at(turn, linear + turn.width, turn.width), turn.width);
}

// A bit number in a register may lead to any word around the operand.
static void test_bit(Turn turn, X86Operation operation) {
    X86Instruction moved = *turn.instruction;
    int64_t number = signed_value(take_source(turn), turn.width);
    if (turn.source == AT_REGISTER) moved.displacement += (uint32_t)(number >> 3) & -turn.width;
    turn.instruction = &moved;
    uint32_t value = get_target(turn), bit = 1U << (number & (bits_of(turn.width) - 1));
    turn.r->carry = (value & bit) != 0;
    if (operation != X86_BT)
        set_target(turn, operation == X86_BTS ? value | bit : operation == X86_BTR ? value & ~bit : value ^ bit);
}

static void scan_bits(Turn turn, bool is_forward) {
    uint32_t value = logical(turn, take_source(turn));
    if (value) set_target(turn, (uint32_t)(is_forward ? __builtin_ctz(value) : 31 - __builtin_clz(value)));
}

// Returns false for an operation that is not its own.
static bool perform_transfer(Turn turn, X86Operation operation) {
    X86Registers *r = turn.r;
    const X86Instruction *instruction = turn.instruction;
    bool jumps = false;
    switch (operation) {
    case X86_JUMP_IF: jumps = condition_holds(r, instruction->detail); break;
    case X86_LOOPNE ... X86_JCXZ: jumps = loop_goes_on(r, operation, instruction->has_wide_address ? 4 : 2); break;
    case X86_JMP ... X86_CALL_FAR: call_or_jump(turn, operation); break;
    case X86_RET:
    case X86_RET_FAR:
    case X86_IRET: go_back(turn, operation); break;
    case X86_INT: interrupt(turn, instruction->constant, X86_BY_INT); break;
    case X86_INTO:
        if (x86_overflow(r)) interrupt(turn, X86_VECTOR_OVERFLOW, X86_BY_INT);
        break;
    case X86_HLT: turn.core->stop = X86_HALTED; break;
    case X86_EXIT:
        turn.core->stop = X86_AT_EXIT;
        turn.core->number = instruction->constant;
        break;
    case X86_INVALID: interrupt(turn, X86_VECTOR_INVALID, X86_BY_FAULT); break;
    default: return false;
    }
    if (jumps) r->ip = instruction->constant;
    return true;
}

static void perform_rare(Turn turn, X86Operation operation) {
    enum { COPROCESSOR_PRESENT = 0x10 };
    X86Registers *r = turn.r;
    uint32_t constant = turn.instruction->constant, al = (uint8_t)r->low[AX], ah = r->low[AX] >> 8;
    switch (operation) {
    case X86_DIV:
    case X86_IDIV:
        if (!divide(turn, operation == X86_IDIV)) interrupt(turn, X86_VECTOR_DIVIDE, X86_BY_FAULT);
        break;
    case X86_DAA:
    case X86_DAS: adjust_packed(turn, operation == X86_DAA ? 1 : -1); break;
    case X86_AAA:
    case X86_AAS: adjust_unpacked(r, operation == X86_AAA ? 1 : -1); break;
    case X86_AAM:
        if (constant)
            set_pair(turn, al / constant, logical(turn, al % constant));
        else
            interrupt(turn, X86_VECTOR_DIVIDE, X86_BY_FAULT);
        break;
    case X86_AAD: set_pair(turn, 0, logical(turn, al + ah * constant)); break;
    case X86_SALC: set_register(r, AX, 1, -r->carry); break;
    case X86_LAHF: set_register(r, AH, 1, x86_flags(r)); break;
    case X86_SET_INTERRUPTS:
        r->control = (r->control & ~X86_INTERRUPTS) | (turn.instruction->detail & 1) * X86_INTERRUPTS;
        break;
    case X86_PUSHA: push_all(turn); break;
    case X86_POPA: pop_all(turn); break;
    case X86_ENTER: enter(turn); break;
    case X86_BOUND:
        if (!is_within_bounds(turn)) interrupt(turn, X86_VECTOR_BOUND, X86_BY_FAULT);
        break;
    case X86_BT ... X86_BTC: test_bit(turn, operation); break;
    case X86_BSF:
    case X86_BSR: scan_bits(turn, operation == X86_BSF); break;
    case X86_SET_IF: set_target(turn, condition_holds(r, turn.instruction->detail)); break;
    case X86_BSWAP: set_target(turn, __builtin_bswap32(get_target(turn))); break;
    case X86_SMSW: set_target(turn, COPROCESSOR_PRESENT); break;
    default:
        x87_execute(turn.core, turn.instruction, turn.source == AT_REGISTER ? 0 : linear_of(turn, turn.source, false));
    }
}

// A function for each keeps the one that switches small.
#define DEFINE(NAME)                                                              \
    static void slowly_##NAME(X86Core *core, const X86Instruction *instruction) { \
        perform_##NAME(slow_turn(core, instruction));                             \
    }
EACH_PLAIN_OPERATION(DEFINE)

static void perform(X86Core *core, const X86Instruction *instruction) {
    switch (instruction->operation) {
#define CASE(NAME) \
    case X86_##NAME: slowly_##NAME(core, instruction); break;
        EACH_PLAIN_OPERATION(CASE)
    default:
        if (!perform_transfer(slow_turn(core, instruction), instruction->operation))
            perform_rare(slow_turn(core, instruction), instruction->operation);
    }
}

// An instruction that meets a stale byte is undone. Any stores that it has made, it will make again.
void x86_execute_once(X86Core *core, const X86Instruction *instruction) {
    if (!(core->heeded_in_loads & MARK_STALE)) {
        perform(core, instruction);
    } else if (instruction->source == AT_PORT_DX && instruction->target == AT_DI) {
        core->stop = X86_AT_STALE; // input cannot be undone
    } else {
        X86Registers before = core->cpu.registers;
        perform(core, instruction);
        if (core->stop == X86_AT_STALE) core->cpu.registers = before;
    }
}

// For an instruction that began with the trap flag set. No trap follows an interrupt or a load of SS, and code that is
// not the core's is not stepped into.
static void take_step_trap(X86Core *core, const X86Instruction *instruction) {
    Turn turn = slow_turn(core, instruction);
    bool loads_flags = instruction->target == AT_FLAGS || instruction->operation == X86_IRET;
    bool has_interrupted = !(turn.r->control & X86_TRAP) && !loads_flags;
    bool loads_stack = instruction->target == AT_SEGMENT && instruction->target_register == SS;
    if (!core->stop && !has_interrupted && !loads_stack && !x86_is_at_foreign(core))
        interrupt(turn, X86_VECTOR_STEP, X86_BY_INT);
}

void x86_execute(X86Core *core, const X86Instruction *instruction) {
    X86Registers *r = &core->cpu.registers;
    bool is_stepped = r->control & X86_TRAP;
    r->ip = x86_next_ip(instruction);
    if (UNLIKELY(is_stepped) && (core->heeded_in_loads & MARK_STALE))
        core->stop = X86_AT_STALE; // the trap might meet a stale byte, too late to undo the instruction
    else
        (instruction->repeat ? x86_repeat : x86_execute_once)(core, instruction);
    if (UNLIKELY(is_stepped)) take_step_trap(core, instruction);
    if (core->stop >= X86_AT_STALE) r->ip = instruction->ip;
    if (core->polls_at_sti && !core->stop && (r->control & X86_INTERRUPTS)) core->stop = X86_AT_POLL;
}

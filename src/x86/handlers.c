// The handlers of decoded instructions. Macros stamp out a quick one for each common operation, width and pair of
// operands. It looks at the marks of its bytes first, and leaves the instruction to x86_execute if there are any.
#include "x86/operations.h"

#define REGISTERS X86Op *op, X86Core *core
#define HERE op, core
#define RUN(next) (op = (next), op->handler(HERE))
#define TURN(width, target, source) \
    ((Turn){core, &core->cpu.registers, &op->instruction, core->memory, true, width, target, source})

// X86_RUNNING hands control back to x86_run, which finds the block at CS:IP.
OP X86Stop go_on_at_ip(REGISTERS) {
    Far address = x86_position(&core->cpu.registers);
    X86Block *block = *x86_bucket(core, address);
    if (UNLIKELY(--core->fuel < 0 || !block || block->address != address || block->epoch != core->epoch))
        return X86_RUNNING;
    return RUN(block->ops);
}

static __attribute__((noinline)) X86Stop general(REGISTERS) {
    uint64_t epoch = core->epoch;
    Far next = far_make(core->cpu.registers.segment[CS], x86_next_ip(&op->instruction));
    x86_execute(core, &op->instruction);
    if (core->stop || (core->cpu.registers.control & X86_TRAP)) return core->stop; // x86_run does the stepping
    if (core->epoch == epoch && x86_goes_on(&op->instruction) && x86_position(&core->cpu.registers) == next)
        return RUN(op + 1);
    return go_on_at_ip(HERE);
}

OP X86Stop take_jump(REGISTERS) {
    X86Block *block = op->link;
    if (LIKELY(--core->fuel >= 0 && block->epoch == core->epoch)) return RUN(block->ops);
    core->cpu.registers.ip = op->instruction.constant;
    core->unlinked = op;
    return X86_RUNNING;
}

OP bool meets_marks(Turn turn, X86Operation operation) {
    const X86Core *core = turn.core;
    if (operation == X86_LEAVE) return x86_is_marked(core, turn.r->base[SS] + turn.r->low[BP], turn.width, false);
    bool is_far = operation == X86_LOAD_FAR || operation == X86_RET_FAR;
    if (turn.source >= AT_MEMORY && operation != X86_LEA &&
        x86_is_marked(core, linear_of(turn, turn.source, false), is_far ? 4 : turn.width, false))
        return true;
    return turn.target >= AT_MEMORY && x86_is_marked(core, linear_of(turn, turn.target, true), turn.width,
                                                     operation != X86_CMP && operation != X86_TEST);
}

// clang-format off
#define WORD(X, ...) X(__VA_ARGS__, 2)
#define WIDE(X, ...) X(__VA_ARGS__, 2) X(__VA_ARGS__, 4)
#define ANY(X, ...) X(__VA_ARGS__, 1) WIDE(X, __VA_ARGS__)
#define FROM_EITHER(X, WIDTHS, NAME, target) WIDTHS(X, NAME, target, REGISTER) WIDTHS(X, NAME, target, MEMORY)
#define ON_EITHER(X, WIDTHS, NAME, source) WIDTHS(X, NAME, REGISTER, source) WIDTHS(X, NAME, MEMORY, source)
#define UNARY(X, NAME) ON_EITHER(X, ANY, NAME, NOTHING)
#define SHIFT(X, NAME) ON_EITHER(X, ANY, NAME, CONSTANT) ANY(X, NAME, REGISTER, REGISTER)
#define BINARY(X, NAME) SHIFT(X, NAME) ANY(X, NAME, REGISTER, MEMORY) ANY(X, NAME, MEMORY, REGISTER)
#define BARE(X, NAME) WIDE(X, NAME, NOTHING, NOTHING)

// X(operation, target, source, width)
#define EACH_QUICK_FORM(X) \
    BINARY(X, MOV) BINARY(X, ADD) BINARY(X, ADC) BINARY(X, SUB) BINARY(X, SBB) BINARY(X, CMP) \
    BINARY(X, AND) BINARY(X, OR) BINARY(X, XOR) BINARY(X, TEST) \
    SHIFT(X, SHL) SHIFT(X, SHR) SHIFT(X, SAR) SHIFT(X, ROL) SHIFT(X, ROR) SHIFT(X, RCL) SHIFT(X, RCR) \
    UNARY(X, INC) UNARY(X, DEC) UNARY(X, NOT) UNARY(X, NEG) ON_EITHER(X, ANY, XCHG, REGISTER) \
    FROM_EITHER(X, ANY, MUL, NOTHING) FROM_EITHER(X, ANY, IMUL, NOTHING) \
    FROM_EITHER(X, WIDE, IMUL_INTO, REGISTER) FROM_EITHER(X, WIDE, IMUL_BY, REGISTER) \
    FROM_EITHER(X, WIDE, ZERO_BYTE, REGISTER) FROM_EITHER(X, WIDE, ZERO_WORD, REGISTER) \
    FROM_EITHER(X, WIDE, SIGN_BYTE, REGISTER) FROM_EITHER(X, WIDE, SIGN_WORD, REGISTER) \
    WIDE(X, SHLD, REGISTER, REGISTER) WIDE(X, SHRD, REGISTER, REGISTER) \
    WIDE(X, LEA, REGISTER, MEMORY) WIDE(X, LEA, REGISTER, WIDE_MEMORY) WORD(X, LOAD_FAR, REGISTER, MEMORY) \
    ANY(X, MOV, REGISTER, WIDE_MEMORY) ANY(X, MOV, WIDE_MEMORY, REGISTER) \
    FROM_EITHER(X, WIDE, MOV, STACK) WIDE(X, MOV, STACK, CONSTANT) ON_EITHER(X, WIDE, MOV, STACK) \
    FROM_EITHER(X, WORD, MOV, SEGMENT) ON_EITHER(X, WORD, MOV, SEGMENT) \
    WORD(X, MOV, STACK, SEGMENT) WORD(X, MOV, SEGMENT, STACK) WORD(X, MOV, STACK, FLAGS) X(MOV, REGISTER, TABLE, 1) \
    ANY(X, MOV, DI, SI) ANY(X, MOV, DI, REGISTER) ANY(X, MOV, REGISTER, SI) ANY(X, CMP, SI, DI) ANY(X, CMP, REGISTER, DI) \
    ANY(X, CLEAR, REGISTER, REGISTER) X(SAHF, NOTHING, NOTHING, 1) BARE(X, CBW) BARE(X, CWD) WORD(X, LEAVE, NOTHING, NOTHING) WORD(X, NOP, NOTHING, NOTHING) \
    WORD(X, SET_CARRY, NOTHING, NOTHING) WORD(X, CMC, NOTHING, NOTHING) WORD(X, SET_DIRECTION, NOTHING, NOTHING)
#define EACH_DIVISION(X) FROM_EITHER(X, ANY, DIV, NOTHING) FROM_EITHER(X, ANY, IDIV, NOTHING)
#define EACH_CONDITION(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
#define EACH_LOOP(X) X(LOOPNE) X(LOOPE) X(LOOP) X(JCXZ)

#define HANDLER(NAME, target, source, width) quick_##NAME##_##target##_##source##_##width
#define DEFINE_QUICK(NAME, target, source, width) \
    static X86Stop HANDLER(NAME, target, source, width)(REGISTERS) { \
        Turn turn = TURN(width, AT_##target, AT_##source); \
        if (UNLIKELY(meets_marks(turn, X86_##NAME))) return general(HERE); \
        perform_##NAME(turn); \
        return RUN(op + 1); \
    }
#define DEFINE_DIVISION(NAME, target, source, width) \
    static X86Stop HANDLER(NAME, target, source, width)(REGISTERS) { \
        Turn turn = TURN(width, AT_##target, AT_##source); \
        if (UNLIKELY(meets_marks(turn, X86_##NAME) || !divide(turn, X86_##NAME == X86_IDIV))) \
            return general(HERE); \
        return RUN(op + 1); \
    }
#define DEFINE_JUMP_IF(code) \
    static X86Stop jump_if_##code(REGISTERS) { \
        return condition_holds(&core->cpu.registers, code) ? take_jump(HERE) : RUN(op + 1); \
    }
#define DEFINE_LOOP(NAME) \
    static X86Stop quick_##NAME(REGISTERS) { \
        return loop_goes_on(&core->cpu.registers, X86_##NAME, 2) ? take_jump(HERE) : RUN(op + 1); \
    }
EACH_QUICK_FORM(DEFINE_QUICK)
EACH_DIVISION(DEFINE_DIVISION)
EACH_CONDITION(DEFINE_JUMP_IF)
EACH_LOOP(DEFINE_LOOP)
// clang-format on

OP void note_transfer(X86Core *core, const X86Op *op, X86Way way) {
    core->last_transfer = far_make(core->cpu.registers.segment[CS], op->instruction.ip);
    core->last_way = way;
}

static X86Stop jump(REGISTERS) {
    note_transfer(core, op, X86_BY_JUMP);
    return take_jump(HERE);
}

static X86Stop call(REGISTERS) {
    Turn turn = TURN(2, AT_STACK, AT_NOTHING);
    if (UNLIKELY(meets_marks(turn, X86_CALL))) return general(HERE);
    push(turn, x86_next_ip(&op->instruction));
    note_transfer(core, op, X86_BY_NEAR_CALL);
    return take_jump(HERE);
}

static X86Stop jump_by_table(REGISTERS) {
    Turn turn = TURN(2, AT_NOTHING, AT_MEMORY);
    if (UNLIKELY(meets_marks(turn, X86_JMP))) return general(HERE);
    turn.r->ip = take_source(turn);
    note_transfer(core, op, X86_BY_JUMP);
    return go_on_at_ip(HERE);
}

OP X86Stop go_back(X86Operation operation, REGISTERS) {
    Turn turn = TURN(2, AT_NOTHING, AT_STACK);
    if (UNLIKELY(meets_marks(turn, operation))) return general(HERE);
    note_transfer(core, op, X86_BY_RETURN);
    turn.r->ip = pop(turn);
    if (operation == X86_RET_FAR) x86_set_segment(core, CS, pop(turn));
    add_to_word(turn.r, SP, op->instruction.constant);
    return x86_position(turn.r) == core->home ? X86_AT_FOREIGN : go_on_at_ip(HERE);
}

static X86Stop return_near(REGISTERS) {
    return go_back(X86_RET, HERE);
}

static X86Stop return_far(REGISTERS) {
    return go_back(X86_RET_FAR, HERE);
}

// For instructions that jump nowhere, and change nothing if they stop the core.
OP X86Stop go_on_after(uint64_t epoch, REGISTERS) {
    if (LIKELY(!core->stop && core->epoch == epoch)) return RUN(op + 1);
    core->cpu.registers.ip = core->stop ? op->instruction.ip : x86_next_ip(&op->instruction);
    return core->stop;
}

static X86Stop escape(REGISTERS) {
    uint64_t epoch = core->epoch;
    x87_execute(core, &op->instruction, linear_of(TURN(2, AT_NOTHING, AT_MEMORY), AT_MEMORY, false));
    return go_on_after(epoch, HERE);
}

static X86Stop repeat(REGISTERS) {
    uint64_t epoch = core->epoch;
    x86_repeat(core, &op->instruction);
    return go_on_after(epoch, HERE);
}

static X86Stop leave_by_exit(REGISTERS) {
    core->cpu.registers.ip = x86_next_ip(&op->instruction);
    core->number = op->instruction.constant;
    return X86_AT_EXIT;
}

#define KEY(operation, target, source, width) ((((operation)*AT_KINDS + (target)) * AT_KINDS + (source)) * 4 + (width))
#define KEY_OF(NAME, target, source, width) KEY(X86_##NAME, AT_##target, AT_##source, width)

// These are switches because tables of pointers would have to be relocated at every start of mpa.
// clang-format off
static X86Handler jump_if_handler(unsigned condition) {
#define CONDITION_CASE(code) case code: return jump_if_##code;
    switch (condition) {
    EACH_CONDITION(CONDITION_CASE)
    default: return general;
    }
}

X86Handler x86_handler_for(const X86Instruction *instruction) {
#define QUICK_CASE(...) case KEY_OF(__VA_ARGS__): return HANDLER(__VA_ARGS__);
#define LOOP_CASE(NAME) case KEY_OF(NAME, NOTHING, CONSTANT, 2): return instruction->has_wide_address ? general : quick_##NAME;
    if (instruction->repeat) return repeat;
    switch (KEY(instruction->operation, instruction->target, instruction->source, instruction->width)) {
    EACH_QUICK_FORM(QUICK_CASE)
    EACH_DIVISION(QUICK_CASE)
    EACH_LOOP(LOOP_CASE)
    case KEY_OF(JUMP_IF, NOTHING, CONSTANT, 2): return jump_if_handler(instruction->detail);
    case KEY_OF(JMP, NOTHING, CONSTANT, 2): return jump;
    case KEY_OF(JMP, NOTHING, MEMORY, 2): return jump_by_table;
    case KEY_OF(CALL, NOTHING, CONSTANT, 2): return call;
    case KEY_OF(RET, NOTHING, NOTHING, 2):
    case KEY_OF(RET, NOTHING, CONSTANT, 2): return return_near;
    case KEY_OF(RET_FAR, NOTHING, NOTHING, 2):
    case KEY_OF(RET_FAR, NOTHING, CONSTANT, 2): return return_far;
    case KEY_OF(ESCAPE, REGISTER, REGISTER, 2):
    case KEY_OF(ESCAPE, REGISTER, MEMORY, 2): return escape;
    case KEY_OF(EXIT, NOTHING, CONSTANT, 1): return leave_by_exit;
    default: return general;
    }
}
// clang-format on

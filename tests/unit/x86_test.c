// The x86 core against Unicorn, on seeded random instructions and states. Each runs in three ways: by its handler, by
// x86_step, and with marks that send it the slow way round and may stop it half done.
#include <math.h>
#include <stdio.h>
#include <unicorn/unicorn.h>

#include "seeded.h"
#include "x86/operands.h"

enum { INTEGER_CASES = 36000, FPU_CASES = 6000, SLOT = 16, SLOTS = 2048 };
enum { DATA_SEGMENTS = 0x100, DATA_SIZE = 0x12000, FIRST_CODE = 0x2000, MEMORY_SIZE = 0x110000 };

static const int general_names[] = {UC_X86_REG_EAX, UC_X86_REG_ECX, UC_X86_REG_EDX, UC_X86_REG_EBX,
                                    UC_X86_REG_ESP, UC_X86_REG_EBP, UC_X86_REG_ESI, UC_X86_REG_EDI};
static const int segment_names[] = {UC_X86_REG_ES, UC_X86_REG_CS, UC_X86_REG_SS,
                                    UC_X86_REG_DS, UC_X86_REG_FS, UC_X86_REG_GS};

typedef enum { BY_HANDLER, BY_STEP, WITH_MARKS, WAYS } Way;

typedef struct {
    uc_engine *unicorn;
    uint8_t *theirs, *ours, *before, *marks;
    X86Core core;
    uint64_t seed;
    uint32_t cases, questions; // of the bus, in this case
    Far start;
    uint8_t bytes[2 * SLOT];
    X86Instruction instruction;
} Bench;

static uint32_t below(Bench *bench, uint32_t limit) {
    return (uint32_t)random_below(&bench->seed, (int)limit);
}

static bool is_foreign(void *context, Far address) {
    return address != ((Bench *)context)->start;
}

static bool is_true(void *context, uint32_t linear, uint32_t size) {
    (void)linear, (void)size;
    Bench *bench = context;
    return ++bench->questions != bench->cases % 3 + 1;
}

static int start(void **state) {
    Bench *bench = *state = alloc_zeroed(sizeof *bench);
    bench->seed = 1;
    bench->theirs = memset(aligned_alloc(4096, MEMORY_SIZE), 0, MEMORY_SIZE);
    bench->ours = alloc_zeroed(block_size(REAL_MODE_SHIFT));
    bench->before = alloc_zeroed(DATA_SIZE);
    bench->marks = alloc_zeroed(x86_marks_size(REAL_MODE_SHIFT));
    for (uint32_t i = 0; i < DATA_SIZE; i++) bench->theirs[i] = (uint8_t)(below(bench, 4) ? below(bench, 256) : 0);
    x86_start(&bench->core, bench->ours, bench->marks, REAL_MODE_SHIFT,
              (X86Bus){.context = bench, .is_foreign = is_foreign, .is_true = is_true});
    x86_mark(&bench->core, 0, DATA_SIZE, MARK_STALE);
    return uc_open(UC_ARCH_X86, UC_MODE_16, &bench->unicorn) ||
           uc_mem_map_ptr(bench->unicorn, 0, MEMORY_SIZE, UC_PROT_ALL, bench->theirs);
}

static int stop(void **state) {
    Bench *bench = *state;
    uc_close(bench->unicorn);
    x86_stop(&bench->core);
    free(bench->theirs), free(bench->ours), free(bench->before), free(bench->marks), free(bench);
    return 0;
}

static uint32_t random_value(Bench *bench) {
    static const uint16_t edges[] = {0, 1, 2, 7, 0xF, 0x10, 0x7F, 0x80, 0xFF, 0x100, 0x7FFF, 0x8000, 0xFF80, 0xFFFF};
    return below(bench, 3) ? below(bench, 0x10000) : edges[below(bench, COUNT_OF(edges))];
}

static bool uses(const X86Instruction *instruction, X86Operand operand) {
    return instruction->target == operand || instruction->source == operand;
}

// Unicorn has no vectors or ports here, and its offsets are not cut to 16 bits.
static X86 random_state(Bench *bench) {
    const X86Instruction *instruction = &bench->instruction;
    X86 cpu = {0};
    X86Registers *r = &cpu.registers;
    bool is_narrow = instruction->has_wide_address && instruction->operation != X86_LEA;
    for (unsigned i = AX; i <= DI; i++) {
        r->low[i] = is_narrow ? 0x400 + below(bench, 0x800) : random_value(bench);
        r->high[i] = is_narrow || i == SP ? 0 : random_value(bench);
    }
    r->low[SP] = 0x200 + r->low[SP] % 0xF000;
    if (instruction->repeat) r->low[CX] = below(bench, is_narrow || below(bench, 2) ? 4 : 200);
    for (unsigned i = 0; i < SEGMENT_REGISTERS; i++) {
        r->segment[i] = i == CS ? far_segment(bench->start) : below(bench, DATA_SEGMENTS);
        r->base[i] = r->segment[i] << REAL_MODE_SHIFT;
    }
    if (instruction->repeat && below(bench, 3) == 0) { // source and target overlap
        r->segment[ES] = r->segment[instruction->segment], r->base[ES] = r->base[instruction->segment];
        r->low[DI] = far_offset(r->low[SI] + below(bench, 9) - 4);
    }
    r->ip = far_offset(bench->start);
    x86_set_flags(r, below(bench, 0x10000) & (X86_ARITHMETIC | X86_DIRECTION));
    x87_reset(&cpu.fpu);
    return cpu;
}

// Those that Intel leaves undefined.
static uint32_t undefined_flags(const X86Instruction *instruction, const X86Registers *before) {
    bool by_constant = instruction->source == AT_CONSTANT;
    if (instruction->operation == X86_SHLD || instruction->operation == X86_SHRD)
        by_constant = !(instruction->detail & 1);
    uint32_t count = (by_constant ? instruction->constant : before->low[CX]) & 31;
    uint32_t after_shift = (count > 1 ? X86_OVERFLOW : 0) | (count ? X86_HALF_CARRY : 0);
    switch (instruction->operation) {
    case X86_ROL ... X86_RCR: return after_shift & X86_OVERFLOW;
    case X86_SHL ... X86_SAR: return after_shift | (count >= 8U * instruction->width ? X86_CARRY : 0);
    case X86_SHLD:
    case X86_SHRD: return count > 8U * instruction->width ? UINT32_MAX : after_shift;
    case X86_MUL ... X86_IMUL_BY: return X86_ARITHMETIC & ~(X86_CARRY | X86_OVERFLOW);
    case X86_DIV:
    case X86_IDIV: return X86_ARITHMETIC;
    case X86_DAA:
    case X86_DAS: return X86_OVERFLOW;
    case X86_AAA:
    case X86_AAS: return X86_ARITHMETIC & ~(X86_CARRY | X86_HALF_CARRY);
    case X86_AAM:
    case X86_AAD: return X86_CARRY | X86_HALF_CARRY | X86_OVERFLOW;
    case X86_BT ... X86_BTC: return X86_ARITHMETIC & ~(X86_CARRY | X86_ZERO);
    case X86_BSF:
    case X86_BSR: return X86_ARITHMETIC & ~X86_ZERO;
    default: return 0;
    }
}

static void check(const Bench *bench, Way way, const char *what, uint32_t ours, uint32_t theirs) {
    if (ours == theirs) return;
    for (unsigned i = 0; i < bench->instruction.length; i++) print_error("%02X ", bench->bytes[i]);
    fail_msg("case %u, way %d: %s is %X, and %X in Unicorn", bench->cases, way, what, ours, theirs);
}

static uint32_t their(const Bench *bench, int name) {
    uint64_t value = 0;
    uc_reg_read(bench->unicorn, name, &value);
    return (uint32_t)value;
}

static void set_their(const Bench *bench, int name, uint64_t value) {
    uc_reg_write(bench->unicorn, name, &value);
}

// Every case has an address of its own, since Unicorn keeps what it has translated.
static bool take_bytes(Bench *bench, const uint8_t *first, uint32_t count) {
    bench->start = far_make(FIRST_CODE + bench->cases / SLOTS * SLOTS, bench->cases % SLOTS * SLOT);
    for (uint32_t i = 0; i < SLOT; i++) bench->bytes[i] = (uint8_t)(i < count ? first[i] : random_value(bench));
    bench->instruction = x86_decode(bench->bytes, (uint16_t)bench->start);
    bool reaches_memory = bench->instruction.target >= AT_MEMORY || bench->instruction.source >= AT_MEMORY;
    return bench->instruction.length + 3 <= SLOT && !(reaches_memory && bench->instruction.segment == CS) &&
           !(uses(&bench->instruction, AT_WIDE_MEMORY) && bench->instruction.displacement + 0x80 > 0x4000);
}

static void run_ours(Bench *bench, const X86 *before, Way way) {
    X86Core *core = &bench->core;
    uint8_t *code = bench->ours + far_linear(bench->start, REAL_MODE_SHIFT);
    memcpy(code, bench->bytes, bench->instruction.length);
    memcpy(code + bench->instruction.length, "\x0F\xFF", 3);
    memcpy(bench->ours, bench->before, DATA_SIZE);
    core->cpu = *before;
    x86_heed(core, way == WITH_MARKS ? MARK_STALE : 0);
    core->last_way = X86_BY_JUMP;
    bench->questions = 0;
    X86Stop stop;
    do {
        core->fuel = 0;
        stop = way == BY_STEP ? x86_step(core) : x86_run(core);
    } while (stop == X86_AT_STALE);
    if (stop == X86_AT_EXIT) core->cpu.registers.ip -= 3;
}

// Unicorn counts each turn of a repeated instruction, and may stop with a linear address in IP.
static bool run_theirs(Bench *bench, const X86Registers *before) {
    uint32_t linear = far_linear(bench->start, REAL_MODE_SHIFT);
    memcpy(bench->theirs + linear, bench->bytes, bench->instruction.length);
    uc_ctl_remove_cache(bench->unicorn, (uint64_t)linear, (uint64_t)linear + SLOT); // an earlier jump may have led here
    for (unsigned i = AX; i <= DI; i++) set_their(bench, general_names[i], get_register(before, i, 4));
    for (unsigned i = 0; i < SEGMENT_REGISTERS; i++) set_their(bench, segment_names[i], before->segment[i]);
    set_their(bench, UC_X86_REG_EFLAGS, x86_flags(before));
    uc_err error = uc_emu_start(bench->unicorn, linear, linear + bench->instruction.length, 0,
                                bench->instruction.repeat ? 1000 : 1);
    return error == UC_ERR_OK || !x86_goes_on(&bench->instruction); // it looks at the bytes that a jump leads to
}

static void compare_integers(Bench *bench, Way way, uint32_t undefined) {
    const X86Registers *r = &bench->core.cpu.registers;
    for (unsigned i = AX; i <= DI; i++)
        check(bench, way, (const char *[]){"EAX", "ECX", "EDX", "EBX", "ESP", "EBP", "ESI", "EDI"}[i],
              get_register(r, i, 4), their(bench, general_names[i]));
    for (unsigned i = 0; i < SEGMENT_REGISTERS; i++)
        check(bench, way, "a segment", r->segment[i], their(bench, segment_names[i]));
    uint32_t ip = their(bench, UC_X86_REG_EIP), mask = (X86_ARITHMETIC | X86_DIRECTION | X86_CONTROL) & ~undefined;
    if (far_offset(ip - r->base[CS]) != r->ip) check(bench, way, "IP", r->ip, far_offset(ip));
    check(bench, way, "the flags", x86_flags(r) & mask, their(bench, UC_X86_REG_EFLAGS) & mask);
    check(bench, way, "the order of memory", (uint32_t)memcmp(bench->ours, bench->theirs, DATA_SIZE), 0);
}

// What is left out needs a device or a vector, is undefined, or is tested by itself.
static bool is_comparable(const X86Instruction *in) {
    X86Operation op = in->operation;
    bool has_wide_ip = in->width == 4 && op >= X86_JUMP_IF;
    bool reaches_far = op >= X86_BT && op <= X86_BTC && in->source == AT_REGISTER && in->target == AT_WIDE_MEMORY;
    return !uses(in, AT_PORT) && !uses(in, AT_PORT_DX) && op != X86_ESCAPE && op != X86_INTO && op != X86_INT &&
           op < X86_HLT && op != X86_SMSW && !has_wide_ip && !reaches_far && !(op == X86_BSWAP && in->width == 2) &&
           !(in->width == 4 && (op == X86_ENTER || uses(in, AT_SEGMENT)));
}

static bool take_random_instruction(Bench *bench) {
    static const uint8_t prefixes[] = {0x66, 0x66, 0x66, 0x67, 0x26, 0x2E, 0x36, 0x3E, 0x64, 0x65, 0xF2, 0xF3};
    static const uint8_t groups[] = {0x80, 0x81, 0x83, 0xC0, 0xC1, 0xD0, 0xD1, 0xD2, 0xD3, 0xF6, 0xF7, 0xFF};
    uint8_t first[6];
    uint32_t count = 0, kind = below(bench, 10);
    while (count < 2 && below(bench, 3) == 0) first[count++] = prefixes[below(bench, sizeof prefixes)];
    if (kind == 0) first[count++] = 0x0F;
    if (kind == 1) first[count++] = (uint8_t)(0xF2 + below(bench, 2));
    uint8_t opcode = first[count++] = (uint8_t)(kind == 0   ? 0x80 + below(bench, 0x50)
                                                : kind == 1 ? 0xA4 + below(bench, 12)
                                                : kind < 5  ? groups[below(bench, sizeof groups)]
                                                            : below(bench, 256));
    first[count++] = (uint8_t)below(bench, 256);
    // Unicorn refuses a middle field that the 386 ignores, and reads some prefixes as later processors do.
    unsigned field = first[count - 1] >> 3 & 7;
    bool is_odd = kind ? opcode == 0xF0 || opcode == 0xCD || memchr(prefixes, opcode, sizeof prefixes) ||
                             opcode == 0x0F || (field && (opcode == 0x8F || (opcode | 1) == 0xC7)) ||
                             (field == 1 && (opcode | 1) == 0xF7)
                       : memchr(first, 0xF3, count - 2) || memchr(first, 0xF2, count - 2);
    bool repeats_twice = memchr(first, 0xF2, count - 2) && memchr(first, 0xF3, count - 2);
    return !is_odd && !repeats_twice && take_bytes(bench, first, count) && is_comparable(&bench->instruction);
}

// Unicorn would fault where a 386 does, and is not the same afterwards. It would also take the trap flag.
static bool is_eventful(const Bench *bench, const X86 *before) {
    const X86Instruction *instruction = &bench->instruction;
    const X86Registers *r = &before->registers;
    uint32_t flags_at = r->base[SS] + r->low[SP] + (instruction->operation == X86_IRET ? 4 : 0);
    bool loads_flags = instruction->operation == X86_IRET || instruction->target == AT_FLAGS;
    return bench->core.last_way == X86_BY_FAULT || x86_position(&bench->core.cpu.registers) == bench->start ||
           (loads_flags && (bench->before[flags_at + 1] & 1));
}

static void test_integer_instructions(void **state) {
    Bench *bench = *state;
    while (bench->cases < INTEGER_CASES) {
        if (!take_random_instruction(bench)) continue;
        X86 before = random_state(bench);
        uint32_t undefined = undefined_flags(&bench->instruction, &before.registers);
        memcpy(bench->before, bench->theirs, DATA_SIZE);
        run_ours(bench, &before, BY_STEP);
        if (undefined == UINT32_MAX || is_eventful(bench, &before)) continue;
        check(bench, BY_STEP, "success", true, run_theirs(bench, &before.registers));
        for (Way way = 0; way < WAYS; way++) {
            run_ours(bench, &before, way);
            compare_integers(bench, way, undefined);
        }
        bench->cases++;
    }
}

static long double random_number(Bench *bench) {
    long double whole = (int32_t)random_value(bench) - 0x4000;
    return below(bench, 3) ? whole / (below(bench, 1000) + 1) : below(bench, 2) ? whole : whole / 0x10000;
}

static void give_their_fpu(Bench *bench, X87 *fpu) {
    fpu->top = (uint8_t)below(bench, 8);
    fpu->control |= below(bench, 4) << 10;
    for (int i = 0; i < 6; i++) x87_push(fpu, random_number(bench));
    uint16_t tags = 0;
    for (int i = 0; i < 8; i++) {
        uc_reg_write(bench->unicorn, UC_X86_REG_FP0 + i, &fpu->stack[i]);
        tags |= (fpu->used >> i & 1 ? 0 : 3) << 2 * i;
    }
    set_their(bench, UC_X86_REG_FPSW, (uint32_t)fpu->top << 11);
    set_their(bench, UC_X86_REG_FPTAG, tags);
    set_their(bench, UC_X86_REG_FPCW, fpu->control);
}

// Unicorn works out the transcendental functions and remainders in 64 bits, and rounds no constant.
static void compare_fpu(Bench *bench, Way way, unsigned code) {
    const X87 *fpu = &bench->core.cpu.fpu;
    bool is_rough = bench->instruction.source == AT_REGISTER && code >= 015 && code <= 017;
    uint32_t status = their(bench, UC_X86_REG_FPSW), conditions = is_rough ? 0 : 0x4500;
    check(bench, way, "the top", fpu->top, status >> 11 & 7);
    check(bench, way, "the conditions", fpu->status & conditions, status & conditions);
    for (int i = 0; i < 8; i++) {
        long double theirs = 0, ours = fpu->stack[i];
        uc_reg_read(bench->unicorn, UC_X86_REG_FP0 + i, &theirs);
        bool is_used = fpu->used >> i & 1, is_near = is_rough && fabsl(ours - theirs) <= 1e-8L * (fabsl(ours) + 1);
        check(bench, way, "a tag", is_used, (their(bench, UC_X86_REG_FPTAG) >> 2 * i & 3) != 3);
        if (is_used && !is_near) check(bench, way, "a register's sameness", ours == theirs, true);
    }
    compare_integers(bench, way, 0);
}

// Those of the 387, but for the environment's. `code` is the opcode's low bits and the middle field, in octal.
static bool is_comparable_escape(const X86Instruction *instruction, unsigned code) {
    unsigned depth = instruction->source_register, modrm = 0xC0 | (code & 7) << 3 | depth;
    if (instruction->source != AT_REGISTER)
        return !strchr("\011\014\016\031\034\036\051\054\055\056\071\074", (int)code) || code == 0;
    if (code >= 014 && code <= 017) return !strchr("\xE2\xE3\xE6\xE7\xEF\xF0\xF5\xF8\xF9\xFD", (int)modrm);
    if (code == 025 || code == 063) return depth == 1;
    if (code == 074) return depth == 0;
    return depth < 6 &&
           (code < 012 || strchr("\040\041\044\045\046\047\050\052\053\054\055\060\061\064\065\066\067", (int)code));
}

static void test_coprocessor(void **state) {
    Bench *bench = *state;
    bench->cases = INTEGER_CASES;
    while (bench->cases < INTEGER_CASES + FPU_CASES) {
        uint8_t first[] = {(uint8_t)(0xD8 + below(bench, 8)),
                           (uint8_t)(below(bench, 256) | (below(bench, 2) ? 0xC0 : 0))};
        unsigned code = (first[0] & 7) << 3 | (first[1] >> 3 & 7);
        if (!take_bytes(bench, first, sizeof first) || !is_comparable_escape(&bench->instruction, code)) continue;
        X86 before = random_state(bench);
        give_their_fpu(bench, &before.fpu);
        memcpy(bench->before, bench->theirs, DATA_SIZE);
        run_ours(bench, &before, BY_STEP);
        // It does not give the results of masked exceptions, nor take the bytes that are no number, as a 387 does.
        bool is_ordinary = !(bench->core.cpu.fpu.status & 0xFF);
        for (int i = 0; i < 8; i++)
            is_ordinary &= isnormal(bench->core.cpu.fpu.stack[i]) || bench->core.cpu.fpu.stack[i] == 0;
        bool packs_zero = code == 076 && fabsl(before.fpu.stack[before.fpu.top]) < 1; // it loses the sign
        if (!is_ordinary || packs_zero) continue;
        check(bench, BY_STEP, "success", true, run_theirs(bench, &before.registers));
        for (Way way = 0; way < WAYS; way++) {
            run_ours(bench, &before, way);
            compare_fpu(bench, way, code);
        }
        bench->cases++;
    }
}

// Unicorn does not free all that it has. LeakSanitizer calls this.
const char *__lsan_default_suppressions(void) {
    return "leak:libunicorn";
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_integer_instructions), cmocka_unit_test(test_coprocessor)};
    return cmocka_run_group_tests(tests, start, stop);
}

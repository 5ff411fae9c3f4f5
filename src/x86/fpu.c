// The 8087 and the 387, on the host's own x87. Of the exceptions, only those that Turbo Pascal unmasks are noticed, and
// by their results: invalid operations, division by zero and overflow.
#include "x86/operands.h"

enum { C0 = 0x100, C1 = 0x200, C2 = 0x400, C3 = 0x4000, CONDITIONS = C0 | C1 | C2 | C3 };
enum { MODES = 0xF00, USUAL_MODES = 0x300, ALL_MASKED = 0x7F, TOP_SHIFT = 11, ENVIRONMENT_WORDS = 7 };
enum { EXTENDED_SIZE = 10, DECIMAL_BYTES = 9 };

typedef enum { SINGLE, LONG, DOUBLE, SHORT, EXTENDED, COMP, DECIMAL } Format;
static const uint8_t format_sizes[] = {4, 4, 8, 2, 10, 8, 10};

void x87_reset(X87 *fpu) {
    fpu->control = USUAL_MODES | ALL_MASKED;
    fpu->status = fpu->top = fpu->used = 0;
}

// Returns whether the instruction goes on.
static bool raise(X86Core *core, unsigned exception) {
    X87 *fpu = &core->cpu.fpu;
    fpu->status |= exception;
    if (exception & ~X87_STACK_FAULT & fpu->control) return !core->stop;
    if (!core->stop) core->stop = X86_FPU_FAILED, core->number = exception;
    return false;
}

OP unsigned place_of(const X87 *fpu, unsigned depth) {
    return (fpu->top + depth) & 7;
}

OP bool is_used(const X87 *fpu, unsigned depth) {
    return fpu->used >> place_of(fpu, depth) & 1;
}

OP long double get(X86Core *core, unsigned depth) {
    X87 *fpu = &core->cpu.fpu;
    if (LIKELY(is_used(fpu, depth))) return fpu->stack[place_of(fpu, depth)];
    raise(core, X87_INVALID | X87_STACK_FAULT);
    return -__builtin_nanl("");
}

// These three do nothing once the core has stopped.
OP void set(X86Core *core, unsigned depth, long double value) {
    X87 *fpu = &core->cpu.fpu;
    if (core->stop) return;
    fpu->stack[place_of(fpu, depth)] = value;
    fpu->used |= 1 << place_of(fpu, depth);
}

OP void load(X86Core *core, long double value) {
    if (UNLIKELY(is_used(&core->cpu.fpu, 7)) && raise(core, X87_INVALID | X87_STACK_FAULT)) value = -__builtin_nanl("");
    if (!core->stop) x87_push(&core->cpu.fpu, value);
}

OP void drop(X86Core *core) {
    if (!core->stop) x87_pop(&core->cpu.fpu);
}

// `is_pole` says that an infinite result comes of a division by zero.
OP long double checked(X86Core *core, long double result, long double a, long double b, bool is_pole) {
    if (LIKELY(__builtin_isfinite(result))) return result;
    if (__builtin_isnan(result) && !__builtin_isnan(a) && !__builtin_isnan(b)) raise(core, X87_INVALID);
    if (__builtin_isinf(result) && __builtin_isfinite(a) && __builtin_isfinite(b))
        raise(core, is_pole ? X87_ZERO_DIVIDE : X87_OVERFLOW);
    return result;
}

static long double from_decimal(const uint8_t *bytes) {
    int64_t value = 0;
    for (int i = DECIMAL_BYTES; i-- > 0;) value = value * 100 + (bytes[i] >> 4) * 10 + (bytes[i] & 15);
    return bytes[DECIMAL_BYTES] & 0x80 ? -(long double)value : (long double)value;
}

// It may look a few bytes too far.
OP bool is_plain(const X86Core *core, uint32_t linear, unsigned size, bool is_written) {
    for (unsigned at = 0; at < size; at += 4)
        if (x86_is_marked(core, linear + at, 4, is_written)) return false;
    return true;
}

OP void write_bytes(X86Core *core, uint32_t linear, const void *bytes, unsigned size) {
    if (core->stop || !is_plain(core, linear, size, true)) {
        x86_write(core, linear, bytes, size);
        return;
    }
    memcpy(core->memory + linear, bytes, size);
    core->alterations++;
}

OP long double read_number(X86Core *core, uint32_t linear, Format format) {
    uint8_t copy[sizeof(long double)];
    const uint8_t *bytes = core->memory + linear;
    if (!is_plain(core, linear, format_sizes[format], false))
        x86_read(core, linear, copy, format_sizes[format]), bytes = copy;
    switch (format) {
    case SINGLE: return load_single(bytes);
    case LONG: return load_s32(bytes);
    case DOUBLE: return load_double(bytes);
    case SHORT: return load_s16(bytes);
    case EXTENDED: return load_extended(bytes);
    case COMP: return load_comp(bytes);
    default: return from_decimal(bytes);
    }
}

#define HOST_UNARY(name, code)               \
    static long double name(long double a) { \
        __asm__ volatile(code : "+t"(a));    \
        return a;                            \
    }
HOST_UNARY(host_round, "frndint")
HOST_UNARY(host_root, "fsqrt")
HOST_UNARY(host_power_less_one, "f2xm1")
HOST_UNARY(host_sine, "fsin")
HOST_UNARY(host_cosine, "fcos")
HOST_UNARY(host_tangent, "fptan\n fstp %%st(0)")

static void write_integer(X86Core *core, uint8_t *bytes, long double value, Format format) {
    unsigned size = format_sizes[format];
    int64_t highest = format == DECIMAL ? 999999999999999999 : INT64_MAX >> (64 - 8 * size);
    int64_t lowest = format == DECIMAL ? -highest : ~highest, whole;
    __asm__ volatile("fistpll %0" : "=m"(whole) : "t"(value) : "st");
    bool fits = whole >= lowest && whole <= highest && (whole != INT64_MIN || value == whole);
    if (!fits) raise(core, X87_INVALID), whole = lowest;
    if (format != DECIMAL) {
        memcpy(bytes, &whole, sizeof whole);
    } else if (!fits) {
        store_extended(bytes, -__builtin_nanl(""));
    } else {
        bytes[DECIMAL_BYTES] = __builtin_signbit(value) ? 0x80 : 0;
        whole = llabs(whole);
        for (int i = 0; i < DECIMAL_BYTES; i++, whole /= 100) bytes[i] = (uint8_t)(whole % 100 / 10 << 4 | whole % 10);
    }
}

OP void write_number(X86Core *core, uint32_t linear, Format format) {
    uint8_t bytes[EXTENDED_SIZE];
    long double value = get(core, 0);
    if (format == EXTENDED)
        store_extended(bytes, value);
    else if (format == SINGLE)
        store_single(bytes, (double)checked(core, (float)value, value, 0, false));
    else if (format == DOUBLE)
        store_double(bytes, (double)checked(core, (double)value, value, 0, false));
    else
        write_integer(core, bytes, value, format);
    write_bytes(core, linear, bytes, format_sizes[format]);
}

OP void set_conditions(X86Core *core, unsigned conditions) {
    if (!core->stop) core->cpu.fpu.status = (core->cpu.fpu.status & ~CONDITIONS) | (conditions & CONDITIONS);
}

static void compare(X86Core *core, long double b, bool is_quiet, unsigned drops) {
    long double a = get(core, 0);
    bool is_unordered = __builtin_isunordered(a, b);
    if (is_unordered && !is_quiet) raise(core, X87_INVALID);
    set_conditions(core, is_unordered ? C3 | C2 | C0 : a == b ? C3 : a < b ? C0 : 0);
    while (drops--) drop(core);
}

enum { FADD, FMUL, FCOM, FCOMP, FSUB, FSUBR, FDIV, FDIVR }; // the middle of the ModR/M byte

// The result goes to ST(depth).
OP void compute(X86Core *core, unsigned field, long double b, unsigned depth, bool drops) {
    if (field == FCOM || field == FCOMP) {
        compare(core, b, false, drops + (field == FCOMP));
        return;
    }
    long double a = get(core, 0), result;
    switch (field) {
    case FADD: result = a + b; break;
    case FMUL: result = a * b; break;
    case FSUB: result = a - b; break;
    case FSUBR: result = b - a; break;
    case FDIV: result = a / b; break;
    default: result = b / a; break;
    }
    set(core, depth, checked(core, result, a, b, a == 0 || b == 0));
    if (drops) drop(core);
}

static uint16_t status_word(const X87 *fpu) {
    return fpu->status | fpu->top << TOP_SHIFT;
}

static unsigned tag_of(const X87 *fpu, unsigned place) {
    long double value = fpu->stack[place];
    return !(fpu->used >> place & 1) ? 3 : value == 0 ? 1 : __builtin_isnormal(value) ? 0 : 2;
}

static void save(X86Core *core, uint32_t linear, bool with_stack) {
    X87 *fpu = &core->cpu.fpu;
    uint16_t words[ENVIRONMENT_WORDS] = {fpu->control, status_word(fpu)};
    for (unsigned place = 0; place < 8; place++) words[2] |= tag_of(fpu, place) << 2 * place;
    x86_write(core, linear, words, sizeof words);
    for (unsigned depth = 0; with_stack && depth < 8; depth++)
        x86_write(core, linear + sizeof words + depth * EXTENDED_SIZE, &fpu->stack[place_of(fpu, depth)],
                  EXTENDED_SIZE);
    if (!core->stop) fpu->control |= ALL_MASKED;
    if (!core->stop && with_stack) x87_reset(fpu);
}

static void restore(X86Core *core, uint32_t linear, bool with_stack) {
    X87 fpu = core->cpu.fpu;
    uint16_t words[ENVIRONMENT_WORDS];
    x86_read(core, linear, words, sizeof words);
    fpu.control = words[0];
    fpu.status = words[1] & ~(7 << TOP_SHIFT);
    fpu.top = words[1] >> TOP_SHIFT & 7;
    fpu.used = 0;
    for (unsigned place = 0; place < 8; place++) fpu.used |= ((words[2] >> 2 * place & 3) != 3) << place;
    for (unsigned depth = 0; with_stack && depth < 8; depth++)
        fpu.stack[place_of(&fpu, depth)] = read_number(core, linear + sizeof words + depth * EXTENDED_SIZE, EXTENDED);
    if (!core->stop) core->cpu.fpu = fpu;
}

// An instruction's code is two octal digits: the low bits of its opcode, and the middle of its ModR/M byte. With an
// operand in memory, even opcodes compute, and odd ones load and store, apart from these.
enum { FLDENV = 014, FLDCW = 015, FSTENV = 016, FSTCW = 017, FRSTOR = 054, FSAVE = 056, FSTSW = 057 };

OP void with_memory(X86Core *core, unsigned code, uint32_t linear) {
    X87 *fpu = &core->cpu.fpu;
    Format format = code >> 4;
    unsigned field = code & 7;
    if (!(code & 010)) {
        compute(core, field, read_number(core, linear, format), 0, false);
        return;
    }
    if (field >= 4) format = code >> 3 == 3 ? EXTENDED : field & 1 ? COMP : DECIMAL;
    switch (code) {
    case FLDENV:
    case FRSTOR: restore(core, linear, code == FRSTOR); break;
    case FSTENV:
    case FSAVE: save(core, linear, code == FSAVE); break;
    case FLDCW: {
        uint16_t control = (uint16_t)x86_load(core, linear, 2);
        if (!core->stop) fpu->control = control;
        break;
    }
    case FSTCW:
    case FSTSW: write_bytes(core, linear, &(uint16_t){code == FSTCW ? fpu->control : status_word(fpu)}, 2); break;
    default:
        if (field == 0 || field == 4 || field == 5) {
            load(core, read_number(core, linear, format));
        } else {
            write_number(core, linear, format);
            if (field != 2) drop(core);
        }
    }
}

#define HOST_CONSTANT(code) __asm__ volatile(code : "=t"(value))
#define HOST_BINARY(code) __asm__ volatile(code : "=t"(result) : "0"(a), "u"(b) : "st(1)")
#define HOST_KEEPING(code) __asm__ volatile(code "\n fnstsw %1" : "=t"(result), "=a"(status) : "0"(a), "u"(b))

static long double constant(unsigned number) {
    long double value = number == 0;
    if (number == 1) HOST_CONSTANT("fldl2t");
    if (number == 2) HOST_CONSTANT("fldl2e");
    if (number == 3) HOST_CONSTANT("fldpi");
    if (number == 4) HOST_CONSTANT("fldlg2");
    if (number == 5) HOST_CONSTANT("fldln2");
    return value;
}

// The byte after D9h, for the instructions that name no operand.
enum { FCHS = 0xE0, FABS, FTST = 0xE4, FXAM, FLD1 = 0xE8, FLDZ = 0xEE };
enum { F2XM1 = 0xF0, FYL2X, FPTAN, FPATAN, FXTRACT, FPREM1, FDECSTP, FINCSTP };
enum { FPREM = 0xF8, FYL2XP1, FSQRT, FSINCOS, FRNDINT, FSCALE, FSIN, FCOS };

static void of_two(X86Core *core, unsigned modrm) {
    long double a = get(core, 0), b = get(core, 1), result = 0;
    uint16_t status = 0;
    if (modrm == FYL2X) HOST_BINARY("fyl2x");
    if (modrm == FYL2XP1) HOST_BINARY("fyl2xp1");
    if (modrm == FPATAN) HOST_BINARY("fpatan");
    if (modrm == FPREM) HOST_KEEPING("fprem");
    if (modrm == FPREM1) HOST_KEEPING("fprem1");
    if (modrm == FSCALE) HOST_KEEPING("fscale");
    bool drops = modrm == FYL2X || modrm == FYL2XP1 || modrm == FPATAN;
    set(core, drops, checked(core, result, a, b, a == 0));
    if (drops) drop(core);
    if (modrm == FPREM || modrm == FPREM1) set_conditions(core, status);
}

static void examine(X86Core *core) {
    X87 *fpu = &core->cpu.fpu;
    uint16_t status;
    __asm__ volatile("fxam\n fnstsw %0" : "=a"(status) : "t"(fpu->stack[fpu->top]));
    set_conditions(core, is_used(fpu, 0) ? status : (status & C1) | C3 | C0);
}

static void of_angle(X86Core *core, unsigned modrm) {
    long double a = get(core, 0);
    bool is_too_large = __builtin_isfinite(a) && __builtin_fabsl(a) >= 0x1p63L;
    set_conditions(core, is_too_large ? C2 : 0);
    if (is_too_large) return;
    long double result = modrm == FPTAN ? host_tangent(a) : modrm == FCOS ? host_cosine(a) : host_sine(a);
    set(core, 0, checked(core, result, a, 0, false));
    if (modrm == FPTAN || modrm == FSINCOS) load(core, modrm == FPTAN ? 1 : host_cosine(a));
}

static void without_operands(X86Core *core, unsigned modrm) {
    X87 *fpu = &core->cpu.fpu;
    long double a, exponent;
    switch (modrm) {
    case FCHS: set(core, 0, -get(core, 0)); break;
    case FABS: set(core, 0, __builtin_fabsl(get(core, 0))); break;
    case FTST: compare(core, 0, false, 0); break;
    case FXAM: examine(core); break;
    case FLD1 ... FLDZ: load(core, constant(modrm - FLD1)); break;
    case F2XM1: set(core, 0, host_power_less_one(get(core, 0))); break;
    case FXTRACT:
        __asm__ volatile("fxtract" : "=t"(a), "=u"(exponent) : "0"(get(core, 0)));
        set(core, 0, checked(core, exponent, a, 0, true));
        load(core, a);
        break;
    case FDECSTP:
    case FINCSTP: fpu->top = place_of(fpu, modrm == FINCSTP ? 1 : 7); break;
    case FSQRT:
        a = get(core, 0);
        set(core, 0, checked(core, host_root(a), a, 0, false));
        break;
    case FRNDINT: set(core, 0, host_round(get(core, 0))); break;
    case FPTAN:
    case FSINCOS:
    case FSIN:
    case FCOS: of_angle(core, modrm); break;
    default:
        if (modrm > F2XM1) of_two(core, modrm);
    }
}

// The codes that mean something else with a register.
enum { FLD = 010, FXCH, FUCOMPP = 025, FCLEX_OR_FINIT = 034 };
enum { FFREE = 050, FST = 052, FSTP, FUCOM, FUCOMP, FSTSW_AX = 074 };

// A coprocessor ignores what it does not know.
OP void with_registers(X86Core *core, unsigned code, unsigned depth) {
    X87 *fpu = &core->cpu.fpu;
    long double other;
    switch (code) {
    case 000 ... 007: compute(core, code, get(core, depth), 0, false); break;
    case 040 ... 047:
    case 060 ... 067: compute(core, code & 7, get(core, depth), depth, code >= 060); break;
    case FLD: load(core, get(core, depth)); break;
    case FXCH:
        other = get(core, depth);
        set(core, depth, get(core, 0));
        set(core, 0, other);
        break;
    case 014 ... 017: without_operands(core, 0xC0 | (code & 7) << 3 | depth); break;
    case FUCOMPP: compare(core, get(core, 1), true, 2); break;
    case FCLEX_OR_FINIT:
        if (depth == 2) fpu->status &= CONDITIONS;
        if (depth == 3) x87_reset(fpu);
        break;
    case FFREE: fpu->used &= ~(1 << place_of(fpu, depth)); break;
    case FST:
    case FSTP:
        set(core, depth, get(core, 0));
        if (code == FSTP) drop(core);
        break;
    case FUCOM:
    case FUCOMP: compare(core, get(core, depth), true, code == FUCOMP); break;
    case FSTSW_AX: core->cpu.registers.low[AX] = status_word(fpu); break;
    default: break;
    }
}

// A function for each code, in which the formats and the operation are constants.
// clang-format off
#define EACH_FIELD(X, high) X(high##0) X(high##1) X(high##2) X(high##3) X(high##4) X(high##5) X(high##6) X(high##7)
#define EACH_CODE(X) \
    EACH_FIELD(X, 00) EACH_FIELD(X, 01) EACH_FIELD(X, 02) EACH_FIELD(X, 03) \
    EACH_FIELD(X, 04) EACH_FIELD(X, 05) EACH_FIELD(X, 06) EACH_FIELD(X, 07)
#define DEFINE(code) \
    static __attribute__((noinline)) void perform_##code(X86Core *core, const X86Instruction *instruction, uint32_t linear) { \
        if (instruction->source == AT_REGISTER) with_registers(core, code, instruction->source_register); \
        else with_memory(core, code, linear); \
    }
#define CASE(code) case code: perform_##code(core, instruction, linear); break;
EACH_CODE(DEFINE)

OP void perform(X86Core *core, const X86Instruction *instruction, uint32_t linear) {
    switch ((instruction->detail & 7) << 3 | instruction->target_register) {
    EACH_CODE(CASE)
    default: __builtin_unreachable();
    }
}
// clang-format on

static void set_host_modes(unsigned modes) {
    uint16_t control = modes | ALL_MASKED;
    __asm__ volatile("fldcw %0" : : "m"(control) : "memory");
}

// The program's rounding and precision hold only for its machine code.
static __attribute__((noinline)) void perform_in_modes(X86Core *core, const X86Instruction *instruction,
                                                       uint32_t linear) {
    set_host_modes(core->cpu.fpu.control & MODES);
    perform(core, instruction, linear);
    set_host_modes(USUAL_MODES);
}

void x87_execute(X86Core *core, const X86Instruction *instruction, uint32_t linear) {
    if ((core->cpu.fpu.control & MODES) == USUAL_MODES)
        perform(core, instruction, linear);
    else
        perform_in_modes(core, instruction, linear);
}

// Choosing the form of an instruction that fits its operands, and putting its bytes.
#include "compiler/asm/operand.h"
#include "compiler/parse/parser.h"

typedef enum {
    KIND_PLAIN,
    KIND_PREFIX,
    KIND_ADDRESS, // it reads no memory, so a segment override is left out
    KIND_RETURN,  // near or far, as the routine is
    KIND_WAITS    // for the 8087. TP7 has an interrupt of the same size here, which turns into these bytes when it runs
} FormKind;

// What an operand must be. Memory of no known size has that of the other operand; ANY_ takes it as it is.
// clang-format off
typedef enum {
    NONE, AL, AX, CL, DX, ST, ZERO, ONE, THREE, // these take no bits
    R8, R16, SEGMENT, DATA_SEGMENT, STI,        // in the ModR/M byte if there is one, or else in the opcode
    RM8, RM16, ANY_RM16, MEMORY, M16, M32, M64, M80, ANY_M16, ANY_M32, ANY_M48, ENVIRONMENT, STATE, // ModR/M
    AT8, AT16, I8, S8, I16, LABEL, NEAR, FAR    // bytes that follow
} Pattern;
// clang-format on

struct InstructionForm {
    char name[8];
    uint8_t kind;
    uint16_t opcode;
    uint8_t digit, patterns[MAX_ASM_OPERANDS];
};

static const InstructionForm forms[] = {
#define FORM(name, kind, opcode, digit, ...) {name, KIND_##kind, opcode, digit, {__VA_ARGS__}},
#include "compiler/asm/instructions.def"
    {.name = ""}};

const InstructionForm *find_instruction(const Name *name) {
    for (const InstructionForm *form = forms; *form->name; form++)
        if (*form->name == (*name->text | 0x20) && name_is(name, form->name)) return form;
    return NULL;
}

bool is_prefix(const InstructionForm *form) {
    return form->kind == KIND_PREFIX;
}

static bool memory_fits(Pattern pattern, const Operand *operand, uint32_t other_size) {
    static const uint8_t sizes[FAR + 1] = {
        [RM8] = 1, [RM16] = 2,    [ANY_RM16] = 2, [M16] = 2,     [M32] = 4,          [M64] = 8,    [M80] = 10,
        [AT8] = 1, [ANY_M16] = 2, [ANY_M32] = 4,  [ANY_M48] = 6, [ENVIRONMENT] = 14, [STATE] = 94, [AT16] = 2};
    bool is_code = !operand->indexes && operand->address.base != BASE_NONE;
    switch (pattern) {
    case MEMORY: return true;
    case LABEL:
        return is_code && operand->size == SIZE_SHORT && operand->address.base == BASE_LABEL && !operand->address.value;
    case NEAR: return is_code && (operand->size == SIZE_NEAR || operand->size == SIZE_SHORT);
    case FAR: return is_code && operand->size == SIZE_FAR;
    default: break;
    }
    if (!sizes[pattern] || (pattern >= AT8 && operand->indexes)) return false;
    if (!operand->size && (pattern == ANY_RM16 || (pattern >= ANY_M16 && pattern <= STATE))) return true;
    return sizes[pattern] == (operand->size ? operand->size : other_size);
}

static bool register_fits(Pattern pattern, const Operand *operand) {
    switch (pattern) {
    case AL: return operand->reg == WORD_AL;
    case AX: return operand->reg == WORD_AX;
    case CL: return operand->reg == WORD_CL;
    case DX: return operand->reg == WORD_DX;
    case ST: return operand->reg == WORD_ST && operand->address.value == 0;
    case STI: return operand->reg == WORD_ST;
    case R8:
    case RM8: return operand->size == 1;
    case R16:
    case RM16:
    case ANY_RM16: return operand->size == 2;
    case SEGMENT: return is_segment_register(operand->reg);
    case DATA_SEGMENT: return is_segment_register(operand->reg) && operand->reg != WORD_CS;
    default: return false;
    }
}

static bool immediate_fits(Pattern pattern, const Operand *operand) {
    static const Range ranges[FAR + 1] = {
        [ZERO] = {0, 0}, [ONE] = {1, 1}, [THREE] = {3, 3}, [I8] = {INT8_MIN, UINT8_MAX}, [S8] = {INT8_MIN, INT8_MAX}};
    bool is_short = (pattern >= ZERO && pattern <= THREE) || pattern == I8 || pattern == S8;
    return pattern == I16 ||
           (is_short && is_plain_number(operand) && is_within(operand, ranges[pattern].low, ranges[pattern].high));
}

static bool form_fits(const InstructionForm *form, const Operand *const *operands) {
    for (int i = 0; i < MAX_ASM_OPERANDS; i++) {
        const Operand *operand = operands[i], *other = operands[i == 0];
        Pattern pattern = form->patterns[i];
        bool fits = !operand             ? pattern == NONE
                    : operand->reg       ? register_fits(pattern, operand)
                    : operand->is_memory ? memory_fits(pattern, operand, other ? other->size : 0)
                                         : immediate_fits(pattern, operand);
        if (!fits) return false;
    }
    return true;
}

static uint32_t register_number(const Operand *operand) {
    return (operand->reg == WORD_ST ? (uint32_t)operand->address.value : operand->reg - WORD_AL) & 7U;
}

static void put_mod_rm(Stretch *out, uint32_t digit, const Operand *place) {
    enum { DIRECT = 6, BYTE_OFFSET = 0x40, WORD_OFFSET = 0x80, REGISTER = 0xC0 };
    static const uint8_t modes[] = {[INDEX_BX | INDEX_SI] = 0,
                                    [INDEX_BX | INDEX_DI] = 1,
                                    [INDEX_BP | INDEX_SI] = 2,
                                    [INDEX_BP | INDEX_DI] = 3,
                                    [INDEX_SI] = 4,
                                    [INDEX_DI] = 5,
                                    [INDEX_BP] = 6,
                                    [INDEX_BX] = 7};
    int16_t offset = (int16_t)place->address.value;
    uint32_t bits = digit << 3 | modes[place->indexes];
    if (place->reg) {
        put_byte(out, REGISTER | digit << 3 | register_number(place));
    } else if (!place->indexes || place->address.base != BASE_NONE || offset != (int8_t)offset) {
        put_byte(out, bits | (place->indexes ? WORD_OFFSET : DIRECT));
        put_operand_word(out, place);
    } else if (offset || place->indexes == INDEX_BP) {
        put_byte(out, bits | BYTE_OFFSET);
        put_byte(out, (uint32_t)offset);
    } else {
        put_byte(out, bits);
    }
}

static void put_override(Stretch *out, const Operand *place) {
    AsmWord usual = place->indexes & INDEX_BP ? WORD_SS : WORD_DS;
    if (place->segment && place->segment != usual) put_byte(out, 0x26 + 8 * (place->segment - WORD_ES));
}

static void put_following(AsmParser *p, Pattern pattern, const Operand *operand) {
    if (pattern == NEAR && operand->address.base == BASE_SECTION)
        fail(p->c, E_BAD_SYMBOL_REFERENCE, operand->extent, "a near jump or call cannot reach the data segment");
    if (pattern == I8 || pattern == S8)
        put_byte(p->out, (uint32_t)operand->address.value);
    else if (pattern == NEAR)
        put_address(p->out, PIECE_DISTANCE, operand->address);
    else
        put_operand_word(p->out, operand);
    if (pattern == FAR) put_address(p->out, PIECE_SEGMENT, operand->address);
}

static void put_form(AsmParser *p, const InstructionForm *form, const Operand *const *operands) {
    enum { WAIT = 0x9B, FAR_RETURN = 8 };
    const Procedure *routine = p->c->nesting.routine;
    const Operand *place = NULL, *reg = NULL;
    if (form->kind == KIND_WAITS) put_byte(p->out, WAIT);
    for (int i = 0; i < MAX_ASM_OPERANDS; i++) {
        Pattern pattern = form->patterns[i];
        if (pattern >= R8 && pattern <= STI) reg = operands[i];
        if (pattern >= RM8 && pattern <= STATE) place = operands[i];
        if (pattern >= RM8 && pattern <= AT16 && form->kind != KIND_ADDRESS) put_override(p->out, operands[i]);
    }
    uint32_t opcode = form->opcode;
    if (form->kind == KIND_RETURN && routine->is_far && !routine->is_interrupt) opcode += FAR_RETURN;
    if (reg && !place) opcode += register_number(reg) << (is_segment_register(reg->reg) ? 3 : 0);
    if (opcode > UINT8_MAX) put_byte(p->out, opcode >> 8);
    put_byte(p->out, opcode);
    if (place) put_mod_rm(p->out, reg ? register_number(reg) : form->digit, place);
    for (int i = 0; i < MAX_ASM_OPERANDS; i++)
        if (form->patterns[i] >= AT8) put_following(p, form->patterns[i], operands[i]);
}

static void explain_operands(Compiler *c, const Operand *const *operands) {
    for (int i = 0; i < 2 && operands[i]; i++) {
        const Operand *place = operands[i], *other = operands[!i];
        if (!place->is_memory || (other && other->is_memory) || place->size >= SIZE_SEGMENT) continue;
        if (place->size)
            hint(c, "the size of '%s' is %u; BYTE PTR, WORD PTR and the like override that",
                 extent_text(c, place->extent), place->size);
        else if (!other || !other->size)
            hint(c, "give the size of '%s' with BYTE PTR, WORD PTR or the like", extent_text(c, place->extent));
    }
}

void encode_instruction(AsmParser *p, const InstructionForm *first, const Operand *const *operands, Extent extent) {
    Compiler *c = p->c;
    const InstructionForm *form = first;
    while (!form_fits(form, operands)) {
        if (strcmp((++form)->name, first->name) == 0) continue;
        report(c, E_BAD_OPERANDS, extent, "'%s' has no form with these operands", first->name);
        explain_operands(c, operands);
        abandon(c);
    }
    if (form->kind == KIND_WAITS && !switch_is_on(c, 'N')) {
        report(c, E_NEEDS_8087, extent, "'%s' is an instruction of the 8087", form->name);
        hint(c, "put {$N+} at the top of the file");
        abandon(c);
    }
    if (form->patterns[0] != LABEL) {
        put_form(p, form, operands);
        return;
    }
    Piece *jump = put_piece(p->out, PIECE_JUMP, 0, operands[0]->address);
    jump->bytes[0] = (uint8_t)form->opcode;
    jump->extent = extent;
}

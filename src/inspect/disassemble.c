// P-code as text, beside the source lines that it came from.
#include "inspect/listing.h"
#include "inspect/machine_listing.h"
#include "inspect/quotes.h"
#include "inspect/text.h"
#include "paging/swap_file.h"

enum { OPERAND_COLUMN = 32, REMARK_COLUMN = 48 };

typedef struct {
    const Image *image;
    const Routine *routine;
    const uint32_t *variables; // from listing_sort_variables
    Quotes quotes;
    X86Text *x86; // NULL if there is no machine code, or no library to decode it
    Buffer *out;
} Disassembler;

// Nothing if it is the line that was shown last.
static void put_source_line(const Disassembler *disassembler, const LineEntry *entry, LineEntry *shown) {
    if (entry->line == shown->line && entry->file == shown->file) return;
    *shown = *entry;
    Buffer *out = disassembler->out;
    buffer_puts(out, "  ");
    listing_put_name(out, disassembler->image->files[entry->file]);
    buffer_printf(out, ":%u:", entry->line);
    Code text = quotes_line(&disassembler->quotes, (SourceLine){disassembler->image->files[entry->file], entry->line});
    if (text.size) buffer_byte(out, ' ');
    text_append_printable(out, (const char *)text.bytes, text.size);
    buffer_byte(out, '\n');
}

// How many variables sort before or at this place.
static uint32_t variables_up_to(const Disassembler *disassembler, int32_t routine, int32_t offset) {
    uint32_t low = 0, high = disassembler->image->variable_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const Variable *variable = &disassembler->image->variables[disassembler->variables[middle]];
        if (variable->routine < routine || (variable->routine == routine && variable->offset <= offset))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void put_variable(const Disassembler *disassembler, uint32_t level, int32_t offset, Buffer *remark) {
    const Image *image = disassembler->image;
    uint32_t current = (uint32_t)(disassembler->routine - image->routines);
    int32_t routine = level ? (int32_t)routine_ancestor(image, current, level) : NO_ROUTINE;
    uint32_t before = variables_up_to(disassembler, routine, offset);
    const Variable *variable = before ? &image->variables[disassembler->variables[before - 1]] : NULL;
    uint32_t within = variable ? (uint32_t)offset - (uint32_t)variable->offset : 0;
    if (variable && variable->routine == routine && within < variable->size) {
        listing_put_name(remark, variable->name);
        if (within) buffer_printf(remark, "+%u", within);
        buffer_byte(remark, ' ');
    }
    buffer_printf(remark, "(%u, %d)", level, offset);
}

// As a Pascal literal. A constant that is not a string is an array of Char, and is shown whole.
static void put_characters(const uint8_t *bytes, uint32_t size, Buffer *remark) {
    if (size && bytes[0] == size - 1) bytes++, size--;
    bool is_quoted = false;
    for (uint32_t i = 0; i < size; i++) {
        bool is_plain = bytes[i] >= ' ' && bytes[i] <= '~';
        if (is_plain != is_quoted) buffer_byte(remark, '\'');
        is_quoted = is_plain;
        if (bytes[i] == '\'') buffer_byte(remark, '\'');
        buffer_printf(remark, is_plain ? "%c" : "#%d", bytes[i]);
    }
    if (is_quoted) buffer_byte(remark, '\'');
    if (!size) buffer_puts(remark, "''");
}

static void put_set(const uint8_t *bytes, uint32_t first, uint32_t size, Buffer *remark) {
    const char *separator = "";
    buffer_byte(remark, '[');
    for (uint32_t low = 0, end; low < 8 * size; low = end + 1) {
        for (end = low; end < 8 * size && (bytes[end / 8] >> end % 8 & 1);) end++;
        if (end == low) continue;
        buffer_printf(remark, "%s%u", separator, 8 * first + low);
        if (end > low + 1) buffer_printf(remark, "..%u", 8 * first + end - 1);
        separator = ", ";
    }
    buffer_byte(remark, ']');
}

// What the operands stand for.
static void put_remark(const Disassembler *disassembler, const Instruction *instruction, Buffer *remark) {
    const int32_t *operands = instruction->operands;
    const Image *image = disassembler->image;
    const uint8_t *constants = disassembler->routine->constants.bytes;
    switch (instruction->op) {
    case OP_CONST_FLOAT: buffer_printf(remark, "%.15g", load_double(constants + operands[0])); break;
    case OP_CONST_EXTENDED: buffer_printf(remark, "%.18Lg", load_extended(constants + operands[0])); break;
    case OP_CONST_SET: put_set(operands[2] ? constants + operands[0] : NULL, operands[1], operands[2], remark); break;
    case OP_CONST_ADDR: put_characters(operands[1] ? constants + operands[0] : NULL, operands[1], remark); break;
    case OP_GLOBAL_ADDR:
    case OP_LOAD_GLOBAL:
    case OP_STORE_GLOBAL: put_variable(disassembler, 0, operands[0], remark); break;
    case OP_LOCAL_ADDR:
    case OP_LOAD_LOCAL:
    case OP_STORE_LOCAL: put_variable(disassembler, disassembler->routine->level, operands[0], remark); break;
    case OP_OUTER_ADDR:
    case OP_LOAD_OUTER:
    case OP_STORE_OUTER: put_variable(disassembler, operands[0], operands[1], remark); break;
    case OP_ROUTINE_ADDR:
    case OP_CALL: // its descriptor is in the table at level 0
        listing_put_routine(remark, image, &image->routines[operands[0]]);
        buffer_printf(remark, " (0, %d)", operands[0]);
        break;
    case OP_BUILTIN:
    case OP_BUILTIN_IO: buffer_puts(remark, builtins[operands[0]].name); break;
    default: break;
    }
}

static void put_case_arms(const Disassembler *disassembler, const Instruction *instruction) {
    uint32_t cursor = instruction->arms;
    for (int32_t i = 0; i < instruction->operands[1]; i++) {
        CaseArm arm;
        pcode_case_arm(disassembler->routine->code, instruction, &cursor, &arm);
        buffer_printf(disassembler->out, "%*s%d", OPERAND_COLUMN, "", arm.low);
        if (arm.high != arm.low) buffer_printf(disassembler->out, "..%d", arm.high);
        buffer_printf(disassembler->out, ": -> %u\n", arm.target);
    }
}

// The operands start at a column of the line that began at `start`.
static void put_operation(const Instruction *instruction, size_t start, size_t column, Buffer *out) {
    const OpcodeInfo *info = &opcodes[instruction->op];
    buffer_puts(out, info->name);
    if (info->form == FORM_TYPED) buffer_printf(out, ".%s", data_types[instruction->type].name);
    if (*info->operands) listing_pad(out, start, column);
    for (int i = 0; info->operands[i]; i++)
        buffer_printf(out, "%s%s%d", i ? ", " : "", info->operands[i] == 'j' ? "-> " : "", instruction->operands[i]);
}

void listing_instruction(const Image *image, const uint32_t *variables, const Routine *routine,
                         const Instruction *instruction, Buffer *text, Buffer *remark) {
    put_operation(instruction, 0, 0, text);
    put_remark(&(Disassembler){.image = image, .routine = routine, .variables = variables}, instruction, remark);
}

static void put_instruction(const Disassembler *disassembler, const Instruction *instruction) {
    Buffer *out = disassembler->out;
    size_t start = out->size;
    buffer_printf(out, "%8u  ", instruction->pc);
    put_operation(instruction, start, OPERAND_COLUMN, out);

    Buffer remark = {0};
    put_remark(disassembler, instruction, &remark);
    if (remark.size) {
        listing_pad(out, start, REMARK_COLUMN);
        buffer_printf(out, "; %s", buffer_text(&remark));
    }
    buffer_free(&remark);
    buffer_byte(out, '\n');
    if (instruction->op == OP_CASE) put_case_arms(disassembler, instruction);
}

static void put_heading(const Disassembler *disassembler) {
    const Image *image = disassembler->image;
    const Routine *routine = disassembler->routine;
    int32_t number = (int32_t)(routine - image->routines);
    Buffer *out = disassembler->out;
    listing_put_routine(out, image, routine);
    buffer_printf(out, ": routine %d at ", number);
    listing_put_address(out, routine->address);
    buffer_printf(out, ", level %u, frame %u,", routine->level, routine->frame_size);
    listing_put_flags(out, routine);
    buffer_byte(out, '\n');

    uint32_t pages = (routine->code.size + PAGE_BYTES - 1) / PAGE_BYTES;
    buffer_printf(out, "  descriptor (0, %d): %u page%s of code\n", number, pages, text_plural(pages));

    uint32_t first = variables_up_to(disassembler, number - 1, INT32_MAX);
    for (uint32_t i = variables_up_to(disassembler, number, INT32_MAX); i > first; i--) {
        const Variable *variable = &image->variables[disassembler->variables[i - 1]];
        buffer_printf(out, "  BP%+-6d ", variable->offset);
        listing_put_name(out, variable->name);
        buffer_puts(out, ": ");
        listing_put_name(out, variable->type);
        buffer_byte(out, '\n');
    }
}

static void put_machine_code(const Disassembler *disassembler, const Instruction *instruction, LineEntry *shown) {
    MachineListing listing = machine_listing_start(disassembler->image, disassembler->routine, instruction);
    while (machine_listing_continues(&listing)) {
        if (listing.line.line) put_source_line(disassembler, &listing.line, shown);
        machine_listing_put(&listing, disassembler->x86, disassembler->out);
    }
}

static void put_routine(const Disassembler *disassembler) {
    const Routine *routine = disassembler->routine;
    put_heading(disassembler);
    LineEntry next = {0}, shown = {0};
    bool has_next = image_next_line(disassembler->image, routine, &next);
    Instruction instruction;
    for (uint32_t pc = 0; pcode_decode(routine->code, pc, &instruction); pc = instruction.next) {
        for (; has_next && next.pc <= pc; has_next = image_next_line(disassembler->image, routine, &next))
            put_source_line(disassembler, &next, &shown);
        put_instruction(disassembler, &instruction);
        if (runs_machine_code(instruction.op)) put_machine_code(disassembler, &instruction, &shown);
    }
}

void listing_disassemble(const Image *image, const ListingOptions *options, Buffer *out) {
    uint32_t *variables = listing_sort_variables(image);
    Disassembler disassembler = {
        .image = image, .variables = variables, .quotes = quotes_new(image, options->sources), .out = out};

    bool has_machine_code = false;
    for (uint32_t i = 0; i < image->unit_count; i++) has_machine_code |= image->units[i].machine_size != 0;
    if (has_machine_code) disassembler.x86 = x86_text_new();
    if (has_machine_code && !disassembler.x86)
        buffer_puts(out, "Machine code is shown as bytes, since the Zydis library is not installed.\n\n");

    size_t start = out->size;
    for (uint32_t i = 0; i < image->routine_count; i++) {
        disassembler.routine = &image->routines[i];
        if ((disassembler.routine->flags & ROUTINE_STANDARD) && !options->with_standard_units) continue;
        if (out->size > start) buffer_byte(out, '\n');
        put_routine(&disassembler);
    }

    quotes_free(&disassembler.quotes);
    free(variables);
    x86_text_free(disassembler.x86);
}

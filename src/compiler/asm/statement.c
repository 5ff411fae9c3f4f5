// The `asm` statement: labels, data and instructions.
#include "compiler/asm/asm.h"
#include "compiler/asm/operand.h"
#include "compiler/parse/parser.h"

static bool at_separator(const Compiler *c) {
    return at(c, TOKEN_SEMICOLON) || at(c, TOKEN_END);
}

static void put_data(AsmParser *p, const Operand *item, uint32_t size) {
    if (item->reg || (size == 1 && item->address.base != BASE_NONE))
        fail(p->c, E_BAD_OPERANDS, item->extent, item->reg ? "a register is not data" : "an address needs DW or DD");
    if (size == 1 && item->text.size) {
        for (uint32_t i = 0; i < item->text.size; i++) put_byte(p->out, item->text.bytes[i]);
    } else if (size == 1) {
        require_operand_within(p, &(Operand){item->address, .extent = item->extent}, INT8_MIN, UINT8_MAX);
        put_byte(p->out, (uint32_t)item->address.value);
    } else if (item->text.size > size) {
        fail(p->c, E_STRING_EXCEEDS_LINE, item->extent, "this string does not fit in %u bytes: use DB", size);
    } else if (size == 2) {
        require_operand_within(p, item, INT16_MIN, UINT16_MAX);
        put_operand_word(p->out, item);
    } else {
        put_operand_word(p->out, item);
        bool is_one_part = item->address.base != BASE_NONE && !item->is_memory;
        put_address(p->out, PIECE_SEGMENT, is_one_part ? (Address){0} : item->address);
    }
}

// data = ('DB' | 'DW' | 'DD') operand {',' operand}
static void parse_data(AsmParser *p, uint32_t size) {
    do {
        asm_advance(p);
        Operand item = parse_asm_operand(p);
        put_data(p, &item, size);
    } while (at(p->c, TOKEN_COMMA));
}

static const InstructionForm *parse_mnemonic(AsmParser *p) {
    Compiler *c = p->c;
    const InstructionForm *form = at(c, TOKEN_IDENTIFIER) ? find_instruction(c->lexer.token.name) : NULL;
    if (!form) {
        report_expected(c, E_SYNTAX, "an instruction");
        hint(c, c->lexer.previous_kind == TOKEN_SEMICOLON && *extent_text(c, c->lexer.previous) == ';'
                    ? "a semicolon starts no comment here: write { ... }"
                    : "the assembler knows the 8086, 80286 and 8087; write other instructions with DB");
        abandon(c);
    }
    asm_advance(p);
    return form;
}

// operands = [operand {',' operand}]
static void parse_operands(AsmParser *p, Operand values[MAX_ASM_OPERANDS], const Operand *operands[MAX_ASM_OPERANDS]) {
    if (at_separator(p->c)) return;
    int count = 0;
    do {
        values[count] = parse_asm_operand(p);
        operands[count] = &values[count];
        require_operand_within(p, operands[count], INT16_MIN, UINT16_MAX);
    } while (++count < MAX_ASM_OPERANDS && asm_accept(p, TOKEN_COMMA));
}

// instruction = {prefix} [mnemonic operands]
static void parse_instruction(AsmParser *p) {
    Compiler *c = p->c;
    while (!at_separator(c)) {
        Extent start = token_extent(c);
        const InstructionForm *form = parse_mnemonic(p);
        Operand values[MAX_ASM_OPERANDS];
        const Operand *operands[MAX_ASM_OPERANDS] = {0};
        if (!is_prefix(form)) {
            parse_operands(p, values, operands);
            if (!at_separator(c)) return; // what follows is the error, rather than the operands
        }
        encode_instruction(p, form, operands, extent_since(c, start));
    }
}

// asm-line = [label ':'] (data | instruction)
static void parse_line(Compiler *c, void *data) {
    AsmParser *p = data;
    p->out->origin = token_origin(c);
    if (at(c, TOKEN_IDENTIFIER) && asm_colon_follows(p)) {
        put_mark(p->out, label_to_define(p));
        asm_advance(p);
        asm_advance(p);
    }
    uint32_t size = at_word(c, "db") ? 1 : at_word(c, "dw") ? 2 : at_word(c, "dd") ? 4 : 0;
    if (size)
        parse_data(p, size);
    else
        parse_instruction(p);
    if (!at_separator(c)) fail_asm_syntax(p, "the end of the instruction");
}

// TP7 misses a local label where it misses Pascal's, so it joins those.
static void blame_at_end_of_block(Compiler *c, const Symbol *label) {
    Scope *scope = scope_of_body(c);
    if (scope_find(scope, label->name)) return;
    Symbol *missing = symbol_new(c, label->name, label->spelling, label->extent);
    missing->kind = SYMBOL_LABEL;
    missing->is_used = true;
    scope_add(c, scope, missing);
}

// asm-statement = 'asm' asm-line {(';' | line-end | comment) asm-line} 'end'
void parse_asm(Compiler *c, Stretch *stretch) {
    AsmParser parser = {.c = c, .out = stretch};
    do {
        asm_advance(&parser);
        if (attempt(c, parse_line, &parser)) continue;
        while (!at_separator(c)) asm_advance(&parser);
    } while (!at(c, TOKEN_END));
    stretch->origin = token_origin(c);
    for (const Symbol *label = parser.labels.first; label; label = label->next)
        if (!label->is_defined) blame_at_end_of_block(c, label);
}

Statement *parse_asm_statement(Compiler *c) {
    Stretch *stretch = stretch_new(c, &c->tree_arena);
    parse_asm(c, stretch);
    return machine_statement(c, stretch);
}

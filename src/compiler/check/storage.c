// Room for variables: in a section of the data segment, or among a routine's locals.
#include "base/bounds.h"
#include "compiler/check/check.h"

enum { MAX_VARIABLE_BYTES = 65534 }; // of one routine or module

uint32_t section_new(Compiler *c, bool is_constant) {
    Section section = {.unit = c->module->number, .is_constant = is_constant, .is_aligned = switch_is_on(c, 'A')};
    ARRAY_PUSH(c->program.sections, section);
    return c->program.sections.count - 1;
}

// Under $A+ everything larger than a byte starts at an even offset.
static uint32_t aligned(const Compiler *c, uint32_t offset, uint32_t size) {
    return switch_is_on(c, 'A') && size > 1 ? round_up_to_even(offset) : offset;
}

static void require_room(Compiler *c, const Symbol *symbol, uint32_t total, const char *what) {
    if (total <= MAX_VARIABLE_BYTES) return;
    report(c, E_TOO_MANY_VARIABLES, symbol->extent,
           "too many variables: with '%s', %s take %u bytes, and at most %d fit", symbol->spelling, what, total,
           MAX_VARIABLE_BYTES);
    hint(c, "move large variables to the heap, with New");
    abandon(c);
}

static void allocate_local(Compiler *c, Procedure *routine, Symbol *symbol) {
    uint32_t size = aligned(c, routine->locals_size + symbol->type->size, symbol->type->size);
    require_room(c, symbol, size, "the routine's variables");
    routine->locals_size = size;
    symbol->storage = STORAGE_FRAME;
    symbol->offset = -(int32_t)size;
}

void grow_section(Section *section, uint32_t added) {
    section->size += added;
    if (!section->is_constant || !added) return;
    memset(buffer_reserve(&section->bytes, added), 0, added);
    section->bytes.size += added;
}

static void allocate_global(Compiler *c, Symbol *symbol, uint32_t number) {
    Section *section = &c->program.sections.items[number];
    uint32_t offset = aligned(c, section->size, symbol->type->size),
             added = offset + symbol->type->size - section->size;
    uint32_t *total = section->is_constant ? &c->module->constant_bytes : &c->module->variable_bytes;
    require_room(c, symbol, *total + added, section->is_constant ? "the module's constants" : "the module's variables");
    *total += added;
    grow_section(section, added);
    symbol->storage = STORAGE_GLOBAL;
    symbol->level = 0;
    symbol->section = number;
    symbol->offset = (int32_t)offset;
}

void allocate_variable(Compiler *c, Symbol *symbol, uint32_t section) {
    if (section == IN_FRAME)
        allocate_local(c, c->nesting.routine, symbol);
    else
        allocate_global(c, symbol, section);
}

// The characters of a PChar, at the end of a section of constants.
Symbol *store_characters(Compiler *c, Code characters, uint32_t section) {
    Symbol *symbol = symbol_new(c, NULL, "this string", c->lexer.token.extent);
    symbol->type = type_new(c, TYPE_RECORD, characters.size);
    allocate_variable(c, symbol, section);
    memcpy(c->program.sections.items[section].bytes.bytes + symbol->offset, characters.bytes, characters.size);
    return symbol;
}

void list_variable(Compiler *c, const Symbol *symbol) {
    bool is_reference = symbol->storage == STORAGE_REFERENCE;
    const char *type = type_text(c, symbol->type);
    Variable variable = {.name = symbol->spelling,
                         .type = is_reference ? format_text(c, "var %s", type) : type,
                         .routine =
                             symbol->storage == STORAGE_GLOBAL ? NO_ROUTINE : (int32_t)c->nesting.routine->number,
                         .unit = c->module->number,
                         .offset = symbol->offset,
                         .size = is_reference ? (uint32_t)sizeof(Far) : symbol->type->size};
    ARRAY_PUSH(c->program.variables, (LinkVariable){variable, symbol->section});
}

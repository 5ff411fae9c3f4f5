// Gives an image its types and symbols, from the compiler's own, once the linker has placed everything.
#include "compiler/describe.h"

void describe_with(Compiler *c, const Visible *outer, Origin first) {
    if (!c->wants_symbols) return;
    uint32_t last_line = source_place(c, c->lexer.previous.start).line;
    for (const Visible *visible = c->nesting.visible; visible != outer; visible = visible->outer) {
        WithScope scope = {visible->record, .type = visible->record->type, .routine = c->nesting.routine,
                           .first = first,  .last_line = last_line,        .earlier = c->withs};
        c->withs = arena_copy(&c->arena, &scope, sizeof scope);
    }
}

void describe_generated(Compiler *c) {
    if (c->result->error_count) c->withs = NULL;
    for (WithScope *scope = c->withs; scope && scope->record; scope = scope->earlier) {
        const Node *node = scope->record;
        scope->record = NULL;
        if (node->kind == NODE_INDIRECT && node->operands[0]->kind == NODE_ADDRESS) {
            scope->offset = node->offset;
            node = node->operands[0]->operands[0];
        }
        scope->offset += node->offset;
        scope->is_indirect = node->kind == NODE_INDIRECT;
        if (scope->is_indirect) node = node->operands[0];
        if (node->kind == NODE_VARIABLE) scope->place = *node->symbol;
        if (node->kind == NODE_INTEGER)
            scope->place = (Symbol){.kind = SYMBOL_VARIABLE, .storage = STORAGE_FIXED, .offset = node->low};
    }
}

typedef struct {
    Compiler *c;
    ARRAY(Type *) types; // by number
    ARRAY(ImageSymbol) symbols;
    uint32_t *unit_places; // by module
    int32_t routine;       // whose scope is being described
    uint32_t unit;
} Describer;

static int32_t type_number(Describer *d, Type *type) {
    if (!type) return NO_TYPE;
    if (!type->number) {
        if (type->kind == TYPE_OBJECT) type_number(d, type->base);
        ARRAY_PUSH(d->types, type);
        type->number = d->types.count;
    }
    return (int32_t)type->number - 1;
}

static ImageSymbol *add_symbol(Describer *d, NameKind kind, const char *name, Type *type, Extent extent) {
    ImageSymbol symbol = {
        name, kind, .type = type_number(d, type), .routine = d->routine, .unit = d->unit, .variant = NO_SYMBOL};
    if (extent.start) {
        symbol.file = source_number_at(d->c, extent.start);
        symbol.line = symbol.last_line = source_place(d->c, extent.start).line;
    }
    ARRAY_PUSH(d->symbols, symbol);
    return &d->symbols.items[d->symbols.count - 1];
}

static ImageSymbol *add_named(Describer *d, NameKind kind, const Symbol *symbol, Type *type) {
    ImageSymbol *added = add_symbol(d, kind, symbol->spelling, type, symbol->extent);
    if (symbol->is_private) added->flags = NAME_IS_PRIVATE;
    return added;
}

static Code lasting_bytes(Describer *d, const void *bytes, uint32_t size) {
    return code_copy(&d->c->program.arena, bytes, size);
}

// `offset` bytes into the variable, or into what it points to.
static void place_in(const Describer *d, ImageSymbol *added, const Symbol *root, bool is_indirect, int32_t offset) {
    added->offset = root->offset + offset;
    if (root->storage == STORAGE_GLOBAL) {
        const Section *section = &d->c->program.sections.items[root->section];
        added->place = section->is_live && !is_indirect ? PLACE_DATA : PLACE_NONE;
        added->offset += (int32_t)section->offset;
    } else if (root->storage == STORAGE_FIXED) {
        added->place = PLACE_FIXED;
    } else {
        added->place = is_indirect ? PLACE_REFERENCE : PLACE_FRAME;
        added->level = root->level;
        if (!is_indirect) return;
        added->offset = root->offset;
        added->displacement = (uint32_t)offset;
    }
}

static void add_variable(Describer *d, Symbol *symbol, uint32_t flags) {
    bool is_alias = symbol->storage == STORAGE_ALIAS;
    const Symbol *root = storage_of(symbol);
    ImageSymbol *added = add_named(d, NAME_VARIABLE, symbol, symbol->type);
    place_in(d, added, root, root->storage == STORAGE_REFERENCE, is_alias ? symbol->offset : 0);
    added->flags |= flags | (symbol->is_parameter ? NAME_IS_PARAMETER : 0) |
                    (root->is_read_only ? NAME_IS_READ_ONLY : 0) | (symbol->is_initialized ? NAME_IS_INITIALIZED : 0) |
                    (is_alias || symbol->storage == STORAGE_FIXED ? NAME_IS_ABSOLUTE : 0);
    if (symbol->is_cleared) added->flags |= NAME_IS_CLEARED;
    if (added->place == PLACE_NONE && symbol->module->is_standard) d->symbols.count--;
    if (!symbol->is_parameter) return;
    if (symbol->alias) add_variable(d, symbol->alias, NAME_IS_HIDDEN);
    if (symbol->type->is_open && symbol->type->bound) add_variable(d, symbol->type->bound, NAME_IS_HIDDEN);
}

static void add_constant_symbol(Describer *d, const Symbol *symbol) {
    const Node *value = symbol->constant;
    const PredefinedTypes *types = &d->c->types;
    Type *type = value->kind == NODE_REAL ? types->extended : value->kind == NODE_STRING ? types->string : value->type;
    uint8_t bytes[MAX_STRING_LENGTH + 1];
    uint32_t size = type->size;
    if (value->kind == NODE_REAL) {
        store_extended(bytes, value->real);
    } else if (value->kind == NODE_STRING) {
        bytes[0] = (uint8_t)value->bytes.size;
        memcpy(bytes + 1, value->bytes.bytes, bytes[0]);
        size = bytes[0] + 1U;
    } else if (value->kind == NODE_SET) {
        set_store(bytes, *value->set, (unsigned)set_first_byte(type), size);
    } else {
        store_s32(bytes, value->low);
    }
    if (type->kind == TYPE_ENUMERATION && type->first_value == symbol) type->first_symbol = d->symbols.count;
    add_named(d, NAME_CONSTANT, symbol, type)->value = lasting_bytes(d, bytes, size);
}

static void add_routine(Describer *d, const Symbol *symbol) {
    const LinkRoutine *linked = &d->c->program.routines.items[symbol->routine->number];
    if (!linked->is_live) return;
    ImageSymbol *added = add_named(d, NAME_ROUTINE, symbol, symbol->routine->signature.result);
    added->name = linked->routine.name;
    added->offset = (int32_t)linked->final_number;
}

static void add_scope(Describer *d, const Scope *scope) {
    for (Symbol *symbol = scope->first; symbol; symbol = symbol->next) {
        switch (symbol->kind) {
        case SYMBOL_VARIABLE: add_variable(d, symbol, 0); break;
        case SYMBOL_CONSTANT: add_constant_symbol(d, symbol); break;
        case SYMBOL_TYPE: add_named(d, NAME_TYPE, symbol, symbol->type); break;
        case SYMBOL_ROUTINE: add_routine(d, symbol); break;
        case SYMBOL_UNIT:
            add_named(d, NAME_UNIT, symbol, NULL)->offset = (int32_t)d->unit_places[symbol->unit->number];
            break;
        default: break;
        }
    }
}

static bool enter_routine(Describer *d, const Procedure *routine) {
    const LinkRoutine *linked = &d->c->program.routines.items[routine->number];
    d->routine = (int32_t)linked->final_number;
    d->unit = d->unit_places[linked->routine.unit];
    return linked->is_live;
}

static void add_routine_scope(Describer *d, const Procedure *routine) {
    if (!enter_routine(d, routine)) return;
    if (routine->result) add_variable(d, routine->result, NAME_IS_RESULT);
    // An assembler function returns a scalar in registers, so its result has a type but no place.
    if (!routine->result && routine->signature.result && routine->role != ROLE_CONSTRUCTOR)
        add_named(d, NAME_VARIABLE, routine->symbol, routine->signature.result)->flags |= NAME_IS_RESULT;
    add_scope(d, &routine->scope);
    if (routine->vmt_word) add_variable(d, routine->vmt_word, NAME_IS_HIDDEN);
    d->routine = NO_ROUTINE;
    if (routine->owner) add_routine(d, routine->symbol);
}

// The list has the outer of two nested statements first, and so will the symbols.
static void add_withs(Describer *d) {
    for (const WithScope *scope = d->c->withs; scope; scope = scope->earlier) {
        if (scope->place.kind != SYMBOL_VARIABLE || !enter_routine(d, scope->routine)) continue;
        ImageSymbol *added = add_symbol(d, NAME_WITH, "", scope->type, NOWHERE);
        place_in(d, added, &scope->place, scope->is_indirect, scope->offset);
        added->file = scope->first.file;
        added->line = scope->first.line;
        added->last_line = scope->last_line;
    }
}

static int32_t variant_number(Describer *d, Variant *variant, uint32_t first_member) {
    if (!variant) return NO_SYMBOL;
    if (variant->number <= first_member) { // a copy of a type shares its variants
        int32_t outer = variant_number(d, variant->outer, first_member), tag = NO_SYMBOL;
        for (uint32_t i = first_member; variant->tag && i < d->symbols.count; i++)
            if (d->symbols.items[i].name == variant->tag->spelling) tag = (int32_t)i;
        ImageSymbol *added = add_symbol(d, NAME_VARIANT, "", NULL, NOWHERE);
        added->offset = tag;
        added->variant = outer;
        added->value = lasting_bytes(d, variant->labels, variant->label_count * (uint32_t)sizeof *variant->labels);
        variant->number = d->symbols.count;
    }
    return (int32_t)variant->number - 1;
}

static void add_fields(Describer *d, const Type *type, ImageType *described) {
    described->first_member = d->symbols.count;
    for (const Symbol *field = type->members->first; field; field = field->next) {
        if (field->kind != SYMBOL_FIELD) continue;
        d->unit = d->unit_places[field->module->number];
        int32_t variant = variant_number(d, field->variant, described->first_member);
        ImageSymbol *added = add_named(d, NAME_FIELD, field, field->type);
        added->offset = field->offset;
        added->variant = variant;
    }
    described->member_count = d->symbols.count - described->first_member;
}

static ImageType describe_type(Describer *d, Type *type) {
    ImageType described = {
        type_text(d->c, type),      type->kind,       type->data,     type->size, type->low, type->high, type->is_open,
        type_number(d, type->base), .index = NO_TYPE, .link = NO_LINK};
    if (type->kind == TYPE_ARRAY && !type->is_open) described.index = type_number(d, type->index);
    if (has_members(type) && type->members) add_fields(d, type, &described);
    if (type->kind == TYPE_ENUMERATION && type->first_symbol) {
        described.first_member = type->first_symbol;
        described.member_count = (uint32_t)type->high + 1;
    }
    if (has_vmt(type)) {
        const Section *table = &d->c->program.sections.items[type->object->vmt->section];
        described.link = type->object->link;
        described.vmt = table->is_live ? table->offset : 0;
    }
    return described;
}

// Describing a type may add others.
static void describe_types(Describer *d, Image *image) {
    ARRAY(ImageType) described = {0};
    d->routine = NO_ROUTINE;
    while (described.count < d->types.count) {
        ImageType type = describe_type(d, d->types.items[described.count]);
        ARRAY_PUSH(described, type);
    }
    image->type_count = described.count;
    image->types = arena_copy(&d->c->program.arena, described.items, described.count * sizeof(ImageType));
    ARRAY_FREE(described);
}

void describe_program(Compiler *c, Image *image) {
    if (!c->wants_symbols) return;
    c->program.arena = image->arena; // where the compiler puts text
    Describer describer = {c, .unit_places = ARENA_ARRAY(&c->arena, uint32_t, c->modules.count), .routine = NO_ROUTINE};
    Describer *d = &describer;
    for (uint32_t place = 0; place < image->unit_count; place++)
        d->unit_places[c->program.unit_order.items[image->unit_count - 1 - place]] = place;
    const PredefinedTypes *types = &c->types;
    Type *basic[BASIC_TYPE_COUNT] = {types->untyped,   types->byte,     types->word,    types->longint, types->boolean,
                                     types->character, types->extended, types->pointer, types->string};
    for (int i = 0; i < BASIC_TYPE_COUNT; i++) type_number(d, basic[i]);

    ARRAY_EACH (module, c->modules) {
        d->unit = d->unit_places[(*module)->number];
        add_scope(d, &(*module)->scope);
        for (const Monitor *monitor = (*module)->monitors; monitor; monitor = monitor->earlier) {
            add_variable(d, monitor->lock, 0);
            add_scope(d, &monitor->names.scope);
        }
    }
    ARRAY_EACH (routine, c->procedures) add_routine_scope(d, *routine);
    add_withs(d);
    describe_types(d, image);

    image->symbol_count = d->symbols.count;
    image->symbols = arena_copy(&c->program.arena, d->symbols.items, d->symbols.count * sizeof(ImageSymbol));
    image->arena = c->program.arena;
    c->program.arena = (Arena){0};
    ARRAY_FREE(d->types);
    ARRAY_FREE(d->symbols);
}

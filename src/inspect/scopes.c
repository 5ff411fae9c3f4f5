// From names to places, and from places back to names.
#include <strings.h>

#include "inspect/inspector.h"

enum { DEEPEST_PART = 256 }; // only a damaged image has a type that contains itself

Inspector *inspector_new(const Image *image, const Machine *machine) {
    Inspector *inspector = alloc_zeroed(sizeof *inspector);
    size_t scopes = (size_t)image->routine_count + image->unit_count;
    *inspector = (Inspector){machine, image, alloc_resize(NULL, scopes * sizeof(int32_t)),
                             alloc_zeroed((image->symbol_count + 1) * sizeof(int32_t)), NULL};
    for (size_t i = 0; i < scopes; i++) inspector->scope_starts[i] = NO_SYMBOL;
    for (uint32_t i = image->symbol_count; i--;) {
        const ImageSymbol *symbol = &image->symbols[i];
        if (symbol_is_member(symbol)) continue;
        uint32_t scope =
            symbol->routine == NO_ROUTINE ? image->routine_count + symbol->unit : (uint32_t)symbol->routine;
        inspector->next_in_scope[i] = inspector->scope_starts[scope];
        inspector->scope_starts[scope] = (int32_t)i;
    }
    return inspector;
}

void inspector_free(Inspector *inspector) {
    if (!inspector) return;
    free(inspector->scope_starts);
    free(inspector->next_in_scope);
    free(inspector->code_page);
    free(inspector);
}

static const ImageSymbol *symbol_numbered(const Inspector *inspector, int32_t number) {
    return number == NO_SYMBOL ? NULL : &inspector->image->symbols[number];
}

const ImageSymbol *inspect_routine_scope(const Inspector *inspector, uint32_t routine) {
    return symbol_numbered(inspector, inspector->scope_starts[routine]);
}

const ImageSymbol *inspect_unit_scope(const Inspector *inspector, uint32_t unit) {
    return symbol_numbered(inspector, inspector->scope_starts[inspector->image->routine_count + unit]);
}

const ImageSymbol *inspect_next_in_scope(const Inspector *inspector, const ImageSymbol *symbol) {
    return symbol_numbered(inspector, inspector->next_in_scope[symbol - inspector->image->symbols]);
}

// At a routine's entry, a value that came by address has not been copied yet. The hidden pointer follows its symbol.
static bool awaits_copy(const Inspector *inspector, Activation activation, const ImageSymbol *symbol) {
    const ImageSymbol *next = inspect_next_in_scope(inspector, symbol);
    return activation_position(activation).pc <= 1 && next && next->kind == NAME_VARIABLE &&
           (next->flags & NAME_IS_HIDDEN) && next->place == PLACE_REFERENCE;
}

Datum inspect_symbol(const Inspector *inspector, Activation activation, const ImageSymbol *symbol) {
    const ImageType *type = inspect_type(inspector, symbol->type);
    if (symbol->kind == NAME_CONSTANT) return (Datum){type, .bytes = symbol->value, .high = type->high};
    if (!type || symbol->place == PLACE_NONE) return (Datum){0};
    if (symbol->place == PLACE_FIXED) return datum_at(type, (Far)symbol->offset);
    if (symbol->place == PLACE_DATA)
        return datum_at(type, far_make(inspector->image->data_segment, (uint32_t)symbol->offset));
    if (!activation_enclosing(inspector, &activation, symbol->level)) return (Datum){0};
    if (awaits_copy(inspector, activation, symbol)) symbol = inspect_next_in_scope(inspector, symbol);
    Far slot = far_add(activation_base(inspector, activation), (uint32_t)symbol->offset);
    if (symbol->place == PLACE_FRAME) return datum_at(type, slot);
    type = inspect_type(inspector, symbol->type);
    Datum datum = datum_at(type, far_add((Far)load_s32(machine_at(inspector->machine, slot)), symbol->displacement));
    if (type->is_open) datum.high = load_u16(machine_at(inspector->machine, far_add(slot, -2U)));
    return datum;
}

// Most names differ in their first letter, and a breakpoint's condition looks for some at every test.
static bool is_named(const ImageSymbol *symbol, const char *name) {
    return ((*symbol->name ^ *name) & ~('a' - 'A')) == 0 && strcasecmp(symbol->name, name) == 0;
}

// A function's result comes first in its scope, and a parameter or local may hide it.
static const ImageSymbol *find_from(const Inspector *inspector, const ImageSymbol *symbol, const char *name) {
    const ImageSymbol *found = NULL;
    for (; symbol; symbol = inspect_next_in_scope(inspector, symbol)) {
        if ((symbol->flags & NAME_IS_HIDDEN) || !is_named(symbol, name)) continue;
        found = symbol;
        if (!(symbol->flags & NAME_IS_RESULT)) break;
    }
    return found;
}

const ImageSymbol *inspect_lookup_in_unit(const Inspector *inspector, uint32_t unit, const char *name) {
    return find_from(inspector, inspect_unit_scope(inspector, unit), name);
}

// The innermost record comes last.
static const ImageSymbol *find_in_withs(const Inspector *inspector, Activation activation, const char *name,
                                        Datum *datum) {
    const ImageSymbol *found = NULL;
    Position at = activation_position(activation);
    SourceLine here = {0};
    for (const ImageSymbol *with = inspect_routine_scope(inspector, at.routine); with;
         with = inspect_next_in_scope(inspector, with)) {
        if (with->kind != NAME_WITH) continue;
        if (!here.file) here = activation_line(inspector->image, activation);
        if (inspector->image->files[with->file] != here.file) continue;
        // On its first line, the record's address may not have been worked out yet.
        uint32_t first =
            with->line + (with->place == PLACE_REFERENCE && with->offset < 0 && with->line < with->last_line);
        if (here.line < first || here.line > with->last_line) continue;
        Datum record = inspect_symbol(inspector, activation, with);
        const ImageSymbol *field = record.type ? datum_find_field(inspector, record, name, datum) : NULL;
        if (field) found = field;
    }
    return found;
}

static const ImageSymbol *find_in_routines(const Inspector *inspector, Activation activation, const char *name,
                                           Datum *datum) {
    for (int32_t routine = (int32_t)activation_position(activation).routine; routine != NO_ROUTINE;
         routine = inspector->image->routines[routine].parent) {
        const ImageSymbol *scope = inspect_routine_scope(inspector, (uint32_t)routine);
        const ImageSymbol *found = find_from(inspector, scope, name), *self = find_from(inspector, scope, "Self");
        Datum object = !found && self && !self->line ? inspect_symbol(inspector, activation, self) : (Datum){0};
        if (object.type) found = datum_find_field(inspector, object, name, datum);
        if (found) return found;
    }
    return NULL;
}

// A later unit in a `uses` clause hides an earlier one.
static const ImageSymbol *find_in_units(const Inspector *inspector, uint32_t unit, const char *name) {
    const ImageSymbol *found = inspect_lookup_in_unit(inspector, unit, name);
    if (found) return found;
    for (const ImageSymbol *used = inspect_unit_scope(inspector, unit); used;
         used = inspect_next_in_scope(inspector, used)) {
        if (used->kind != NAME_UNIT) continue;
        const ImageSymbol *symbol = inspect_lookup_in_unit(inspector, (uint32_t)used->offset, name);
        if (symbol && !(symbol->flags & NAME_IS_PRIVATE)) found = symbol;
    }
    for (uint32_t other = 0; !found && other < inspector->image->unit_count; other++)
        found = inspect_lookup_in_unit(inspector, other, name);
    return found;
}

const ImageSymbol *inspect_lookup(const Inspector *inspector, Activation activation, const char *name, Datum *datum) {
    *datum = (Datum){0};
    const ImageSymbol *found = NULL;
    if (activation.frames) found = find_in_withs(inspector, activation, name, datum);
    if (activation.frames && !found) found = find_in_routines(inspector, activation, name, datum);
    if (!found)
        found = find_in_units(inspector, activation.frames ? activation_routine(inspector, activation)->unit : 0, name);
    if (found && found->kind != NAME_FIELD) *datum = inspect_symbol(inspector, activation, found);
    return found;
}

bool datum_holds(const Inspector *inspector, Datum datum, uint32_t linear) {
    return datum.type && linear - machine_linear(inspector->machine, datum.address) < datum_size(inspector, datum);
}

static Datum part_holding(Inspector *inspector, Datum whole, uint32_t linear, Buffer *out) {
    uint32_t offset = linear - machine_linear(inspector->machine, whole.address);
    if (whole.type->kind == TYPE_ARRAY) {
        uint32_t stride = inspect_type(inspector, whole.type->base)->size;
        return stride ? datum_child(inspector, whole, offset / stride, out) : (Datum){0};
    }
    if (whole.type->kind != TYPE_RECORD && whole.type->kind != TYPE_OBJECT) return (Datum){0};
    for (uint32_t i = 0, count = datum_child_count(inspector, whole); i < count; i++)
        if (datum_holds(inspector, datum_child(inspector, whole, i, NULL), linear))
            return datum_child(inspector, whole, i, out);
    return (Datum){0};
}

Datum inspect_narrow(Inspector *inspector, Datum datum, uint32_t linear, uint32_t size, Buffer *out) {
    for (int depth = 0; depth < DEEPEST_PART && datum_size(inspector, datum) > size; depth++) {
        size_t named = out->size;
        Datum part = part_holding(inspector, datum, linear, out);
        if (!datum_holds(inspector, part, linear + (size ? size - 1 : 0))) {
            out->size = named;
            break;
        }
        datum = part;
    }
    return datum;
}

static const ImageSymbol *variable_holding(const Inspector *inspector, Activation activation, const ImageSymbol *symbol,
                                           uint32_t linear) {
    for (; symbol; symbol = inspect_next_in_scope(inspector, symbol)) {
        bool owns_bytes =
            symbol->place == PLACE_FIXED || (symbol->place != PLACE_REFERENCE && !(symbol->flags & NAME_IS_ABSOLUTE));
        if (symbol_is_shown(symbol) && owns_bytes &&
            datum_holds(inspector, inspect_symbol(inspector, activation, symbol), linear))
            break;
    }
    return symbol;
}

Datum inspect_name_address(Inspector *inspector, Activation top, uint32_t linear, uint32_t size, Buffer *out) {
    const Image *image = inspector->image;
    const ImageSymbol *found = NULL;
    for (uint32_t index = top.frames ? top.index + 1 : 0; !found && index--;) {
        top.index = index;
        found =
            variable_holding(inspector, top, inspect_routine_scope(inspector, top.frames[index].at.routine), linear);
    }
    for (uint32_t scope = 0; !found && scope < image->unit_count + image->routine_count; scope++)
        found = variable_holding(inspector, (Activation){0}, symbol_numbered(inspector, inspector->scope_starts[scope]),
                                 linear);
    if (!found) return (Datum){0};
    buffer_puts(out, found->name);
    return inspect_narrow(inspector, inspect_symbol(inspector, top, found), linear, size, out);
}

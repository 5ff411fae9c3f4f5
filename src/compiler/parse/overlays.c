// {$O Name}, and warnings for the textbook's rules about overlays, which are stricter than TP7.
#include "compiler/parse/parser.h"

static const char *name_of(const Compiler *c, const Module *module) {
    return c->program.unit_names.items[module->number];
}

static void refuse(Compiler *c, const Module *unit, Extent extent) {
    report_at(c, E_CANNOT_OVERLAY, extent, "%s cannot be overlaid", name_of(c, unit));
    if (unit->number == MAIN_UNIT)
        hint(c, "the program itself is always resident");
    else if (unit->is_standard)
        hint(c, "of the standard units, only Dos can be");
    else
        hint(c, "put {$O+,F+} at the top of the unit");
}

void overlay_unit(Compiler *c, const Name *name, Extent extent) {
    if (c->options->is_protected) return;
    Module *unit = name ? find_compiled_module(c, name) : NULL;
    if (!is_main_program(c, c->module) || c->module->state != MODULE_IN_IMPLEMENTATION) {
        report_at(c, E_BAD_DIRECTIVE, extent, "{$O Name} belongs in the program, after its 'uses' clause");
    } else if (!name) {
        report_at(c, E_IDENTIFIER_EXPECTED, extent, "this directive needs a unit's name");
    } else if (!unit) {
        report_at(c, E_UNKNOWN_IDENTIFIER, extent, "unknown identifier '%s'", name->text);
        hint(c, "{$O Name} must follow the 'uses' clause that brings in the unit");
    } else if (!(unit->lexer.switches & switch_bit('O')) && !(unit->is_standard && name_is(name, "Dos"))) {
        refuse(c, unit, extent);
    } else if (!unit->overlay_directive.start) {
        unit->overlay_directive = extent;
        ARRAY_PUSH(c->program.overlaid_units, unit->number);
    }
}

static bool is_overlaid(const Module *module) {
    return module->overlay_directive.start != 0;
}

static void check_order_of_units(Compiler *c) {
    const Module *manager = find_compiled_module(c, name_intern_text(c, "Overlay"));
    const Module *first = NULL;
    for (const Use *use = c->modules.items[MAIN_UNIT]->uses; use; use = use->next) {
        if (!first && is_overlaid(use->unit)) first = use->unit;
        if (!first || use->unit != manager) continue;
        warn(c, W_OVERLAY_UNIT_ORDER, first->overlay_directive,
             "the 'uses' clause lists Overlay after the overlaid unit %s", name_of(c, first));
        hint(c, "list Overlay first");
    }
    if (manager) return;
    warn(c, W_OVERLAY_UNIT_ORDER, c->modules.items[c->program.overlaid_units.items[0]]->overlay_directive,
         "the program has overlays, but does not use unit Overlay");
    hint(c, "without a call of OvrInit, the first call of an overlay is run-time error 208");
}

static void check_initialization(Compiler *c, const Module *unit) {
    if (!unit->initialization || unit->is_standard) return;
    warn(c, W_OVERLAY_INITIALIZATION, unit->overlay_directive, "the overlaid unit %s has initialisation code",
         name_of(c, unit));
    hint(c, "it runs before the main program, so an earlier resident unit must call OvrInit");
}

// The overlay that a routine enters by one of its own direct calls, or that `leads_to` has for a routine that it calls.
static const Module *overlay_ahead(const Compiler *c, const LinkRoutine *caller, const Module *const *leads_to) {
    if (!caller->fixup_count) return NULL;
    Instruction call;
    const Fixup *fixup = caller->fixups, *end = fixup + caller->fixup_count;
    for (uint32_t pc = 0; pcode_decode(caller->routine.code, pc, &call); pc = call.next) {
        while (fixup < end && fixup->at < pc) fixup++;
        if (call.op != OP_CALL || fixup == end) continue;
        const Module *unit = c->modules.items[c->program.routines.items[fixup->target].routine.unit];
        if (is_overlaid(unit) && unit->number != caller->routine.unit) return unit;
        if (leads_to[fixup->target]) return leads_to[fixup->target];
    }
    return NULL;
}

static void check_routines(Compiler *c) {
    const LinkRoutine *routines = c->program.routines.items;
    const Module **leads_to = ARENA_ARRAY(&c->arena, const Module *, c->program.routines.count);
    for (bool found_more = true; found_more;) {
        found_more = false;
        for (uint32_t i = 0; i < c->program.routines.count; i++) {
            if (leads_to[i]) continue;
            leads_to[i] = overlay_ahead(c, &routines[i], leads_to);
            found_more |= leads_to[i] != NULL;
        }
    }
    for (uint32_t i = 0; i < c->program.routines.count; i++) {
        const Symbol *symbol = c->procedures.items[i]->symbol;
        if (!symbol || symbol->kind != SYMBOL_ROUTINE || symbol->module->is_standard) continue; // or a monitor's body
        if (symbol->routine->is_interrupt && is_overlaid(symbol->module)) {
            warn(c, W_OVERLAY_INTERRUPT, symbol->extent, "the interrupt procedure '%s' is in an overlay",
                 symbol->spelling);
            hint(c, "under DOS it cannot be loaded safely when hardware interrupts; move it to a resident unit");
        } else if (!symbol->routine->is_far && leads_to[i]) {
            warn(c, W_OVERLAY_NEAR_CALLER, symbol->extent, "'%s' is near, and is on the way to the overlaid unit %s",
                 symbol->spelling, name_of(c, leads_to[i]));
            hint(c, "declare it far, or compile with {$F+}");
        }
    }
}

void check_overlays(Compiler *c) {
    if (!c->options->wants_warnings || !c->program.overlaid_units.count) return;
    check_order_of_units(c);
    ARRAY_EACH (number, c->program.overlaid_units) check_initialization(c, c->modules.items[*number]);
    check_routines(c);
}

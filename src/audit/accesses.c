// Judging loads and stores: may the pointer reach these bytes, and have they been set?
#include "audit/state.h"

static const char *verb(AccessKind kind) {
    return kind == ACCESS_READ ? "read" : "written";
}

static Datum append_subject(Audit *audit, Owner referent, Far address, uint32_t size, Buffer *out) {
    Buffer name = {0};
    Datum datum = audit_name_place(audit, referent, address, size, &name);
    if (name.size)
        buffer_printf(out, "'%s'", buffer_text(&name));
    else
        buffer_puts(out, "memory");
    buffer_free(&name);
    return datum;
}

// Says whose the first of the bytes is, of those that are not the referent's; or else whose the very first is.
static void add_victim(Audit *audit, Finding *finding, Owner referent, Far address, uint32_t size, AccessKind kind) {
    uint32_t offset = 0;
    while (offset < size && cell_of(audit, address, offset)->owner == referent) offset++;
    Far stray = far_add(address, offset < size ? offset : 0);
    Owner victim = cell_of(audit, stray, 0)->owner;
    if (!victim) return;
    buffer_printf(&finding->history, "  what is %s is part of ", verb(kind));
    if (is_block(victim) && victim != referent) {
        Buffer event = {0};
        audit_name_block(allocations_find(audit, victim), &event);
        buffer_printf(&finding->history, "another block, %s\n", buffer_text(&event));
        finding_add_event(audit, finding, "that one was allocated", allocations_find(audit, victim)->allocated.at[0]);
        buffer_free(&event);
        return;
    }
    append_subject(audit, victim, stray, 1, &finding->history);
    buffer_byte(&finding->history, '\n');
}

static void describe_excursion(Audit *audit, Finding *finding, const Shadow *pointer, AccessKind kind) {
    Excursion excursion = pointer->excursion;
    Datum array = append_subject(audit, pointer->referent, excursion.array, excursion.count * excursion.stride,
                                 &finding->message);
    const ImageType *index =
        array.type && array.type->kind == TYPE_ARRAY ? inspect_type(audit->inspector, array.type->index) : NULL;
    int32_t numbers[] = {excursion.index, excursion.low, excursion.low + (int32_t)excursion.count - 1};
    const char *const words[] = {" at index ", ", outside ", ".."};
    buffer_printf(&finding->message, " is %s", verb(kind));
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        buffer_puts(&finding->message, words[i]);
        if (index && index->kind != TYPE_INTEGER)
            inspect_ordinal_text(audit->inspector, index, numbers[i], &finding->message);
        else
            buffer_printf(&finding->message, "%d", numbers[i]);
    }
}

static bool has_activation(const Audit *audit, const ImageSymbol *variable) {
    for (uint32_t depth = 0; depth < audit->machine->depth; depth++)
        if ((int32_t)audit->machine->frames[depth].at.routine == variable->routine) return true;
    return false;
}

// All activations of a routine share its variables' Owners. So while it has any, or in another process's stack, only
// the pointer can tell: it led to the variable when it was stored, and no longer does.
static bool has_returned(Audit *audit, Owner variable, Far address) {
    const ImageSymbol *symbol = owner_symbol(audit, variable);
    if (symbol->place != PLACE_FRAME) return false;
    if (far_segment(address) == audit->thread->stack_segment && !has_activation(audit, symbol)) return true;
    const LoadedPointer *pointer = shadows_find_pointer(audit, audit->thread->pointers.count, variable);
    const Cell *cell = pointer ? cell_of(audit, pointer->source, 0) : NULL;
    return cell && cell->referent == variable && cell->led_to_variable &&
           cell_of(audit, cell->value, 0)->owner != variable;
}

typedef enum { FAULT_NONE, FAULT_NIL, FAULT_FREED, FAULT_RETURNED, FAULT_OVERRUN } Fault;

static Fault classify(Audit *audit, Owner referent, Far address) {
    if (referent == REFERENT_NIL) return FAULT_NIL;
    if (is_block(referent)) {
        const HeapBlock *block = allocations_find(audit, referent);
        if (block && block->state == BLOCK_FORGOTTEN) return FAULT_NONE;
        return block && block->state == BLOCK_LIVE ? FAULT_OVERRUN : FAULT_FREED;
    }
    return is_variable(referent) && has_returned(audit, referent, address) ? FAULT_RETURNED : FAULT_OVERRUN;
}

static void describe_overrun(Audit *audit, Finding *finding, Owner referent, Far address, uint32_t size,
                             AccessKind kind) {
    buffer_printf(&finding->message, "%u byte%s %s", size, size == 1 ? " is" : "s are", verb(kind));
    if (is_variable(referent)) {
        const ImageSymbol *symbol = owner_symbol(audit, referent);
        bool starts_inside = cell_of(audit, address, 0)->owner == referent;
        if (starts_inside)
            buffer_printf(&finding->message, " at offset %u of", far_offset(address - owner_start(audit, address)));
        buffer_printf(&finding->message, "%s '%s', which has %u", starts_inside ? "" : " outside", symbol->name,
                      audit->image->types[symbol->type].size);
        return;
    }
    const HeapBlock *block = allocations_find(audit, referent);
    uint32_t offset = machine_linear(audit->machine, address) - machine_linear(audit->machine, block->address);
    enum { NEAR_END = 0xFF00 }; // offsets wrap round, so one that is just short of 64K is just before the start
    buffer_printf(&finding->message, " at offset %d of a block that has %u",
                  offset >= NEAR_END && offset < SEGMENT_SIZE ? (int16_t)offset : (int32_t)offset, block->size);
}

static void report_access(Audit *audit, const Shadow *pointer, Far address, uint32_t size, AccessKind kind,
                          Fault fault) {
    static const struct {
        const char *kind, *words;
    } texts[] = {[FAULT_NIL] = {"nil", "through a nil pointer"},
                 [FAULT_FREED] = {"use-after-dispose", "after its block was freed"},
                 [FAULT_RETURNED] = {"use-after-return", "after the routine whose variable it was has returned"},
                 [FAULT_OVERRUN] = {"overrun", NULL}};
    Finding finding = {.kind = texts[fault].kind};
    if (!finding_is_new(audit, &finding)) return;
    Owner referent = pointer->referent;
    if (fault != FAULT_OVERRUN) {
        append_subject(audit, referent, address, size, &finding.message);
        buffer_printf(&finding.message, " is %s %s", verb(kind), texts[fault].words);
    } else if (pointer->excursion.count) {
        describe_excursion(audit, &finding, pointer, kind);
    } else {
        describe_overrun(audit, &finding, referent, address, size, kind);
    }
    finding_add_history(audit, &finding, referent);
    if (fault != FAULT_OVERRUN) finding_add_pointer(audit, &finding, referent);
    add_victim(audit, &finding, referent, address, size, kind);
    finding_report(audit, &finding);
}

bool audit_access(Audit *audit, const Shadow *pointer, Far address, uint32_t size, AccessKind kind) {
    Owner referent = pointer->referent;
    bool is_inside = !referent || (cell_of(audit, address, 0)->owner == referent &&
                                   cell_of(audit, address, size - 1)->owner == referent);
    if (LIKELY(is_inside && !pointer->excursion.count) || !size) return true;
    Fault fault = is_inside ? FAULT_OVERRUN : classify(audit, referent, address);
    if (fault != FAULT_NONE) report_access(audit, pointer, address, size, kind, fault);
    return false;
}

// A value of which any byte has been set passes: a variant may have been filled through a smaller field.
void audit_load_shadow(Audit *audit, Owner referent, Far address, uint32_t size, Shadow *value) {
    const Cell *first = cell_of(audit, address, 0);
    *value = (Shadow){.source = address, .size = size, .source_referent = referent ? referent : first->owner};
    if (LIKELY(!is_unset(audit, first))) return;
    for (uint32_t i = 1; i < size; i++)
        if (!is_unset(audit, cell_of(audit, address, i))) return;
    value->unset_origin = first->origin;
}

static void describe_unset(Audit *audit, Finding *finding, const Shadow *value) {
    Datum datum = append_subject(audit, value->source_referent, value->source, value->size, &finding->message);
    bool is_link = datum.type && datum.type->kind == TYPE_OBJECT && datum.type->link != NO_LINK &&
                   far_add(datum.address, (uint32_t)datum.type->link) == value->source;
    buffer_puts(&finding->message,
                is_link ? " is used before a constructor has been called" : " is read before it is set");
    if (value->unset_origin != cell_of(audit, value->source, 0)->owner)
        buffer_puts(&finding->history, "  it is a copy of what was never set here:\n");
}

void audit_is_set(Audit *audit, const Shadow *value) {
    Owner origin = value->unset_origin;
    if (!origin || inspect_is_standard(audit->image, frames_top(audit->machine)->at.routine)) return;
    const ImageSymbol *symbol = is_variable(origin) ? owner_symbol(audit, origin) : NULL;
    bool is_global = symbol && symbol->place == PLACE_DATA;
    Finding finding = {"unset", .gravity = is_global ? FINDING_WARNING : FINDING_ERROR};
    if (finding_is_new(audit, &finding)) {
        if (symbol && (symbol->flags & NAME_IS_RESULT) && cell_of(audit, value->source, 0)->owner != origin)
            buffer_printf(&finding.message, "function '%s' has returned before its result is set", symbol->name);
        else
            describe_unset(audit, &finding, value);
        finding_add_history(audit, &finding, origin);
        if (is_global) buffer_puts(&finding.history, "  it is zero only because Turbo Pascal 7 clears the globals\n");
        finding_report(audit, &finding);
    }
    cells_set(audit, value->source, value->size); // one fault, one finding
}

void audit_bytes_are_set(Audit *audit, Owner referent, Far address, uint32_t size) {
    Shadow value;
    audit_load_shadow(audit, referent, address, size, &value);
    audit_is_set(audit, &value);
}

void audit_string_is_set(Audit *audit, Owner referent, Far address) {
    for (uint32_t i = 0; i <= *machine_at(audit->machine, address); i++) {
        if (!is_unset(audit, cell_of(audit, address, i))) continue;
        audit_bytes_are_set(audit, referent, far_add(address, i), 1);
        cells_set(audit, address, 1U + *machine_at(audit->machine, address));
    }
}

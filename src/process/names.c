// Naming processes, what they wait for, and places in memory that any of them may own.
#include <inttypes.h>

#include "process/state.h"

const char *process_state_name(const Process *process) {
    static const char *const names[] = {"absent", "new", "ready", "running", "blocked", "asleep", "done"};
    return names[process->state];
}

void process_name_call(Inspector *inspector, Activation activation, Buffer *out) {
    if (activation_position(activation).routine == inspector->image->main)
        buffer_puts(out, "the main program");
    else
        activation_text(inspector, activation, PROCESS_VALUE_ROOM, out);
}

void process_name(Inspector *inspector, const Process *process, Buffer *out) {
    Activation oldest = process_activation(inspector->machine, process);
    oldest.index = 0;
    process_name_call(inspector, oldest, out);
}

// What lies on the heap is named through a pointer to it, if a variable of the scope has one.
static Datum name_in_scope(Inspector *inspector, Activation activation, const ImageSymbol *symbol, uint32_t linear,
                           uint32_t size, Buffer *out) {
    for (; symbol; symbol = inspect_next_in_scope(inspector, symbol)) {
        Datum datum = symbol_is_shown(symbol) ? inspect_symbol(inspector, activation, symbol) : (Datum){0};
        bool is_pointer = datum.type && datum.type->kind == TYPE_POINTER && datum_child_count(inspector, datum);
        if (is_pointer) datum = datum_target(inspector, datum);
        if (!datum_holds(inspector, datum, linear)) continue;
        buffer_printf(out, "%s%s", symbol->name, is_pointer ? "^" : "");
        return inspect_narrow(inspector, datum, linear, size, out);
    }
    return (Datum){0};
}

static Datum name_in_stack(Inspector *inspector, const Process *process, uint32_t linear, uint32_t size, Buffer *out) {
    Activation activation = process_activation(inspector->machine, process);
    Datum named;
    do {
        const ImageSymbol *scope = inspect_routine_scope(inspector, activation_position(activation).routine);
        named = name_in_scope(inspector, activation, scope, linear, size, out);
    } while (!named.type && activation.index--);
    return named;
}

// Of the ways to the heap, a global pointer comes first, and then one of the running process.
Datum process_name_place(Inspector *inspector, Far address, uint32_t size, Buffer *out) {
    const Machine *machine = inspector->machine;
    const Scheduler *scheduler = scheduler_of((Machine *)machine);
    uint32_t linear = machine_linear(machine, address);
    const Process *owner = process_owning(scheduler, linear);
    Activation top = owner ? process_activation(machine, owner) : (Activation){0};
    Datum named = inspect_name_address(inspector, top, linear, size, out);
    for (uint32_t unit = 0; !named.type && unit < inspector->image->unit_count; unit++)
        named = name_in_scope(inspector, (Activation){0}, inspect_unit_scope(inspector, unit), linear, size, out);
    if (!named.type && process_is_live(scheduler->running))
        named = name_in_stack(inspector, scheduler->running, linear, size, out);
    for (const Process *process = process_first(machine); !named.type && process;
         process = process_next(machine, process))
        if (process_is_live(process)) named = name_in_stack(inspector, process, linear, size, out);
    return named;
}

void process_name_object(Inspector *inspector, Far object, Buffer *out) {
    if (process_name_place(inspector, object, 1, out).type) return;
    buffer_puts(out, "the one at ");
    inspect_address_text(object, out);
}

void process_awaited(Inspector *inspector, const Process *process, Buffer *out) {
    static const char *const kinds[] = {[AWAITS_NOTHING] = "",
                                        [AWAITS_COEND] = "coend",
                                        [AWAITS_FRAME] = "the processes that use its variables",
                                        [AWAITS_ALL] = "all other processes",
                                        [AWAITS_SEMAPHORE] = "semaphore ",
                                        [AWAITS_MONITOR] = "monitor ",
                                        [AWAITS_CONDITION] = "condition "};
    if (process->state == PROCESS_ASLEEP) buffer_printf(out, "tick %" PRIu64, process->wake_time);
    buffer_puts(out, kinds[process->awaits]);
    if (awaits_object(process->awaits)) process_name_object(inspector, process->object, out);
    if (process->awaits == AWAITS_SEMAPHORE)
        buffer_printf(out, " = %d", load_s16(machine_at(inspector->machine, process->object)));
}

void process_describe(Inspector *inspector, const Process *process, Buffer *out) {
    process_name(inspector, process, out);
    buffer_printf(out, ": %s", process_state_name(process));
    if (process_waits(process)) buffer_puts(out, ", waits for ");
    process_awaited(inspector, process, out);
}

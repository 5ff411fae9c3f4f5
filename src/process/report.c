// The tree of stacks as text: in brief for the report of an error, and in full for --dump-stacks.
#include "process/state.h"
#include "system/state.h"

enum { INDENT = 4, LONGEST_CHAIN = 12 };

typedef struct {
    Inspector *inspector;
    const Machine *machine;
    const ExpressionStack *stack; // NULL for the brief form
    const Process *process;
    int indent;
    Buffer *out;
} Printer;

static void begin_line(const Printer *printer, int more, const char *text) {
    buffer_printf(printer->out, "%*s%s", printer->indent + more, "", text);
}

static void put_heading(const Printer *printer) {
    const Process *process = printer->process;
    Buffer *out = printer->out;
    begin_line(printer, 0, "process ");
    buffer_printf(out, "%u, ", process->number);
    process_describe(printer->inspector, process, out);
    const Process *first = process_first_waiter(printer->machine, process);
    for (const Process *waiter = first; waiter; waiter = process_next_waiter(printer->machine, waiter))
        buffer_printf(out, waiter == first ? " (queue: %u" : ", %u", waiter->number);
    buffer_puts(out, first ? ")\n" : "\n");
}

static void put_address(const Printer *printer, const char *label, Far address) {
    buffer_puts(printer->out, label);
    inspect_address_text(address, printer->out);
}

static void put_values(const StackValue *values, uint32_t count, Buffer *out) {
    for (uint32_t i = 0; i < count; i++) {
        buffer_puts(out, i ? ", " : " [");
        if (values[i].kind == 'i') buffer_printf(out, "%d", values[i].i);
        if (values[i].kind == 's') buffer_puts(out, "a set");
        if (values[i].kind == 'f' || values[i].kind == 'x')
            buffer_printf(out, "%Lg", values[i].kind == 'f' ? values[i].f : values[i].x);
    }
    if (count) buffer_byte(out, ']');
}

// The expression stack lies outside the block. G is where it begins in the unified stack, and S is counted in values.
static void put_passport(const Printer *printer, Activation top) {
    const Process *process = printer->process;
    Buffer *out = printer->out;
    bool is_running = process == process_running(printer->machine);
    uint32_t count = is_running ? printer->stack->depth : process->values.count;
    uint32_t statement = activation_position(top).pc, instruction = is_running ? printer->stack->pc : process->pc;
    Far base = activation_base(printer->inspector, top);

    begin_line(printer, 2, "passport: ");
    if (process->parent) buffer_printf(out, "parent %u, ", process->parent->number);
    buffer_printf(out, "priority %d, ", process->priority);
    put_address(printer, "stack ", far_make(process->stack_segment, 0));
    buffer_printf(out, " of %u bytes, pc %u", process->stack_size, count ? instruction : statement);
    put_address(printer, ", F = ", base);
    put_address(printer,
                ", G = ", far_add(base, statement ? -activation_routine(printer->inspector, top)->frame_size : 0));
    buffer_printf(out, ", S = G + %u", count);
    put_values(is_running ? printer->stack->values : process->values.items, count, out);
    buffer_byte(out, '\n');
}

static void put_display(const Printer *printer, Activation top) {
    const Image *image = printer->machine->image;
    const Far *display = process_display(printer->machine, printer->process);
    uint32_t own_level = activation_routine(printer->inspector, top)->level;
    begin_line(printer, 2, "display: ");
    put_address(printer, "D0 = ", far_make(image->data_segment, 0));
    buffer_printf(printer->out, " (globals and %u descriptors)", image->routine_count);
    for (uint32_t level = 1; level <= own_level; level++) {
        buffer_printf(printer->out, ", D%u = ", level);
        inspect_address_text(level == own_level ? activation_base(printer->inspector, top) : display[level],
                             printer->out);
    }
    buffer_byte(printer->out, '\n');
}

static void put_links(const Printer *printer, Activation activation) {
    Inspector *inspector = printer->inspector;
    const Routine *routine = activation_routine(inspector, activation);
    Activation caller = activation, parent = activation;
    begin_line(printer, 4, "");
    put_address(printer, "frame ", activation_base(inspector, activation));
    buffer_printf(printer->out, ", level %u, dynamic link ", routine->level);
    if (caller.index--)
        inspect_address_text(activation_base(inspector, caller), printer->out);
    else
        buffer_puts(printer->out, "none");
    if (activation_enclosing(inspector, &parent, routine->level - 1)) {
        put_address(printer, ", static link ", activation_base(inspector, parent));
        const Process *owner = process_owning(printer->machine->scheduler, parent.frames[parent.index].bp);
        buffer_printf(printer->out, " (%s in process %u)\n", activation_routine(inspector, parent)->name,
                      owner ? owner->number : 0);
    } else {
        buffer_puts(printer->out, ", static link D0\n");
    }
}

static void put_variables(const Printer *printer, Activation activation, const ImageSymbol *symbol) {
    for (; symbol; symbol = inspect_next_in_scope(printer->inspector, symbol)) {
        if (!symbol_is_shown(symbol) || symbol->flags & (NAME_IS_PARAMETER | NAME_IS_RESULT)) continue;
        begin_line(printer, 4, symbol->name);
        buffer_puts(printer->out, " = ");
        datum_text(printer->inspector, inspect_symbol(printer->inspector, activation, symbol), PROCESS_VALUE_ROOM,
                   printer->out);
        buffer_byte(printer->out, '\n');
    }
}

static void put_frame(const Printer *printer, Activation activation, bool is_top) {
    Position at = activation_position(activation);
    const Image *image = printer->machine->image;
    SourceLine source = activation_line(image, activation);
    begin_line(printer, 2, is_top ? "in " : "called from ");
    process_name_call(printer->inspector, activation, printer->out);
    if (source.file) buffer_printf(printer->out, " at %s:%u", source.file, source.line);
    buffer_byte(printer->out, '\n');
    if (!printer->stack) return;
    put_links(printer, activation);
    if (at.routine == image->main)
        put_variables(printer, activation, inspect_unit_scope(printer->inspector, image->routines[at.routine].unit));
    else if (at.pc)
        put_variables(printer, activation, inspect_routine_scope(printer->inspector, at.routine));
}

static void put_process(const Printer *printer) {
    put_heading(printer);
    if (printer->process->state == PROCESS_DONE) return;
    Activation activation = process_activation(printer->machine, printer->process);
    uint32_t top = activation.index, longest = printer->stack ? 4 * LONGEST_CHAIN : LONGEST_CHAIN;
    if (printer->stack) {
        put_passport(printer, activation);
        put_display(printer, activation);
    }
    do {
        if (top > longest && activation.index == top - longest / 2) {
            buffer_printf(printer->out, "%*s... %u more ...\n", printer->indent + 2, "", top + 1 - longest);
            activation.index = longest / 2 - 1;
        }
        put_frame(printer, activation, activation.index == top);
    } while (activation.index--);
}

static void put_tree(Machine *machine, const ExpressionStack *stack, Buffer *out) {
    Printer printer = {inspector_new(machine->image, machine), machine, stack, .out = out};
    scheduler_of(machine);
    for (printer.process = process_first(machine); printer.process;
         printer.process = process_next(machine, printer.process)) {
        printer.indent = 0;
        for (const Process *older = printer.process->parent; older; older = older->parent) printer.indent += INDENT;
        put_process(&printer);
    }
    inspector_free(printer.inspector);
}

void scheduler_dump(Machine *machine, const ExpressionStack *stack, Buffer *out) {
    buffer_puts(out, "The tree of stacks:\n");
    put_tree(machine, stack, out);
}

void scheduler_report_error(Machine *machine) {
    const Scheduler *scheduler = machine->scheduler;
    const ScheduleOptions *options = machine->scheduling;
    Buffer *report = &machine->system->report;
    bool is_deadlock = machine->error == ERROR_DEADLOCK && scheduler;
    bool is_concurrent = is_deadlock || (scheduler && scheduler->has_had_company);
    // No one process is to blame, and the tree has every chain of calls.
    if (is_deadlock) report->size = strcspn(buffer_text(report), "\n") + 1;
    if (is_concurrent && options->replay)
        buffer_puts(report, "The schedule was replayed.\n");
    else if (is_concurrent && !options->is_explored)
        buffer_printf(report, "The schedule was --sched=%s --seed=%d --cpus=%u.\n",
                      options->is_fifo ? "fifo" : "random", options->has_seed ? options->seed : DEFAULT_SEED,
                      scheduler->cpu_count);
    if (options->dumps_stacks && !options->dump_place.first) {
        ExpressionStack *empty = alloc_zeroed(sizeof *empty);
        scheduler_dump(machine, empty, report);
        free(empty);
    } else if (is_deadlock || (is_concurrent && scheduler->live > 1)) {
        put_tree(machine, NULL, report);
    }
}

// The order in which units are initialised, which is also the reverse of their order in memory.
//
// It is the order in which TP7 finishes compiling them: a unit comes after those that it uses. But an implementation
// that uses a unit whose interface is unfinished is put aside until all of that unit is done (language/circular-units).
#include "compiler/parse/parser.h"

typedef struct Progress {
    bool is_started, has_interface;
    const Use *next_use;
    Module *put_aside, *put_aside_before; // the last unit that waits for this one; the one that waited before this
} Progress;

typedef struct {
    Compiler *c;
    Progress *progress; // by module number
    Block *calls;
} Ordering;

static void start_unit(Ordering *ordering, Module *unit);

static void call_initialization(Compiler *c, Block *calls, const Module *unit) {
    if (!unit->initialization) return;
    Call call = call_start(c, &unit->initialization->signature);
    discard(c, calls, call_routine(c, &call, unit->initialization));
}

static void finish_unit(Ordering *ordering, Module *unit) {
    Compiler *c = ordering->c;
    Progress *progress = &ordering->progress[unit->number];
    for (; progress->next_use; progress->next_use = progress->next_use->next) {
        Progress *used = &ordering->progress[progress->next_use->unit->number];
        if (used->is_started && !used->has_interface) {
            progress->put_aside_before = used->put_aside;
            used->put_aside = unit;
            return;
        }
        start_unit(ordering, progress->next_use->unit);
    }
    ARRAY_PUSH(c->program.unit_order, unit->number);
    call_initialization(c, ordering->calls, unit);
    while (progress->put_aside) {
        Module *waiter = progress->put_aside;
        progress->put_aside = ordering->progress[waiter->number].put_aside_before;
        finish_unit(ordering, waiter);
    }
}

static void start_unit(Ordering *ordering, Module *unit) {
    Progress *progress = &ordering->progress[unit->number];
    if (progress->is_started) return;
    progress->is_started = true;
    const Use *use = unit->uses;
    for (; use && use->is_in_interface; use = use->next) start_unit(ordering, use->unit);
    progress->has_interface = true;
    progress->next_use = use;
    finish_unit(ordering, unit);
}

void initialize_units(Compiler *c, Block *calls) {
    start_unit(&(Ordering){c, ARENA_ARRAY(&c->arena, Progress, c->modules.count), calls}, c->module);
}

// They come straight after System, since any other unit may use them.
void initialize_support_modules(Compiler *c, Block *calls) {
    ARRAY_EACH (module, c->modules) {
        if (!(*module)->is_support) continue;
        ARRAY_PUSH(c->program.unit_order, 0);
        uint32_t *second = c->program.unit_order.items + 1;
        memmove(second + 1, second, (c->program.unit_order.count - 2) * sizeof *second);
        *second = (*module)->number;
        call_initialization(c, calls, *module);
    }
}

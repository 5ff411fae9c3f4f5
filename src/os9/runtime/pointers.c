// new, mark and release. A pointer is a word, as under OS-9: it counts the granules of System's heap from 1.
//
// The program keeps a *limit*, the first pointer beyond the memory that it has been given, for its pointer checks.
#include "ops/integer.h"
#include "os9/runtime/run.h"

enum { GRANULE_BYTES = 8, PAGE_GRANULES = 256 / GRANULE_BYTES };

static int32_t short_pointer(const Machine *machine, Far pointer) {
    Far origin = far_at(machine_anchor(machine, ANCHOR_HEAP_ORG));
    return (int32_t)((machine_linear(machine, pointer) - machine_linear(machine, origin)) / GRANULE_BYTES + 1);
}

static int32_t heap_top(const Machine *machine) {
    return short_pointer(machine, far_at(machine_anchor(machine, ANCHOR_HEAP_PTR)));
}

// The system gives memory by the page. The address of the limit is the second argument.
static void fit_limit(Machine *machine, bool may_shrink) {
    int32_t needed = (heap_top(machine) - 1 + PAGE_GRANULES - 1) / PAGE_GRANULES * PAGE_GRANULES + 1;
    if (may_shrink || needed > load_u16(machine_at(machine, far_argument(machine, 1))))
        word_result(machine, far_argument(machine, 1), (uint32_t)needed);
}

Step builtin_os9_new(Machine *machine) {
    if (!machine_owns(machine, far_argument(machine, 1), 2)) return STEP_DECLINED;
    Step step = builtin_get_mem(machine);
    if (step == STEP_ERROR) machine->error = OS9_ERROR + OS9_HEAP_FULL;
    if (step != STEP_DONE) return step;
    fit_limit(machine, false);
    return done_with(machine, short_pointer(machine, machine->result.p));
}

Step builtin_os9_mark(Machine *machine) {
    return done_with(machine, heap_top(machine));
}

Step builtin_os9_release(Machine *machine) {
    if (!machine_owns(machine, far_argument(machine, 1), 2)) return STEP_DECLINED;
    int32_t mark = integer_argument(machine, 0);
    if (mark < 1 || mark > heap_top(machine))
        return os9_error(machine, OS9_BAD_RELEASE, mark ? "the mark is above the top of the heap" : "the mark is nil");
    machine->call.arguments[0].i = int_heap_address(mark, load_s32(machine_anchor(machine, ANCHOR_HEAP_ORG)));
    Step step = builtin_release(machine);
    fit_limit(machine, machine->os9->keeps_released != OS9_ON);
    return step;
}

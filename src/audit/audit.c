// A checked run from its start to its end, with a Thread for each process.
#include <search.h>

#include "audit/state.h"
#include "engine/stepping.h"

static int compare_threads(const void *a, const void *b) {
    return (int)((const Thread *)a)->stack_segment - (int)((const Thread *)b)->stack_segment;
}

static void follow_switch(Audit *audit, uint32_t stack_segment) {
    Thread *fresh = alloc_zeroed(sizeof *fresh);
    fresh->stack_segment = stack_segment;
    audit->thread = *(Thread **)alloc_present(tsearch(fresh, &audit->threads, compare_threads));
    if (audit->thread != fresh) free(fresh);
}

static void thread_free(void *thread) {
    ARRAY_FREE(((Thread *)thread)->pointers);
    ARRAY_FREE(((Thread *)thread)->pending);
    free(thread);
}

static void follow(Audit *audit, Interp *interp) {
    Machine *machine = audit->machine;
    ExpressionStack stack = {0};
    int64_t budget = INT64_MAX;
    do {
        uint32_t stack_segment = machine->stack_segment;
        if (!audit->thread || audit->thread->stack_segment != stack_segment) follow_switch(audit, stack_segment);
    } while (engine_step(machine, interp, audit->stepper, &stack, &budget));
}

void audit_run(void *options, Machine *machine, Interp *interp) {
    Audit audit = {machine, machine->image, *(AuditOptions *)options, inspector_new(machine->image, machine),
                   .reported = json_object()};
    StepObserver observer = {&audit, shadows_on_instruction, shadows_on_access, .on_hand_over = shadows_on_hand_over};
    audit.stepper = stepper_new(machine, observer);
    cells_start(&audit);
    follow(&audit, interp);
    audit_report_leaks(&audit);
    findings_summarize(&audit);
    if (audit.errors && !machine->exit_status) machine->exit_status = 1;
    tdestroy(audit.threads, thread_free);
    json_decref(audit.reported);
    ARRAY_FREE(audit.blocks);
    cells_free(&audit);
    stepper_free(audit.stepper);
    inspector_free(audit.inspector);
}

// Finding the routines that a VMT or a procedure variable can lead to.
#include "machine/frames.h"
#include "native/passes.h"

void find_stored_addresses(Plan *plan) {
    const Image *image = plan->image;
    Callee *callees = frames_sorted_callees(image);
    for (uint32_t offset = 0; offset + sizeof(Far) <= image->data.size; offset++) {
        const Callee *found = frames_callee_at(image, callees, (Far)load_s32(image->data.bytes + offset));
        if (!found) continue;
        ARRAY_PUSH(plan->stored_addresses, (StoredAddress){offset, found->routine});
        plan->routines[found->routine].is_addressed = true;
    }
    for (const RoutinePlan *routine = plan->routines; routine < plan->routines + image->routine_count; routine++)
        plan->has_addressed_machine_code |= routine->is_addressed && routine->has_machine_code;
    free(callees);
}

void describe_address(const Plan *plan, uint32_t routine, Buffer *out) {
    if (plan->routines[routine].is_addressed) buffer_puts(out, " the program has its address");
}

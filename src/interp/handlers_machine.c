// The handler that enters machine code.
#include "base/bounds.h"
#include "gate/gate.h"
#include "interp/handlers.h"

// The code's jumps burn the interpreter's fuel, so that a loop round it still polls in time.
static PauseReason machine_code(REGISTERS) {
    Machine *machine = vm->machine;
    vm->step =
        gate_enter(machine, (const GateEntry *)cell_address(ip->at[0], 0, 0), (uint32_t)bp, vm->frame->allocated);
    int32_t burnt = (int32_t)least(machine->machine_jumps, fuel);
    machine->unfuelled_jumps += (uint32_t)(machine->machine_jumps - burnt);
    fuel -= burnt;
    if (UNLIKELY(vm->step != STEP_DONE)) return interp_pause(vm, ip->position, PAUSE_BUILTIN);
    acc = 0;
    facc = 0;
    return NEXT;
}

const Handler machine_code_handler = machine_code;

// An operation has failed. The program stops, unless OS-9's rules give the operation a result after all.
#include "interp/fault.h"
#include "interp/handlers.h"
#include "interp/x87_stack.h"

PauseReason interp_failed(REGISTERS) {
    FailedOperation *failure = &vm->failure;
    failure->op = (Opcode)ip->detail;
    if (!os9_forgive(vm->machine, failure)) {
        x87_empty();
        fault_raise(vm->machine, failure, ip->low, (Opcode)ip->offset);
        return interp_pause(vm, ip->position, PAUSE_ERROR);
    }
    char kind = opcodes[failure->op].pushes;
    if (kind == 'i') return deliver(vm->failure_into, (int32_t)failure->result, HERE);
    if (kind == 'f')
        facc = (double)failure->result;
    else
        x87_leave(failure->result);
    return NEXT;
}

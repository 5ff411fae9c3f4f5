// Handlers that enter and leave routines and built-ins. machine/frames.c has the general form of a call and a return.
#include "interp/handlers.h"
#include "machine/frames.h"
#include "system/system.h"

enum { CALL_FAR = 1, CALL_NESTED = 2, CALL_HAS_NESTED = 4, CALL_FORMS = 8 };

static PauseReason stack_overflow(Interp *vm, const Fused *ip, uintptr_t bp, uint32_t needed) {
    frames_overflow(vm->machine, ip->position.routine, (uint32_t)bp, needed);
    return interp_pause(vm, ip->position, PAUSE_ERROR);
}

static PauseReason enter(REGISTERS) {
    if (bp >= ip->call.lowest_bp) return NEXT;
    return stack_overflow(vm, ip, bp, ip->call.lowest_bp - frames_stack_base(vm->machine->image));
}

// Writes the frame and returns the callee's BP. `display` is the entry of the callee's level.
OP uintptr_t push_frame(unsigned form, Far *display, REGISTERS) {
    uintptr_t callee_bp = bp - ip->call.depth;
    uint8_t *linkage = memory + callee_bp;
    Frame *frame = vm->frame;
    frame->at = ip->position;
    frame->resume = ip + 1;
    frame[1].bp = (uint32_t)callee_bp;
    vm->frame = frame + 1;
    store_s32(linkage, (int32_t)(ip->call.link + (uint32_t)bp));
    if (form & CALL_FAR) store_u16(linkage + 4, ip->call.return_segment);
    if (form & CALL_NESTED) store_u16(linkage + (form & CALL_FAR ? 6 : 4), (int32_t)display[-1]);
    if (form & CALL_HAS_NESTED) {
        const Image *image = vm->machine->image;
        frame[1].shadowed = *display;
        *display = far_make(image->stack_segment, (uint32_t)callee_bp - frames_stack_base(image));
    }
    return callee_bp;
}

// A call skips the callee's ENTER. If the stack is short it pauses there instead, and ENTER raises the error.
OP PauseReason start_callee(uint32_t routine, const Fused *entry, uint32_t lowest_bp, REGISTERS) {
    if (UNLIKELY(bp < lowest_bp || --fuel < 0)) return interp_pause(vm, (Position){routine, 0}, PAUSE_POLL);
    return RUN(entry);
}

// clang-format off
#define EACH_CALL_FORM(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7)
#define DEFINE(form) \
    static PauseReason call_##form(REGISTERS) { \
        bp = push_frame(form, (Far *)cell_address(ip->at[0], 0, 0), HERE); \
        return start_callee((uint32_t)ip->detail, ip->target, ip->call.lowest_bp, HERE); \
    }
#define ENTRY(form) call_##form,
EACH_CALL_FORM(DEFINE)
static const Handler call_forms[CALL_FORMS] = {EACH_CALL_FORM(ENTRY)};
#undef DEFINE
#undef ENTRY
// clang-format on

static unsigned call_form(const Routine *callee) {
    return (callee->flags & ROUTINE_FAR ? CALL_FAR : 0) | (callee->level > 1 ? CALL_NESTED : 0) |
           (callee->flags & ROUTINE_HAS_NESTED ? CALL_HAS_NESTED : 0);
}

// The first time that a call runs, it decodes the callee and turns itself into one of the forms above.
static PauseReason call(REGISTERS) {
    const Routine *routine = &vm->machine->image->routines[ip->detail];
    const Decoded *callee = interp_decoded(vm, (uint32_t)ip->detail);
    Fused *self = (Fused *)ip;
    self->target = callee->code + 1;
    self->call.lowest_bp = callee->lowest_bp;
    self->at[0] = (uintptr_t)&vm->machine->display[routine->level];
    self->handler = call_forms[call_form(routine)];
    return self->handler(HERE);
}

OP KnownCallee *known_callee(Interp *vm, Far address) {
    return &vm->known[(address * 0x9E3779B1U >> 16) % KNOWN_CALLEES];
}

OP PauseReason call_known(const KnownCallee *known, REGISTERS) {
    bp = known->has_nested ? push_frame(CALL_FAR | CALL_HAS_NESTED, &vm->machine->display[1], HERE)
                           : push_frame(CALL_FAR, NULL, HERE);
    return start_callee(known->routine, known->entry, known->lowest_bp, HERE);
}

// The address is in the accumulator.
static __attribute__((noinline)) PauseReason call_unknown(REGISTERS) {
    int32_t routine = frames_find_callee(vm->machine, (Far)acc);
    if (routine == NO_ROUTINE) return interp_pause(vm, ip->position, PAUSE_ERROR);
    const Decoded *callee = interp_decoded(vm, (uint32_t)routine);
    KnownCallee *known = known_callee(vm, (Far)acc);
    *known = (KnownCallee){(Far)acc, callee->code + 1, (uint32_t)routine, callee->lowest_bp,
                           vm->machine->image->routines[routine].flags & ROUTINE_HAS_NESTED};
    return call_known(known, HERE);
}

// clang-format off
#define DEFINE(place) \
    static PauseReason call_indirect_##place(REGISTERS) { \
        acc = source(PLACE_##place, DATA_S32, HERE); \
        const KnownCallee *known = known_callee(vm, (Far)acc); \
        return LIKELY(known->address == (Far)acc) ? call_known(known, HERE) : call_unknown(HERE); \
    }
#define ENTRY(place) [PLACE_##place] = call_indirect_##place,
EACH_SOURCE(APPLY, DEFINE)
const Handler call_indirect_handlers[PLACE_COUNT] = {EACH_SOURCE(APPLY, ENTRY)};
#undef DEFINE
#undef ENTRY
// clang-format on

bool interp_push_frame(Interp *vm, const Fused *ip, const uint8_t *arguments, Far address) {
    Machine *machine = vm->machine;
    int32_t routine = ip->detail != NO_ROUTINE ? ip->detail : frames_find_callee(machine, address);
    if (routine == NO_ROUTINE) return false;
    interp_pause(vm, ip->position, PAUSE_POLL);
    uint32_t sp = interp_stack_pointer(vm) - ip->stride;
    memmove(machine->memory + sp, arguments, ip->stride);
    uint32_t linkage =
        ip->detail == NO_ROUTINE ? FAR_LINKAGE : routine_linkage_bytes(&machine->image->routines[routine]);
    frames_push(machine, (uint32_t)routine, sp - linkage);
    return true;
}

// A call from a routine that may have lowered SP. Its arguments are at cell 0, and an address is in the accumulator.
static PauseReason call_allocating(REGISTERS) {
    if (!interp_push_frame(vm, ip, cell(ip, bp, 0), (Far)acc)) return interp_pause(vm, ip->position, PAUSE_ERROR);
    vm->frame->resume = ip + 1;
    bp = (++vm->frame)->bp;
    uint32_t routine = vm->frame->at.routine;
    const Decoded *callee = interp_decoded(vm, routine);
    return start_callee(routine, callee->code + 1, callee->lowest_bp, HERE);
}

// The built-in CALL_LOCAL, in its usual case. at[0] is the distance from BP to SP, and `detail` the last callee. The
// built-in is suspended as the engine would have it, since the return may be the engine's to make.
static PauseReason call_local(REGISTERS) {
    Machine *machine = vm->machine;
    Fused *self = (Fused *)ip;
    Far address = machine->call.arguments[0].p;
    const Routine *routines = machine->image->routines;
    const Routine *routine =
        routines[ip->detail].address == address ? &routines[ip->detail] : frames_routine_at(machine, address);
    PauseReason declined = interp_pause(vm, ip->position, PAUSE_BUILTIN);
    vm->step = STEP_DECLINED;
    if (!routine || (routine->flags & ROUTINE_INTERRUPT) || system_objection_to_local_call(machine, routine) ||
        (machine->overlays && machine->closed_stubs[far_segment(address)]))
        return declined;
    self->detail = (int32_t)(routine - routines);
    self->call.depth = (uint32_t)ip->at[0] + routine_parameter_bytes(routine) + routine_linkage_bytes(routine);
    if (bp < frames_running_base(machine) + ip->call.depth) return declined;

    store_s32(memory + bp - ip->at[0] - sizeof(Far), machine->call.arguments[1].i);
    ARRAY_PUSH(machine->suspended,
               (Suspended){.call.stage = STAGE_ANSWERED, .builtin = BUILTIN_CALL_LOCAL, .depth = machine->depth});
    const Decoded *callee = interp_decoded(vm, (uint32_t)ip->detail);
    bp = push_frame(call_form(routine), &machine->display[routine->level], HERE);
    return start_callee((uint32_t)ip->detail, callee->code + 1, callee->lowest_bp, HERE);
}

static PauseReason finish_local(REGISTERS) {
    vm->machine->suspended.count--;
    vm->machine->result.i = (uint8_t)vm->machine->result.i;
    return NEXT;
}

static PauseReason allocate_nothing(REGISTERS) {
    vm->frame->allocated = 0;
    return NEXT;
}

// For these two, call.depth is the fixed part of the distance from BP to SP.
OP Far stack_top(REGISTERS) {
    const Image *image = vm->machine->image;
    uint32_t allocated = image->routines[ip->position.routine].flags & ROUTINE_ALLOCATES ? vm->frame->allocated : 0;
    return far_make(image->stack_segment, (uint32_t)bp - ip->call.depth - allocated - frames_stack_base(image));
}

static PauseReason stack_pointer(REGISTERS) {
    acc = (int32_t)stack_top(HERE);
    return NEXT;
}

static PauseReason allocate(REGISTERS) {
    uint32_t size = stack_allocation_size(acc);
    if (bp < ip->call.lowest_bp + vm->frame->allocated + size)
        return stack_overflow(vm, ip, bp - vm->frame->allocated, size);
    vm->frame->allocated += size;
    vm->machine->result.p = stack_top(HERE);
    return NEXT;
}

// call.depth is the distance from BP to SP, but for what ALLOCATE has taken if `detail` is set.
static PauseReason measure_stack(REGISTERS) {
    uintptr_t sp = bp - ip->call.depth - (ip->detail ? vm->frame->allocated : 0);
    if (sp < *vm->lowest_sp) *vm->lowest_sp = (uint32_t)sp;
    return NEXT;
}

static PauseReason finish(REGISTERS) {
    return interp_pause(vm, ip->position, PAUSE_RETURN);
}

// Cell 1 is the display entry of the routine's level.
OP PauseReason leave(bool has_nested, REGISTERS) {
    Frame *caller = vm->frame - 1;
    const Fused *resume = caller->resume;
    if (UNLIKELY(!resume || load_u16(memory + bp + 2) != resume[-1].call.return_offset)) return finish(HERE);
    if (has_nested) store_s32(cell_address(ip->at[1], 0, 0), (int32_t)caller[1].shadowed);
    vm->frame = caller;
    bp = caller->bp;
    return RUN(resume);
}

// clang-format off
#define EACH_BOOLEAN(X, ...) X(__VA_ARGS__, 0) X(__VA_ARGS__, 1)
#define DEFINE(place, type, has_nested) \
    static PauseReason return_##place##_##type##_##has_nested(REGISTERS) { \
        vm->machine->result.i = source(PLACE_##place, DATA_##type, HERE); \
        return leave(has_nested, HERE); \
    }
#define ENTRY(place, type, has_nested) [PLACE_##place][DATA_##type][has_nested] = return_##place##_##type##_##has_nested,
EACH_DIRECT_SOURCE(EACH_WIDTH, EACH_BOOLEAN, DEFINE)
const Handler return_integer_handlers[DIRECT_SOURCES][INTEGER_TYPES][2] = {
    EACH_DIRECT_SOURCE(EACH_WIDTH, EACH_BOOLEAN, ENTRY)};
// clang-format on

static PauseReason return_plain(REGISTERS) {
    return leave(false, HERE);
}

static PauseReason return_with_display(REGISTERS) {
    return leave(true, HERE);
}

// Float arguments are in Machine.call already. `count` is that of the others, or ANY_ARGUMENTS.
OP PauseReason call_builtin(uint32_t count, bool checks_io, REGISTERS) {
    Machine *machine = vm->machine;
    const Argument *arguments = ip->arguments.items;
    if (count == ANY_ARGUMENTS)
        for (uint32_t i = 0; i < ip->arguments.count; i++)
            machine->call.arguments[arguments[i].slot].i = argument_value(&arguments[i], bp);
    else
#pragma GCC unroll 4
        for (uint32_t i = 0; i < count; i++) machine->call.arguments[i].i = argument_value(&arguments[i], bp);
    machine->call.stage = 0;
    Step step = builtin_functions[ip->detail](machine);
    if (UNLIKELY(step != STEP_DONE || (checks_io && load_u16(vm->in_out_res)))) {
        vm->step = step;
        return interp_pause(vm, ip->position, PAUSE_BUILTIN);
    }
    acc = 0; // dead, like facc: saying so saves keeping them across the call
    facc = 0;
    return NEXT;
}

// clang-format off
#define DEFINE_BUILTIN(count, checks_io) \
    static PauseReason builtin_##count##_##checks_io(REGISTERS) { return call_builtin(count, checks_io, HERE); }
#define BUILTIN_ENTRY(count, checks_io) [count][checks_io] = builtin_##count##_##checks_io,
#define EACH_BUILTIN_FORM(X) EACH_BOOLEAN(X, 0) EACH_BOOLEAN(X, 1) EACH_BOOLEAN(X, 2) EACH_BOOLEAN(X, 3) EACH_BOOLEAN(X, 4)
EACH_BUILTIN_FORM(DEFINE_BUILTIN)
const Handler builtin_handlers[ANY_ARGUMENTS + 1][2] = {EACH_BUILTIN_FORM(BUILTIN_ENTRY)};
// clang-format on

const Handler return_handlers[2] = {return_plain, return_with_display};
const Handler enter_handler = enter, call_handler = call, call_allocating_handler = call_allocating;
const Handler call_local_handler = call_local, finish_local_handler = finish_local;
const Handler finish_handler = finish, stack_pointer_handler = stack_pointer;
const Handler allocate_handler = allocate, allocate_nothing_handler = allocate_nothing;
const Handler measure_stack_handler = measure_stack;

// Creating the machine, and the cold side of access to its block.
#include "machine/machine.h"

#include <stdio.h>

#include "host/block.h"
#include "machine/planes.h"

static void load_code(Machine *machine) {
    const Image *image = machine->image;
    for (const Unit *unit = image->units; unit < image->units + image->unit_count; unit++)
        machine_write(machine, far_make(unit->segment, 0), unit->machine_code.bytes, unit->machine_code.size);
    for (const Routine *routine = image->routines; routine < image->routines + image->routine_count; routine++) {
        if (routine->flags & ROUTINE_OVERLAID) continue;
        if (!image->units[routine->unit].code_is_absent && !image->supply && !(routine->flags & ROUTINE_MACHINE))
            machine_write(machine, routine->address, routine->code.bytes, routine->code.size);
        machine_write(machine, routine->constants_address, routine->constants.bytes, routine->constants.size);
    }
}

Machine *machine_new(const Image *image) {
    Machine *machine = alloc_zeroed(sizeof *machine);
    machine->image = image;
    machine->shift = image_shift(image);
    machine->memory = host_block_new(block_size(machine->shift));
    machine->frames = alloc_resize(NULL, MAX_FRAMES * sizeof(Frame));
    if (image->overlay_size) machine->closed_stubs = alloc_zeroed(SEGMENT_SIZE);
    load_code(machine);
    machine_write(machine, far_make(image->data_segment, 0), image->data.bytes, image->data.size);

    machine->pace.limit = UINT64_MAX;
    machine->stack_segment = image->stack_segment;
    machine->stack_size = image->stack_size;
    Far bp = far_make(image->stack_segment, image->stack_size - 2);
    machine->frames[machine->depth++] = (Frame){.at = {image->main, 0}, .bp = machine_linear(machine, bp)};
    machine->display[1] = bp;
    return machine;
}

void machine_free(Machine *machine) {
    host_block_free(machine->memory, block_size(machine->shift));
    ARRAY_FREE(machine->suspended);
    free(machine->closed_stubs);
    free(machine->callees);
    free(machine->frames);
    free(machine);
}

Step machine_callback(Machine *machine, int32_t stage, Far routine, int32_t argument, uint32_t argument_size) {
    machine->call.stage = stage;
    machine->callback = (Callback){.routine = routine, .argument = argument, .argument_size = argument_size};
    return STEP_CALLBACK;
}

Step machine_error(Machine *machine, int code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(machine->error_text, sizeof machine->error_text, format, arguments);
    va_end(arguments);
    machine->error = code;
    machine->error_operation = OP_CONST;
    return STEP_ERROR;
}

bool machine_may_have_code_at(const Machine *machine, Far address) {
    static const uint8_t nothing[8];
    const Image *image = machine->image;
    uint32_t linear = machine_linear(machine, address);
    if (linear < image_segment_base(image, FIRST_CODE_SEGMENT) ||
        linear >= image_segment_base(image, image->data_segment))
        return address && memcmp(machine->memory + linear, nothing, sizeof nothing) != 0;
    for (const Unit *unit = image->units; unit < image->units + image->unit_count; unit++)
        if (linear - image_segment_base(image, unit->segment) < unit->machine_code.size) return true;
    return false;
}

// How many of `size` bytes lie before the end of the pointer's segment.
static uint32_t before_wrap(Far pointer, uint32_t size) {
    uint32_t room = SEGMENT_SIZE - far_offset(pointer);
    return size < room ? size : room;
}

void machine_read(const Machine *machine, Far source, void *target, uint32_t size) {
    if (machine_is_planar(machine, source)) return planes_read(machine, source, target, size);
    for (uint32_t done = 0, run; done < size; done += run) {
        Far from = far_add(source, done);
        run = before_wrap(from, size - done);
        memmove((uint8_t *)target + done, machine_at(machine, from), run);
    }
}

void machine_write(Machine *machine, Far target, const void *source, uint32_t size) {
    if (machine_is_planar(machine, target)) return planes_write(machine, target, source, size);
    for (uint32_t done = 0, run; done < size; done += run) {
        Far to = far_add(target, done);
        uint32_t linear = machine_linear(machine, to), rom = image_segment_base(machine->image, ROM_SEGMENT);
        run = before_wrap(to, size - done);
        if (linear >= rom) continue;
        memmove(machine->memory + linear, (const uint8_t *)source + done, run < rom - linear ? run : rom - linear);
    }
}

// Start-up, the table of built-ins, and those that belong to no larger family.
#include "dos/boot.h"
#include "dos/interrupts.h"
#include "ops/string.h"
#include "pc/run.h"
#include "system/text.h"

const BuiltinFunction builtin_functions[BUILTIN_COUNT] = {
#define BUILTIN(NAME, name, ...) builtin_##name,
#include "pcode/builtins.def"
};

static void set_variables(Machine *machine) {
    // SaveInt00 is the first of a run of variables, one for each of these.
    static const uint8_t saved_vectors[] = {0x00, 0x02, 0x1B, 0x21, 0x23, 0x24, 0x34, 0x35, 0x36, 0x37,
                                            0x38, 0x39, 0x3A, 0x3B, 0x3C, 0x3D, 0x3E, 0x3F, 0x75};
    const Image *image = machine->image;
    for (size_t i = 0; i < COUNT_OF(saved_vectors); i++)
        memcpy(machine_anchor(machine, ANCHOR_SAVE_INT_00) + i * sizeof(Far), machine_vector(machine, saved_vectors[i]),
               sizeof(Far));
    store_u16(machine_anchor(machine, ANCHOR_PREFIX_SEG), PREFIX_SEGMENT);
    store_u16(machine_anchor(machine, ANCHOR_OVR_HEAP_ORG), (int32_t)image->heap_segment);
    store_u16(machine_anchor(machine, ANCHOR_OVR_HEAP_PTR), (int32_t)image->heap_segment);
    store_u16(machine_anchor(machine, ANCHOR_OVR_HEAP_END), (int32_t)image->heap_segment);
}

bool system_start(Machine *machine, const CommandLine *command, Buffer *problem) {
    System *system = machine->system = alloc_zeroed(sizeof *system);
    system->in_out_res = machine_anchor(machine, ANCHOR_IN_OUT_RES);
    system->standard_read = machine->image->anchors[ANCHOR_DRIVER_READ];
    system->standard_write = machine->image->anchors[ANCHOR_DRIVER_WRITE];
    machine->dos = &system->dos;
    PcOptions pc = command->pc;
    pc.is_headless |= command->dos.sandbox != NULL;
    if (!dos_start(&system->dos, &command->dos, problem) || !parameters_start(machine, command, problem) ||
        !pc_start(machine, &pc, problem)) {
        system_stop(machine);
        return false;
    }
    pc_connect(machine, &system->dos.streams, &system->dos.keyboard.position);
    boot_program(machine, buffer_text(&system->program_name), buffer_text(&system->tail),
                 machine->image->heap_end_segment);

    system->dos.end_program = system_end_program;
    dos_attach_services(machine);
    set_variables(machine);
    heap_start(machine);
    text_start(machine);
    return true;
}

void system_stop(Machine *machine) {
    System *system = machine->system;
    if (!system) return;
    if (machine->pc) pc_stop(machine);
    dos_stop(&system->dos);
    heap_stop(&system->heap);
    buffer_free(&system->program_name);
    buffer_free(&system->tail);
    buffer_free(&system->report);
    ARRAY_FREE(system->long_names);
    for (size_t i = 0; i < COUNT_OF(system->outputs); i++) free(system->outputs[i].name);
    free(system);
    machine->system = NULL;
}

bool name_argument(const Machine *machine, int index, char name[STRING_SIZE]) {
    uint8_t spare[STRING_SIZE];
    const uint8_t *string = string_argument(machine, index, spare);
    if (!string) return false;
    memcpy(name, string + 1, string[0]);
    name[string[0]] = 0;
    return true;
}

static bool count_characters(const Machine *machine, Far pchar, uint32_t most, uint32_t *length) {
    Span span = machine_span(machine, pchar);
    *length = (uint32_t)strnlen((const char *)span.at, bytes_least(span.room, most));
    if (*length < span.room) return true;
    while (*length < most && *machine_at(machine, far_add(pchar, *length))) ++*length;
    return machine_owns(machine, pchar, bytes_least(*length + 1, most));
}

bool pchar_length(const Machine *machine, Far pchar, uint32_t most, uint32_t *length) {
    *length = 0;
    return !pchar || count_characters(machine, pchar, most, length);
}

Step builtin_pchar_length(Machine *machine) {
    uint32_t length, most = (uint16_t)integer_argument(machine, 1);
    return count_characters(machine, far_argument(machine, 0), most, &length) ? done_with(machine, (int32_t)length)
                                                                              : STEP_DECLINED;
}

Step string_result(Machine *machine, Far target, uint32_t max, const void *characters, size_t length) {
    uint8_t kept = (uint8_t)(length < max ? length : max);
    if (string_set(machine_span(machine, target), characters, kept)) return STEP_DONE;
    if (!machine_owns(machine, target, kept + 1U)) return STEP_DECLINED;
    machine_write(machine, far_add(target, 1), characters, kept);
    machine_write(machine, target, &kept, 1);
    return STEP_DONE;
}

void word_result(Machine *machine, Far target, uint32_t value) {
    machine_write(machine, target, &(uint16_t){(uint16_t)value}, 2);
}

Step builtin_randomize(Machine *machine) {
    store_s32(machine_anchor(machine, ANCHOR_RAND_SEED), pc_seed(machine));
    return STEP_DONE;
}

// A dynamic method table is its parent's offset, two words of cache, a count, the indexes, and then the addresses.
Step builtin_dynamic_method(Machine *machine) {
    enum { VMT_DYNAMIC_TABLE = 4, TABLE_COUNT = 6, TABLE_INDEXES = 8, DEEPEST_ANCESTRY = 4096 };
    const uint8_t *data = machine_at(machine, far_make(machine->image->data_segment, 0));
    uint16_t link = (uint16_t)integer_argument(machine, 0), index = (uint16_t)integer_argument(machine, 1);
    int32_t table = link ? load_u16(data + (uint16_t)(link + VMT_DYNAMIC_TABLE)) : 0;
    for (int depth = 0; table && depth < DEEPEST_ANCESTRY; depth++, table = load_u16(data + table)) {
        int32_t count = load_u16(data + (uint16_t)(table + TABLE_COUNT));
        for (int32_t i = 0; i < count; i++)
            if (load_u16(data + (uint16_t)(table + TABLE_INDEXES + 2 * i)) == index)
                return done_with(machine, load_s32(data + (uint16_t)(table + TABLE_INDEXES + 2 * count + 4 * i)));
    }
    return machine_error(machine, ERROR_OBJECT_NOT_INITIALIZED, "the object has no dynamic method %u", index);
}

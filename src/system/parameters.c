// ParamCount and ParamStr.
//
// DOS passes one line of 126 characters, which TP7 splits at blanks on every call. Host arguments may hold blanks or be
// longer, so they are given as they came for as long as the program leaves that line alone.
#include "dos/boot.h"
#include "ops/string.h"
#include "system/state.h"

bool parameters_start(Machine *machine, const CommandLine *command, Buffer *problem) {
    machine->system->command = *command;
    dos_name_program(machine->dos, command->program, &machine->system->program_name);
    for (int i = 0; i < command->argument_count; i++) {
        size_t length = strlen(command->arguments[i]);
        if (length >= STRING_SIZE) {
            buffer_printf(problem, "argument %d has %zu characters, but ParamStr can give only 255", i + 1, length);
            return false;
        }
        buffer_byte(&machine->system->tail, ' ');
        buffer_puts(&machine->system->tail, command->arguments[i]);
    }
    if (command->argument_count <= INT16_MAX) return true;
    buffer_printf(problem, "there are %d arguments, but ParamCount can give only 32767", command->argument_count);
    return false;
}

typedef struct {
    int32_t count;
    const void *characters; // of the one that was asked for
    size_t length;
} Parameters;

static Parameters find_parameter(Machine *machine, int32_t wanted) {
    System *system = machine->system;
    const uint8_t *tail = machine_segment(machine, PREFIX_SEGMENT) + PSP_TAIL;
    Parameters found = {0, "", 0};
    if (tail[0] == bytes_least((uint32_t)system->tail.size, PSP_TAIL_LENGTH) &&
        memcmp(tail + 1, buffer_text(&system->tail), tail[0]) == 0) {
        found.count = system->command.argument_count;
        if (wanted >= 1 && wanted <= found.count) found.characters = system->command.arguments[wanted - 1];
        found.length = strlen(found.characters);
        return found;
    }
    for (size_t start = 1, end; start <= tail[0]; start = end + 1) {
        for (end = start; end <= tail[0] && tail[end] > ' ';) end++;
        if (end > start && ++found.count == wanted) found = (Parameters){found.count, tail + start, end - start};
    }
    return found;
}

Step builtin_param_count(Machine *machine) {
    return done_with(machine, find_parameter(machine, 0).count);
}

Step builtin_param_str(Machine *machine) {
    int32_t index = (uint16_t)integer_argument(machine, 1);
    const char *program = buffer_text(&machine->system->program_name);
    Parameters found = index ? find_parameter(machine, index) : (Parameters){0, program, strlen(program)};
    return string_result(machine, far_argument(machine, 0), STRING_SIZE - 1, found.characters, found.length);
}

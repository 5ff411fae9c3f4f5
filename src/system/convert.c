// Str, Val, and conversions between strings and PChars.
#include "ops/string.h"
#include "system/number.h"
#include "system/state.h"

// The last two arguments of Str, from `index` on, are the target and its declared length.
static Step str_result(Machine *machine, Field field, int index) {
    Far target = far_argument(machine, index);
    uint32_t max = (uint8_t)integer_argument(machine, index + 1);
    if (field.width > (int32_t)max) field.width = (int32_t)max; // blanks go before digits do
    if (field.width <= (int32_t)field.length)
        return string_result(machine, target, max, field.characters, field.length);
    uint8_t padded[STRING_SIZE];
    uint32_t blanks = (uint32_t)field.width - field.length;
    memset(padded, ' ', blanks);
    memcpy(padded + blanks, field.characters, field.length);
    return string_result(machine, target, max, padded, blanks + field.length);
}

Step builtin_str_int(Machine *machine) {
    uint8_t room[NUMBER_SIZE];
    int32_t width = (int16_t)integer_argument(machine, 1), max = (uint8_t)integer_argument(machine, 3);
    return str_result(machine, format_padded_integer(room, integer_argument(machine, 0), width < max ? width : max), 2);
}

Step builtin_str_real(Machine *machine) {
    const Value *arguments = machine->call.arguments;
    uint8_t room[NUMBER_SIZE];
    Field field = format_real(room, arguments[0].f, arguments[1].i, arguments[2].i);
    return str_result(machine, field, 3);
}

Step builtin_str_extended(Machine *machine) {
    const Value *arguments = machine->call.arguments;
    uint8_t room[NUMBER_SIZE];
    return str_result(machine, format_extended(room, arguments[0].x, arguments[1].i, arguments[2].i), 3);
}

uint32_t parse_result(Machine *machine, char kind, const uint8_t *text, uint32_t length) {
    if (kind == 'i') return number_parse_integer(text, length, &machine->result.i);
    if (kind == 'f') return number_parse_real(text, length, &machine->result.f);
    return number_parse_extended(text, length, &machine->result.x);
}

static Step val(Machine *machine, char kind) {
    uint8_t spare[STRING_SIZE];
    const uint8_t *string = string_argument(machine, 0, spare);
    if (!string || !machine_owns(machine, far_argument(machine, 1), 2)) return STEP_DECLINED;
    word_result(machine, far_argument(machine, 1), parse_result(machine, kind, string + 1, string[0]));
    return STEP_DONE;
}

Step builtin_val_int(Machine *machine) {
    return val(machine, 'i');
}

Step builtin_val_real(Machine *machine) {
    return val(machine, 'f');
}

Step builtin_val_extended(Machine *machine) {
    return val(machine, 'x');
}

Step builtin_string_from_pchar(Machine *machine) {
    uint8_t characters[STRING_SIZE];
    uint32_t length;
    if (!pchar_length(machine, far_argument(machine, 1), STRING_SIZE - 1, &length)) return STEP_DECLINED;
    machine_read(machine, far_argument(machine, 1), characters, length);
    return string_result(machine, far_argument(machine, 0), length, characters, length);
}

Step builtin_pchar_from_string(Machine *machine) {
    uint8_t spare[STRING_SIZE];
    const uint8_t *string = string_argument(machine, 1, spare);
    if (!string) return STEP_DECLINED;
    Far target = far_argument(machine, 0);
    uint32_t length = bytes_least(string[0], (uint16_t)integer_argument(machine, 2));
    if (!machine_owns(machine, target, length + 1)) return STEP_DECLINED;
    machine_write(machine, target, string + 1, length);
    machine_write(machine, far_add(target, length), "", 1);
    return STEP_DONE;
}

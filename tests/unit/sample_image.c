// A small valid image, and an assembler for it.
#include "sample_image.h"

#include <assert.h>
#include <ctype.h>

enum { ROUTINE_ROOM = 0x2000, JUMP_WIDTH = 3, MAX_LABELS = 8 };

typedef struct {
    Buffer code;
    struct {
        char name[16];
        uint32_t pc;
    } labels[MAX_LABELS];
} Assembler;

static uint32_t *label_pc(Assembler *assembler, const char *name) {
    size_t i = 0;
    while (*assembler->labels[i].name && strcmp(assembler->labels[i].name, name) != 0) i++;
    assert(i + 1 < MAX_LABELS && strlen(name) < sizeof assembler->labels[i].name);
    strcpy(assembler->labels[i].name, name);
    return &assembler->labels[i].pc;
}

static void put_operand(Assembler *assembler, char format, const char *word, uint32_t pc) {
    Buffer *code = &assembler->code;
    int32_t value = isalpha(*word) ? (int32_t)(*label_pc(assembler, word) - pc) : (int32_t)strtoll(word, NULL, 0);
    if (format == 'j') {
        pcode_patch(buffer_reserve(code, JUMP_WIDTH), value, JUMP_WIDTH);
        code->size += JUMP_WIDTH;
    } else if (format == 'g') {
        buffer_append(code, &value, 2);
    } else if (format == 's') {
        pcode_put_signed(code, value);
    } else {
        pcode_put_unsigned(code, (uint32_t)value);
    }
}

static void put_instruction(Assembler *assembler, char *text) {
    uint32_t pc = (uint32_t)assembler->code.size;
    if (strchr(text, ':')) {
        text += strspn(text, " ");
        *label_pc(assembler, strsep(&text, ":")) = pc;
    }
    char *rest, *suffix = strtok_r(text, " ", &rest);
    const char *name = strsep(&suffix, ".");
    Opcode op = 0;
    DataType type = 0;
    while (strcmp(opcodes[op].name, name) != 0) op++;
    while (suffix && strcmp(data_types[type].name, suffix) != 0) type++;
    pcode_put_opcode(&assembler->code, op, type);

    const char *formats = opcodes[op].operands;
    for (const char *word; (word = strtok_r(NULL, " ", &rest)); formats++) {
        if (!*formats) formats = "suj";
        put_operand(assembler, *formats, word, pc);
    }
}

// The first pass finds the labels.
void sample_assemble(Image *image, uint32_t routine, const char *text) {
    Assembler assembler = {0};
    for (int pass = 0; pass < 2; pass++) {
        assembler.code.size = 0;
        for (char *rest = arena_string(&image->arena, text, strlen(text)); rest;)
            put_instruction(&assembler, strsep(&rest, ";"));
    }
    Buffer *code = &assembler.code;
    image->routines[routine].code = code_copy(&image->arena, code->bytes, code->size);
    buffer_free(code);
}

static void add_routines(Image *image) {
    static const uint8_t parameters[] = {DATA_U16, PARAMETER_REF}, constants[32] = "\2Hi", lines[] = {0, 2, 1, 2};
    static const Routine routines[SAMPLE_ROUTINES] = {
        [MAIN] = {"Sample", .parent = NO_ROUTINE, .level = 1, .result = '-'},
        [SUBJECT] = {"Subject", .parent = NO_ROUTINE, .level = 1, .flags = ROUTINE_HAS_NESTED, .frame_size = 16,
                     .result = '-', .constants = {constants, sizeof constants}, .lines = {lines, sizeof lines}},
        [CHILD] = {"Child", .parent = SUBJECT, .level = 2, .result = '-'},
        [FUNCTION] = {"Function", .parent = NO_ROUTINE, .level = 1, .flags = ROUTINE_HAS_NESTED | ROUTINE_FAR,
                      .parameters = {parameters, sizeof parameters}, .result = 'i'},
        [STRANGER] = {"Stranger", .parent = FUNCTION, .level = 2, .result = '-'},
        [HANDLER] = {"Handler", .parent = NO_ROUTINE, .level = 1, .flags = ROUTINE_INTERRUPT, .result = '-'},
    };
    image->routines = arena_copy(&image->arena, routines, sizeof routines);
    image->routine_count = SAMPLE_ROUTINES;
    for (uint32_t i = 0; i < SAMPLE_ROUTINES; i++) {
        image->routines[i].constants_address = far_make(FIRST_CODE_SEGMENT, i * ROUTINE_ROOM);
        image->routines[i].address = far_add(image->routines[i].constants_address, sizeof constants);
        sample_assemble(image, i, "ENTER; RETURN");
    }
    sample_assemble(image, MAIN, "ENTER; CALL 1; CONST 0; BUILTIN 0");
    sample_assemble(
        image, SUBJECT,
        "ENTER; top: CONST 7; ARG.u16; CONST_ADDR 0 3; ARG_REF; CALL 3; RESULT.s16; STORE_LOCAL.s16 -2;"
        "LOAD_GLOBAL.u8 4; CASE done 2 1 0 top 5 2 next; next: CONST 3; CONST_SET 0 1 2; SET_IN; JUMP_IF done;"
        "CONST_FLOAT 8; STORE_LOCAL.double -16; CALL 2; done: RETURN");
    sample_assemble(image, CHILD, "ENTER; CONST_EXTENDED 0; STORE_OUTER.extended 1 -16; RETURN");
    image->routines[CHILD].constants = image->routines[SUBJECT].constants;
    sample_assemble(image, FUNCTION, "ENTER; LOAD_LOCAL.u16 10; RETURN_VALUE.s16");
}

Image *sample_image_new(void) {
    static const Unit unit = {"Sample", FIRST_CODE_SEGMENT, SAMPLE_ROUTINES * ROUTINE_ROOM, .code_size = 100};
    static const char *const file = "sample.pas";
    static const Variable variables[] = {{"Total", "LongInt", NO_ROUTINE, 0, 2, 4},
                                         {"N", "Integer", SUBJECT, 0, -2, 2}};
    Image *image = alloc_zeroed(sizeof *image);
    *image = (Image){.unit_count = 1,
                     .file_count = 1,
                     .variable_count = COUNT_OF(variables),
                     .data_segment = 0x1000,
                     .data = {(const uint8_t *)"\0\0data", 6},
                     .data_size = 0x400,
                     .stack_segment = 0x1040,
                     .stack_size = 0x4000,
                     .heap_segment = 0x1440,
                     .heap_end_segment = 0xA000};
    image->units = arena_copy(&image->arena, &unit, sizeof unit);
    image->files = arena_copy(&image->arena, &file, sizeof file);
    image->variables = arena_copy(&image->arena, variables, sizeof variables);
    for (int anchor = 0; anchor < ANCHOR_COUNT; anchor++) image->anchors[anchor] = far_make(0x1000, 8 + 4 * anchor);
    add_routines(image);
    return image;
}

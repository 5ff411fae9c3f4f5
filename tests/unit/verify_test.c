// Each rule of the verifier, at its edge and one step past it.
#include "pcode/verify.h"

#include "sample_image.h"
#include "testing.h"

#define VALID NULL

// Frees the image. `fault` is part of the expected message.
static void expect(Image *image, const char *fault, const char *what) {
    Buffer problem = {0};
    bool is_valid = verify_image(image, &problem);
    if (is_valid != !fault || (fault && !strstr(buffer_text(&problem), fault)))
        fail_msg("%.200s: wanted '%s', got '%s'", what, fault ? fault : "", buffer_text(&problem));
    buffer_free(&problem);
    image_free(image);
}

static void expect_code(uint32_t routine, const char *text, const char *fault) {
    Image *image = sample_image_new();
    sample_assemble(image, routine, text);
    expect(image, fault, text);
}

typedef struct {
    const char *body; // between ENTER and RETURN
    const char *fault;
} Row;

static void expect_rows(uint32_t routine, const Row *rows, size_t count) {
    for (const Row *row = rows; row < rows + count; row++) {
        Buffer text = {0};
        buffer_printf(&text, "ENTER; %s; end: RETURN", row->body);
        expect_code(routine, buffer_text(&text), row->fault);
        buffer_free(&text);
    }
}

static void test_expression_stack(void **state) {
    (void)state;
    static const Row rows[] = {
        {"CONST 1; CONST 2; ADD; STORE_GLOBAL.u8 0", VALID},
        {"CONST 1; ADD; STORE_GLOBAL.u8 0", "underflows"},
        {"CONST 1; STORE_GLOBAL.real 0", "wrong kind"},
        {"CONST_FLOAT 0; CONST 1; ADD; STORE_GLOBAL.u8 0", "wrong kind"},
        {"CONST_FLOAT 0; BUILTIN 0", "wrong kind"},
        {"CONST 1; CONST 2; STORE_GLOBAL.u8 0", "leaves values"},
        {"CONST 1", "leaves values"},
    };
    expect_rows(SUBJECT, rows, COUNT_OF(rows));
}

static void test_operands(void **state) {
    (void)state;
    static const Row rows[] = {
        {"CONST_FLOAT 24; STORE_GLOBAL.double 0", VALID},
        {"CONST_FLOAT 25; STORE_GLOBAL.double 0", "no such constant"},
        {"CONST_EXTENDED 22; STORE_GLOBAL.comp 0", VALID},
        {"CONST_EXTENDED 23; STORE_GLOBAL.comp 0", "no such constant"},
        {"CONST_ADDR 30 2; JUMP_IF end", VALID},
        {"CONST_ADDR 0xFFFFFFFF 2; JUMP_IF end", "no such constant"},
        {"CONST 0; CONST_SET 0 0 32; STORE_SET 31 1", VALID},
        {"CONST 0; CONST_SET 1 0 32; STORE_SET 0 1", "no such constant"},
        {"CONST 0; CONST_SET 0 1 32; STORE_SET 0 1", "256 members"},
        {"CONST 0; CONST_SET 0 0 0; STORE_SET 31 2", "256 members"},
        {"CONST 0; CONST 0; LOAD_SET 0 33; STORE_SET 0 1", "256 members"},
        {"GLOBAL_ADDR 2 65536; JUMP_IF end", VALID},
        {"GLOBAL_ADDR 2 65537; JUMP_IF end", "larger than a segment"},
        {"LOCAL_ADDR -16 65536; JUMP_IF end", VALID},
        {"LOCAL_ADDR -16 65537; JUMP_IF end", "outside the stack"},
        {"LOAD_LOCAL.u8 -17; JUMP_IF end", "outside the stack"},
        {"CONST 0; STORE_LOCAL.u16 65534", VALID},
        {"CONST 0; STORE_LOCAL.u16 65535", "outside the stack"},
        {"LOAD_OUTER.u8 1 0; JUMP_IF end", "that level"},
        {"CONST 0; CONST 0; INDEX -5 65536 65536; FIELD 65536; LOAD.u8 65536; JUMP_IF end", VALID},
        {"CONST 0; CONST 0; INDEX 0 65537 1; JUMP_IF end", "larger than a segment"},
        {"CONST 0; CONST 0; INDEX 0 1 65537; JUMP_IF end", "larger than a segment"},
        {"CONST 0; FIELD 65537; JUMP_IF end", "larger than a segment"},
        {"CONST 0; CHECK_RANGE 3 3; JUMP_IF end", VALID},
        {"CONST 0; CHECK_INDEX 3 2; JUMP_IF end", "range is empty"},
        {"ROUTINE_ADDR 5; JUMP_IF end", VALID},
        {"ROUTINE_ADDR 6; JUMP_IF end", "no such routine"},
        {"BUILTIN 9999", "not an instruction"},
    };
    expect_rows(SUBJECT, rows, COUNT_OF(rows));
    static const Row nested_rows[] = {
        {"OUTER_ADDR 1 -16 2; JUMP_IF end", VALID},
        {"OUTER_ADDR 1 -17 2; JUMP_IF end", "outside the stack"},
        {"LOAD_OUTER.u8 0 0; JUMP_IF end", "that level"},
        {"CONST 0; STORE_OUTER.u8 2 0", "that level"},
    };
    expect_rows(CHILD, nested_rows, COUNT_OF(nested_rows));
}

static void test_control(void **state) {
    (void)state;
    static const Row rows[] = {
        {"JUMP test; body: CALL 2; test: CONST 1; JUMP_IF body", VALID},
        {"ENTER", "ENTER must come first"},
        {"JUMP -1", "leaves the routine"},
        {"JUMP 5", "leaves the routine"},
        {"JUMP 1", "inside a statement"},
        {"JUMP mid; CONST 1; mid: JUMP_IF end", "inside a statement"},
        {"CONST 1; mid: NEG; JUMP_IF mid", "inside a statement"},
        {"CONST 1; CASE end 2 -3 4 end 2 0 end", VALID},
        {"CONST 1; CASE end 2 -3 5 end 2 0 end", "do not rise"},
        {"CONST 1; CASE end 1 0x7FFFFFFF 1 end", "do not rise"},
        {"CONST 1; CASE end 1 0 0 999", "leaves the routine"},
        {"CONST 1; CASE end 9 0 0 end", "not an instruction"},
    };
    expect_rows(SUBJECT, rows, COUNT_OF(rows));
    expect_code(SUBJECT, "RETURN", "ENTER must come first");
    expect_code(SUBJECT, "ENTER; top: JUMP top", VALID);
    expect_code(SUBJECT, "ENTER; top: CONST 1; JUMP_IF top", "off the end");
    expect_code(SUBJECT, "ENTER; RETURN; CONST 1", "off the end");
    expect_code(SUBJECT, "ENTER; CONST 1; RETURN_VALUE.u8", "does not match the routine's result");
    expect_code(FUNCTION, "ENTER; RETURN", "does not match the routine's result");
    expect_code(FUNCTION, "ENTER; LOAD_GLOBAL.real 0; RETURN_VALUE.real", "does not match the routine's result");
    expect_code(MAIN, "ENTER; RETURN", "nowhere to return");
    expect_code(MAIN, "ENTER; CONST 0; BUILTIN 0; RETURN", VALID);
    expect_code(MAIN, "ENTER; JUMP end; CONST 0; BUILTIN 0; end: RETURN", "nowhere to return");
}

static void test_calls(void **state) {
    (void)state;
    static const Row rows[] = {
        {"CONST 1; ARG.u16; CONST 1; JUMP_IF on; CALL 2; on: CONST 0; ARG_REF; CALL 3; RESULT.u8; JUMP_IF end", VALID},
        {"CONST 1; JUMP_IF b; CONST 1; ARG.s32; JUMP c; b: CONST 2; ARG.s32; c: CONST 0; CALL_INDIRECT 1", VALID},
        {"CONST 1; JUMP_IF b; CONST 1; ARG.s32; JUMP c; b: CONST 2; ARG.u16; c: CONST 0; CALL_INDIRECT 1", "two paths"},
        {"CONST 1; JUMP_IF b; CONST 1; ARG.s32; b: CONST 0; CALL_INDIRECT 1", "two paths"},
        {"CONST 1; ARG.u16; top: CONST 1; JUMP_IF top; CONST 0; CALL_INDIRECT 1", "left over"},
        {"CONST 1; ARG.u16; top: CONST 0; CALL_INDIRECT 1; JUMP top", "two paths"},
        {"CONST 1; ARG.u16", "left over"},
        {"CONST 1; ARG.s16; CONST 0; CALL_INDIRECT 1", "neither u16 nor s32"},
        {"CONST 1; ARG.u16; CONST 0; CALL_INDIRECT 2", "lacks arguments"},
        {"CONST 0; ARG_REF; CALL 3", "lacks arguments"},
        {"CONST 1; ARG.u16; CONST 0; ARG.s32; CALL 3", "does not match its parameter"},
        {"CALL 0", "cannot be called"},
        {"CALL 5", "cannot be called"},
        {"CALL 4", "outside its parent"},
        {"CALL 6", "no such routine"},
        {"RESULT.u8; JUMP_IF end", "no result"},
        {"CALL 2; RESULT.u8; JUMP_IF end", "no result"},
        {"BUILTIN 4; RESULT.s32; JUMP_IF end", VALID},
        {"BUILTIN 4; RESULT.real; STORE_GLOBAL.real 0", "no result"},
        {"BUILTIN 4; RESULT.s32; JUMP_IF end; RESULT.s32; JUMP_IF end", "no result"},
        {"BUILTIN 4; top: RESULT.s32; JUMP_IF top", "between a call and its RESULT"},
        {"CONST 0; CALL_INDIRECT 0; RESULT.comp; STORE_GLOBAL.comp 0", VALID},
        {"CONST 2; ALLOCATE", "does not declare"},
    };
    expect_rows(SUBJECT, rows, COUNT_OF(rows));
    expect_code(CHILD, "ENTER; CALL 2; CALL 1; RETURN", VALID);

    for (int pushes = 0; pushes < 2; pushes++) {
        Image *image = sample_image_new();
        image->routines[SUBJECT].flags |= ROUTINE_ALLOCATES;
        sample_assemble(image, SUBJECT,
                        pushes ? "ENTER; CONST 1; ARG.u16; CONST 2; ALLOCATE; CONST 0; CALL_INDIRECT 1; RETURN"
                               : "ENTER; CONST 2; ALLOCATE; RESULT.s32; STORE_LOCAL.s32 -4; RETURN");
        expect(image, pushes ? "left over" : VALID, "ALLOCATE");
    }
}

// The body is a constant, `count` times `first`, `count` times `second`, and an instruction that takes the value.
static void expect_limit(const char *first, const char *second, int count, const char *fault) {
    for (int excess = 0; excess < 2; excess++) {
        Buffer text = {0};
        buffer_puts(&text, "ENTER; CONST 1;");
        for (int i = 0; i < 2 * (count + excess); i++) buffer_puts(&text, i < count + excess ? first : second);
        buffer_puts(&text, "BUILTIN 0");
        expect_code(SUBJECT, buffer_text(&text), excess ? fault : VALID);
        buffer_free(&text);
    }
}

static void test_limits(void **state) {
    (void)state;
    expect_limit("CONST 1;", "ADD;", MAX_EXPRESSION_DEPTH - 1, "overflows");
    expect_limit("NEG;", "", MAX_EXPRESSION_HEIGHT - 2, "too tall");
    expect_limit("ARG.u16; CONST 1;", "", MAX_PENDING_ARGUMENTS, "too many arguments");
}

#define EXPECT_CHANGE(change, fault) (image = sample_image_new(), (change), expect(image, fault, #change))

static void test_segments(void **state) {
    (void)state;
    Image *image;
    EXPECT_CHANGE(image->units[0].segment--, "out of order");
    EXPECT_CHANGE(image->units[0].size = 0xDF00, VALID);
    EXPECT_CHANGE(image->units[0].size = 0xDF01, "starts inside the code");
    EXPECT_CHANGE(image->data_size = SEGMENT_SIZE + 1, "too large");
    EXPECT_CHANGE(image->data.size = image->data_size + 1, "too large");
    EXPECT_CHANGE(image->data_size++, "stack starts inside");
    EXPECT_CHANGE(image->stack_size = 1024, VALID);
    EXPECT_CHANGE(image->stack_size = 1022, "stack size");
    EXPECT_CHANGE(image->stack_size = 1025, "stack size");
    EXPECT_CHANGE(image->stack_size = 65522, "stack size");
    EXPECT_CHANGE(image->stack_size += 2, "heap starts inside");
    EXPECT_CHANGE(image->stack_segment += 1U << 28, "heap starts inside");
    EXPECT_CHANGE(image->heap_end_segment = image->heap_segment, VALID);
    EXPECT_CHANGE(image->heap_end_segment = image->heap_segment - 1, "heap ends");
    EXPECT_CHANGE(image->heap_end_segment++, "heap ends");
    EXPECT_CHANGE(image->anchors[ANCHOR_COUNT - 1] = 0, "System's");
    EXPECT_CHANGE(image->anchors[0] = far_make(image->stack_segment, 0), "System's");
}

static void test_tables(void **state) {
    (void)state;
    Image *image;
    EXPECT_CHANGE(image->main = SAMPLE_ROUTINES, "no main program");
    EXPECT_CHANGE(image->main = CHILD, "main program is nested");
    EXPECT_CHANGE(image->variables[1].routine = SAMPLE_ROUTINES, "a variable");
    EXPECT_CHANGE(image->variables[0].unit = 1, "a variable");
    EXPECT_CHANGE(image->routines[CHILD].address = image->routines[MAIN].address, "same address");
    EXPECT_CHANGE(image->routines[CHILD].address = far_make(image->data_segment, 0), "outside the code");
    EXPECT_CHANGE(image->routines[CHILD].constants_address = 0, "constants lie outside");
    EXPECT_CHANGE(image->routines[CHILD].code.size = 0, "no code");
    EXPECT_CHANGE(image->routines[CHILD].unit = 1, "unit does not exist");
    EXPECT_CHANGE(image->routines[CHILD].flags = 1U << 20, "unknown flag");
    EXPECT_CHANGE(image->routines[CHILD].frame_size = SEGMENT_SIZE - 2, VALID);
    EXPECT_CHANGE(image->routines[CHILD].frame_size = SEGMENT_SIZE, "frame size");
    EXPECT_CHANGE(image->routines[CHILD].frame_size = 3, "frame size");
    EXPECT_CHANGE(image->routines[CHILD].result = 's', "unknown kind");
    EXPECT_CHANGE(image->routines[CHILD].parameters = ((Code){(const uint8_t *)"x", 1}), "unknown type");
    EXPECT_CHANGE(image->routines[CHILD].parent = SAMPLE_ROUTINES, "parent does not exist");
    EXPECT_CHANGE(image->routines[CHILD].parent = NO_ROUTINE, "no parent");
    EXPECT_CHANGE(image->routines[CHILD].parent = CHILD, "its level");
    EXPECT_CHANGE(image->routines[CHILD].parent = HANDLER, "display");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_expression_stack), cmocka_unit_test(test_operands),
        cmocka_unit_test(test_control),          cmocka_unit_test(test_calls),
        cmocka_unit_test(test_limits),           cmocka_unit_test(test_segments),
        cmocka_unit_test(test_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The inspection library, on a real machine that has been stopped in the middle of a program.
#include "compiler/compiler.h"
#include "inspect/inspector.h"
#include "interp/interp.h"
#include "machine/os9_settings.h"
#include "pcode/image_file.h"
#include "pcode/verify.h"
#include "testing.h"

static const char program[] =
    "program Sample;\n"
    "const Limit = 300; Greeting = 'it''s'#10; Half = 0.5; Vowels = ['a', 'e'];\n"
    "type Colour = (Red, Green, Blue, Black); PNode = ^TNode; TNode = record Value: Integer; Next: PNode end;\n"
    "  TShape = record case Kind: Colour of Red, Blue..Black: (Side: Byte);\n"
    "    Green: (case Boolean of False: (Wide: Word); True: (Low, High: Byte)) end;\n"
    "  TBase = object X: Integer; constructor Init; procedure Run(Step: Real); virtual; end;\n"
    "  TChild = object(TBase) Y: LongInt; end;\n"
    "var First, Second: TNode; Shapes: array[Red..Green] of TShape; Child: TChild; Any: ^TBase;\n"
    "  Colours: set of Colour; Zeros: array[1..50] of Word; Tail: Byte absolute Second; Mode: Byte absolute $40:$49;\n"
    "procedure Outer(Name: string; var Total: Integer; const Items: array of Word);\n"
    "var Local: Char;\n"
    "  function Inner(Depth: Integer): Integer;\n"
    "  var Node: PNode;\n"
    "  begin Inner := 7; Node := @First;\n"
    "    with Node^.Next^ do\n"
    "      repeat Inc(Value, Depth - 2) until False\n"
    "  end;\n"
    "begin Local := 'q'; Inner(2) end;\n"
    "constructor TBase.Init; begin end;\n"
    "procedure TBase.Run(Step: Real); begin Outer('abc', X, Zeros) end;\n"
    "begin First.Value := 1; First.Next := @Second; Second.Value := 258; Colours := [Red..Blue];\n"
    "  Shapes[Red].Kind := Black; Shapes[Red].Side := 4; Shapes[Green].Kind := Green; Shapes[Green].Wide := $102;\n"
    "  Zeros[50] := Tail + Mode; Child.Init; Child.X := -5; Child.Y := 70000; Any := @Child; Any^.Run(0.1)\n"
    "end.\n";

typedef struct {
    Image *image;
    Machine *machine;
    Inspector *inspector;
    Activation top;
    Os9Settings os9;
    Buffer text;
} Stopped;

// The image is stored and read again, so that the file format is tested too.
static Image *stored_image(void) {
    CompileResult result = compile("sample.pas", (Code){(const uint8_t *)program, sizeof program - 1},
                                   &(CompileOptions){.wants_symbols = true});
    assert_non_null(result.image);
    Buffer file = {0}, problem = {0};
    image_file_write(result.image, &file);
    Image *image = image_file_read((Code){file.bytes, (uint32_t)file.size}, &problem);
    if (!image) fail_msg("%s", buffer_text(&problem));
    image_free(result.image);
    compile_result_free(&result);
    buffer_free(&file);
    return image;
}

static int stop_in_loop(void **state) {
    Stopped *stopped = *state = alloc_zeroed(sizeof *stopped);
    stopped->image = stored_image();
    stopped->machine = machine_new(stopped->image);
    stopped->machine->os9 = &stopped->os9;
    *machine_at(stopped->machine, far_make(0x40, 0x49)) = 3;
    Interp *interp = interp_new(stopped->machine);
    assert_int_equal(interp_run(interp, 100).reason, PAUSE_POLL);
    interp_free(interp);
    stopped->inspector = inspector_new(stopped->image, stopped->machine);
    stopped->top = inspect_activation(stopped->inspector, stopped->machine->depth - 1);
    return 0;
}

static int release(void **state) {
    Stopped *stopped = *state;
    inspector_free(stopped->inspector);
    machine_free(stopped->machine);
    image_free(stopped->image);
    buffer_free(&stopped->text);
    free(stopped);
    return 0;
}

static void expect_text(Stopped *stopped, const char *expected) {
    assert_string_equal(buffer_text(&stopped->text), expected);
    stopped->text.size = 0;
}

static Datum named(const Stopped *stopped, const char *name) {
    Datum datum;
    assert_non_null(inspect_lookup(stopped->inspector, stopped->top, name, &datum));
    return datum;
}

static void test_values_by_name(void **state) {
    static const char *const cases[][2] = {
        {"depth", "2"},
        {"Inner", "7"},
        {"Value", "258"},
        {"Local", "'q'"},
        {"Name", "'abc'"},
        {"Total", "-5"},
        {"Items", "(0 {49 times}, 5)"},
        {"Limit", "300"},
        {"Greeting", "'it''s'#10"},
        {"Half", "0.5"},
        {"Vowels", "['a', 'e']"},
        {"Blue", "Blue"},
        {"Colours", "[Red..Blue]"},
        {"Second", "(Value: 258; Next: nil)"},
        {"Shapes", "((Kind: Black; Side: 4), (Kind: Green; Wide: 258; Low: 2; High: 1))"},
        {"Tail", "2"},
        {"Mode", "3"},
        {"MaxInt", "32767"},
    };
    Stopped *stopped = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        datum_text(stopped->inspector, named(stopped, cases[i][0]), 200, &stopped->text);
        expect_text(stopped, cases[i][1]);
    }
    Datum datum;
    assert_null(inspect_lookup(stopped->inspector, stopped->top, "Step", &datum));
}

static void test_an_object_shows_its_actual_type(void **state) {
    Stopped *stopped = *state;
    Datum object = datum_child(stopped->inspector, named(stopped, "Any"), 0, &stopped->text);
    datum_text(stopped->inspector, object, 200, &stopped->text);
    expect_text(stopped, "^TChild(X: -5; Y: 70000)");
}

static void test_calls(void **state) {
    Stopped *stopped = *state;
    for (uint32_t i = 0; i < stopped->machine->depth; i++) {
        activation_text(stopped->inspector, inspect_activation(stopped->inspector, i), 8, &stopped->text);
        buffer_byte(&stopped->text, ' ');
    }
    expect_text(stopped, "Sample TBase.Run(Step = 0.1) Outer(Name = 'abc', Total = -5, Items = (0 {49 times}, ...)) "
                         "Inner(Depth = 2) ");
}

static void test_frame_parts(void **state) {
    Stopped *stopped = *state;
    FrameParts parts = inspect_frame_parts(stopped->inspector, activation_position(stopped->top).routine);
    ARRAY_EACH (part, parts)
        buffer_printf(&stopped->text, "%c%s %d+%u ", "RPSACLT"[part->kind],
                      part -> symbol ? part -> symbol -> name : "", part->offset, part->size);
    expect_text(stopped, "PDepth 6+2 S 4+2 A 2+2 C 0+2 RInner -2+2 LNode -6+4 T -10+4 ");
    ARRAY_FREE(parts);
}

static void name_address(Stopped *stopped, const char *variable, uint32_t offset, uint32_t size, const char *expected) {
    uint32_t linear = machine_linear(stopped->machine, named(stopped, variable).address) + offset;
    inspect_name_address(stopped->inspector, stopped->top, linear, size, &stopped->text);
    expect_text(stopped, expected);
}

static void test_addresses_have_names(void **state) {
    name_address(*state, "Shapes", 3, 3, "Shapes[Green]");
    name_address(*state, "Shapes", 4, 1, "Shapes[Green].Wide");
    name_address(*state, "Items", 2, 2, "Zeros[2]");
    name_address(*state, "Total", 0, 2, "Child.X");
    name_address(*state, "Local", 0, 1, "Local");
    name_address(*state, "Mode", 1, 1, "");
}

static void show_everything(Stopped *stopped) {
    const Image *image = stopped->image;
    Inspector *inspector = inspector_new(image, stopped->machine);
    for (const ImageSymbol *symbol = image->symbols; symbol < image->symbols + image->symbol_count; symbol++) {
        Datum datum;
        inspect_lookup(inspector, stopped->top, symbol->name, &datum);
        datum_text(inspector, datum, 100, &stopped->text);
        if (datum.type)
            inspect_narrow(inspector, datum, machine_linear(stopped->machine, datum.address), 1, &stopped->text);
    }
    activation_text(inspector, stopped->top, 100, &stopped->text);
    inspector_free(inspector);
    stopped->text.size = 0;
}

// The sanitizers judge this one too.
static void test_damaged_symbols_are_refused_or_harmless(void **state) {
    enum { MUTANTS = 1500 };
    Stopped *stopped = *state;
    Image *image = stopped->image;
    unsigned short seed[3] = {1, 2, 3};
    int refused = 0;
    for (int i = 0; i < MUTANTS; i++) {
        ImageType *type = &image->types[nrand48(seed) % image->type_count];
        ImageSymbol *symbol = &image->symbols[nrand48(seed) % image->symbol_count];
        void *const fields[] = {
            &type->kind,   &type->data,         &type->size,         &type->low,     &type->high,     &type->base,
            &type->index,  &type->first_member, &type->member_count, &type->link,    &symbol->kind,   &symbol->flags,
            &symbol->type, &symbol->routine,    &symbol->place,      &symbol->level, &symbol->offset, &symbol->variant};
        int32_t *field = fields[nrand48(seed) % COUNT_OF(fields)], before = *field;
        *field = nrand48(seed) % 4 ? (int32_t)(nrand48(seed) % 40) - 1 : (int32_t)jrand48(seed);
        if (verify_symbols_fault(image))
            refused++;
        else
            show_everything(stopped);
        *field = before;
    }
    assert_in_range(refused, MUTANTS / 10, MUTANTS / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_values_by_name),
                                       cmocka_unit_test(test_an_object_shows_its_actual_type),
                                       cmocka_unit_test(test_calls),
                                       cmocka_unit_test(test_frame_parts),
                                       cmocka_unit_test(test_addresses_have_names),
                                       cmocka_unit_test(test_damaged_symbols_are_refused_or_harmless)};
    return cmocka_run_group_tests(tests, stop_in_loop, release);
}

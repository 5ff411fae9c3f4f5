// What lies outside the block of an explored program. Input is read once and served again, files are never really
// closed, and output is dropped, or kept as part of the state.
#include "base/bounds.h"
#include "dos/dos.h"
#include "explore/state.h"

enum { OUTPUT_PIECE = 32 };

static ptrdiff_t supply_input(void *context, uint8_t *bytes, size_t size) {
    Explorer *explorer = context;
    World *world = &explorer->world;
    const Stream *stream = explorer->machine->dos->streams.input;
    if ((size_t)stream->start >= world->input.size && !world->input_has_ended) {
        ptrdiff_t got = stream_read_descriptor(stream->descriptor, buffer_reserve(&world->input, size), size);
        world->input_has_ended = got <= 0;
        if (got > 0) world->input.size += (size_t)got;
    }
    int64_t given = least((int64_t)size, (int64_t)world->input.size - stream->start);
    if (given > 0) memcpy(bytes, world->input.bytes + stream->start, (size_t)given);
    return most(given, 0);
}

static bool drop_output(void *context, const uint8_t *bytes, size_t size) {
    (void)context, (void)bytes, (void)size;
    return true;
}

// Whole pieces form a list from the last to the first, so that runs share the beginnings of their outputs.
static bool keep_output(void *context, const uint8_t *bytes, size_t size) {
    Explorer *explorer = context;
    World *world = &explorer->world;
    for (size_t i = 0; i < size; i++) {
        buffer_byte(&world->output_end, bytes[i]);
        if (world->output_end.size < OUTPUT_PIECE) continue;
        buffer_append(&world->output_end, &world->output, sizeof world->output);
        world->output = table_intern(&explorer->snapshots.texts, world->output_end.bytes, world->output_end.size) + 1;
        world->output_end.size = 0;
    }
    return true;
}

void world_output(const Explorer *explorer, Buffer *text) {
    const World *world = &explorer->world;
    Numbers pieces = {0};
    for (uint32_t piece = world->output; piece;) {
        ARRAY_PUSH(pieces, piece - 1);
        piece = (uint32_t)load_s32(table_string(&explorer->snapshots.texts, piece - 1).bytes + OUTPUT_PIECE);
    }
    for (uint32_t left = pieces.count + 1; left--;) {
        Code piece = left ? (Code){table_string(&explorer->snapshots.texts, pieces.items[left - 1]).bytes, OUTPUT_PIECE}
                          : (Code){world->output_end.bytes, (uint32_t)world->output_end.size};
        for (uint32_t i = 0; i < piece.size; i++) {
            if (piece.bytes[i] == '\n' && text->size && text->bytes[text->size - 1] == '\r') text->size--;
            buffer_byte(text, piece.bytes[i]);
        }
    }
    ARRAY_FREE(pieces);
}

// The time and the numbers of processes are part of a state only in a program that can see them.
static void survey(World *world, const Image *image) {
    for (const Routine *routine = image->routines; routine < image->routines + image->routine_count; routine++) {
        Instruction instruction;
        for (uint32_t pc = 0; pcode_decode(routine->code, pc, &instruction); pc = instruction.next) {
            world->reads_clock |= instruction.op == OP_BUILTIN && instruction.operands[0] == BUILTIN_PROCESS_CLOCK;
            world->reads_numbers |= instruction.op == OP_BUILTIN && instruction.operands[0] == BUILTIN_PROCESS_NUMBER;
        }
    }
}

void world_start(Explorer *explorer) {
    Streams *streams = &explorer->machine->dos->streams;
    streams->context = explorer;
    streams->before_lending = NULL;
    streams->input->supply = supply_input;
    streams->output->divert = explorer->options->wants_outcomes ? keep_output : drop_output;
    streams->error->divert = drop_output;
    survey(&explorer->world, explorer->machine->image);
}

void world_stop(Explorer *explorer) {
    Streams *streams = &explorer->machine->dos->streams;
    streams->input->supply = NULL;
    streams->output->divert = drop_output;
    buffer_free(&explorer->world.input);
    buffer_free(&explorer->world.output_end);
    ARRAY_FREE(explorer->world.kept_open);
}

// No file is ever really closed, so that an earlier state can have it back.
static void keep_open(World *world, const Handle *handle) {
    if (handle->kind != HANDLE_FILE) return;
    ARRAY_EACH (stream, world->kept_open)
        if (*stream == handle_stream(handle)) return;
    handle_stream(handle)->users++;
    ARRAY_PUSH(world->kept_open, handle_stream(handle));
}

// The keyboard stands in for the standard handles, under the number of the last of them.
typedef struct __attribute__((packed)) {
    uint8_t number, kind, after_return;
    int64_t position;
    Stream *source, *sink;
} StoredHandle;

uint32_t world_save_files(Explorer *explorer) {
    Dos *dos = explorer->machine->dos;
    Buffer *record = &explorer->snapshots.scratch;
    record->size = 0;
    for (uint32_t number = DOS_PRINTER; number < DOS_HANDLE_COUNT; number++) {
        if (number != DOS_PRINTER && !dos->handles[number]) continue;
        const Handle *handle = number == DOS_PRINTER ? &dos->keyboard : dos->handles[number];
        keep_open(&explorer->world, handle);
        StoredHandle stored = {(uint8_t)number,  (uint8_t)handle->kind, handle->after_return,
                               handle->position, handle->source,        handle->sink};
        buffer_append(record, &stored, sizeof stored);
    }
    return table_intern(&explorer->snapshots.texts, record->bytes, record->size);
}

void world_restore_files(Explorer *explorer, uint32_t files) {
    Dos *dos = explorer->machine->dos;
    Code record = table_string(&explorer->snapshots.texts, explorer->world.files = files);
    for (uint32_t number = DOS_PRINTER + 1; number < DOS_HANDLE_COUNT; number++)
        if (dos->handles[number]) dos_close(dos, number);
    for (const StoredHandle *stored = (const StoredHandle *)record.bytes; record.size; stored++) {
        Handle *handle = &dos->keyboard;
        if (stored->number != DOS_PRINTER) handle = dos->handles[stored->number] = alloc_zeroed(sizeof *handle);
        *handle = (Handle){stored->kind, 1, stored->source, stored->sink, stored->position, stored->after_return};
        if (handle->kind == HANDLE_FILE) handle_stream(handle)->users++;
        record.size -= sizeof *stored;
    }
}

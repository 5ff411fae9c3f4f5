// The built-ins, as an explored program gets them. Input is read once and served again; output is dropped, or kept as
// part of the state; and whatever could not be taken back is refused.
#include "base/bounds.h"
#include "explore/state.h"
#include "system/file_record.h"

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

Step world_refuse(Explorer *explorer, const char *what) {
    Exploration *exploration = explorer->exploration;
    const Machine *machine = explorer->machine;
    const Frame *frame = frames_top(machine);
    while (frame > machine->frames && machine->image->routines[frame->at.routine].flags & ROUTINE_STANDARD) frame--;
    SourceLine source = image_source_line(machine->image, &machine->image->routines[frame->at.routine], frame->at.pc);
    exploration->verdict = VERDICT_REFUSED;
    buffer_printf(&exploration->report, "the program %s", what);
    if (source.file) buffer_printf(&exploration->report, " at %s:%u", source.file, source.line);
    return STEP_EXIT;
}

static void touch_argument(Explorer *explorer, int index, uint32_t size, Touch touch) {
    sharing_touch(explorer, explorer->scheduler->running, far_argument(explorer->machine, index), size, touch);
}

// Not knowing what it reaches, assume the worst of each argument that looks like a pointer.
static Step call_blindly(Explorer *explorer, Builtin builtin, uint32_t reach) {
    Machine *machine = explorer->machine;
    explorer->sharing.is_noticeable = true;
    snapshot_note_change(explorer, NULL);
    for (int i = 0; explorer->sharing.is_concurrent && builtins[builtin].parameters[i]; i++) {
        uint32_t segment = far_segment(far_argument(machine, i));
        if (builtins[builtin].parameters[i] == 'i' && segment >= machine->image->data_segment &&
            segment < VIDEO_SEGMENT)
            touch_argument(explorer, i, reach, TOUCH_WRITE);
    }
    return builtin_functions[builtin](machine);
}

static bool is_console(const Explorer *explorer, const FileRecord *record) {
    const Machine *machine = explorer->machine;
    if (record->mode != FM_OUTPUT || !record->flush) return false;
    return record->in_out == machine->system->standard_write || record->in_out == explorer->world.crt_write;
}

// Unless outputs are compared, nothing can tell whether text was written, or in what order.
static Step write_text(Explorer *explorer, Builtin builtin) {
    Machine *machine = explorer->machine;
    FileRecord *record = file_record(machine);
    if (!is_console(explorer, record)) return call_blindly(explorer, builtin, STRING_SIZE);
    touch_argument(explorer, 0, 1, TOUCH_READ); // another process may reopen it
    if (!explorer->options->wants_outcomes) return STEP_DONE;
    explorer->sharing.is_noticeable = true;
    if (builtin == BUILTIN_WRITE_STRING)
        touch_argument(explorer, 1, 1U + *machine_at(machine, far_argument(machine, 1)), TOUCH_READ);
    if (builtin == BUILTIN_WRITE_PCHAR) touch_argument(explorer, 1, STRING_SIZE, TOUCH_READ);
    snapshot_note_store(explorer, machine_linear(machine, far_argument(machine, 0)), sizeof *record);
    snapshot_note_store(explorer, machine_linear(machine, record->buffer), record->size);
    Step step = builtin_functions[builtin](machine);
    if (!record->position) memset(machine_at(machine, record->buffer), 0, record->size);
    return step;
}

// Unit Crt's text goes to the standard streams, and its screen is left alone.
static Step call_crt(Explorer *explorer, Builtin builtin) {
    Machine *machine = explorer->machine;
    uint8_t key = '\r';
    switch (builtin) {
    case BUILTIN_CRT_START: explorer->world.crt_write = far_argument(machine, 1); return STEP_DONE;
    case BUILTIN_CRT_KEY_PRESSED: return world_refuse(explorer, "asks whether a key has been pressed");
    case BUILTIN_CRT_READ:
    case BUILTIN_CRT_WRITE: {
        FileRecord *record = file_record(machine);
        record->handle = builtin == BUILTIN_CRT_READ ? DOS_INPUT : DOS_OUTPUT;
        Step step = call_blindly(explorer, builtin == BUILTIN_CRT_READ ? BUILTIN_DRIVER_READ : BUILTIN_DRIVER_WRITE,
                                 STRING_SIZE);
        if (builtin == BUILTIN_CRT_WRITE) memset(machine_at(machine, record->buffer), 0, record->size);
        return step;
    }
    case BUILTIN_CRT_READ_KEY:
        explorer->sharing.is_noticeable = true;
        snapshot_note_change(explorer, NULL);
        dos_read(machine->dos, DOS_INPUT, &key, 1, &(uint32_t){0});
        return done_with(machine, key == '\n' ? '\r' : key);
    default: return STEP_DONE;
    }
}

// Inside an atomic routine, a wait fails or not by the value that it finds.
static Step synchronise(Explorer *explorer, Builtin builtin, const char *verb, Touch touch) {
    Process *process = explorer->scheduler->running;
    Far object = far_argument(explorer->machine, 0);
    if (explorer->narrator) story_note_object(explorer, verb, object);
    if (touch == TOUCH_WAIT && process->atomic_depth) touch = TOUCH_WRITE;
    if (builtin != BUILTIN_MONITOR_ENTER || !process_is_in_monitor(process, object))
        touch_argument(explorer, 0, SEMAPHORE_BYTES, touch);
    if (builtin >= BUILTIN_SEMAPHORE_SET && builtin <= BUILTIN_SEMAPHORE_SIGNAL)
        sharing_track_lock(explorer, process, object, touch);
    return builtin_functions[builtin](explorer->machine);
}

static bool names_device(const Machine *machine) {
    char name[STRING_SIZE];
    file_name(machine, far_argument(machine, 0), name);
    HandleKind kind = dos_kind_of_name(name);
    return !*name || kind == HANDLE_CONSOLE || kind == HANDLE_NULL;
}

static Step call_for_files(Explorer *explorer, Builtin builtin) {
    Machine *machine = explorer->machine;
    switch (builtin) {
    case BUILTIN_TEXT_REWRITE:
    case BUILTIN_TEXT_APPEND:
        if (names_device(machine)) break;
        __attribute__((fallthrough));
    case BUILTIN_FILE_REWRITE:
    case BUILTIN_FILE_WRITE:
    case BUILTIN_BLOCK_WRITE:
    case BUILTIN_FILE_TRUNCATE: return world_refuse(explorer, "writes a file");
    case BUILTIN_DRIVER_OPEN:
        if (file_record(machine)->mode == FM_INPUT || names_device(machine)) break;
        return world_refuse(explorer, "writes a file");
    case BUILTIN_DRIVER_WRITE:
        if (dos_is_device(machine->dos, file_record(machine)->handle)) break;
        return world_refuse(explorer, "writes a file");
    case BUILTIN_FILE_ERASE:
    case BUILTIN_FILE_RENAME:
    case BUILTIN_CH_DIR:
    case BUILTIN_MK_DIR:
    case BUILTIN_RM_DIR: return world_refuse(explorer, "changes a file or a folder");
    case BUILTIN_FILE_READ: touch_argument(explorer, 1, file_record(machine)->size, TOUCH_WRITE); break;
    case BUILTIN_BLOCK_READ:
        touch_argument(explorer, 1, (uint16_t)(file_record(machine)->size * integer_argument(machine, 2)), TOUCH_WRITE);
        break;
    default: break;
    }
    return call_blindly(explorer, builtin, STRING_SIZE);
}

// A processid shows the numbers, as which_proc does. The states so far have been stored without them.
static void note_id(Explorer *explorer) {
    touch_argument(explorer, 2, sizeof(int16_t), TOUCH_WRITE);
    explorer->sharing.is_stale |= !explorer->world.reads_numbers;
    explorer->world.reads_numbers = true;
}

static Step call_for_processes(Explorer *explorer, Builtin builtin) {
    Machine *machine = explorer->machine;
    switch (builtin) {
    case BUILTIN_SEMAPHORE_SET: return synchronise(explorer, builtin, "sets", TOUCH_WRITE);
    case BUILTIN_SEMAPHORE_WAIT: return synchronise(explorer, builtin, "waits on", TOUCH_WAIT);
    case BUILTIN_SEMAPHORE_SIGNAL: return synchronise(explorer, builtin, "signals", TOUCH_SIGNAL);
    case BUILTIN_MONITOR_ENTER: return synchronise(explorer, builtin, "enters", TOUCH_WAIT);
    case BUILTIN_CONDITION_WAIT: return synchronise(explorer, builtin, "waits on", TOUCH_WRITE);
    case BUILTIN_CONDITION_SIGNAL: return synchronise(explorer, builtin, "signals", TOUCH_WRITE);
    case BUILTIN_CONDITION_EMPTY: return synchronise(explorer, builtin, "looks at", TOUCH_READ);
    case BUILTIN_PROCESS_CREATE:
        explorer->sharing.is_noticeable = true;
        if (far_argument(machine, 2)) note_id(explorer);
        __attribute__((fallthrough));
    case BUILTIN_PROCESS_COEND:
    case BUILTIN_PROCESS_JOIN_ALL: snapshot_note_change(explorer, NULL); break;
    case BUILTIN_PROCESS_SLEEP: explorer->move.has_yielded = true; __attribute__((fallthrough));
    case BUILTIN_PROCESS_CLOCK: explorer->sharing.is_noticeable |= explorer->world.reads_clock; break;
    default: break;
    }
    return builtin_functions[builtin](machine);
}

static bool is_within(Builtin builtin, Builtin first, Builtin last) {
    return builtin >= first && builtin <= last;
}

Step world_call_builtin(void *context, Builtin builtin) {
    Explorer *explorer = context;
    Machine *machine = explorer->machine;
    explorer->move.has_called |= builtin != BUILTIN_PROCESS_SLEEP && builtin != BUILTIN_ATOMIC_BEGIN &&
                                 builtin != BUILTIN_ATOMIC_END && builtin != BUILTIN_PROCESS_NUMBER;
    if (is_within(builtin, BUILTIN_PROCESS_CREATE, BUILTIN_ASSERT_FAILED)) return call_for_processes(explorer, builtin);
    if (is_within(builtin, BUILTIN_WRITE_CHAR, BUILTIN_WRITE_END)) return write_text(explorer, builtin);
    if (builtin == BUILTIN_IO_RESULT || builtin == BUILTIN_DYNAMIC_METHOD) return builtin_functions[builtin](machine);
    if (is_within(builtin, BUILTIN_STR_INT, BUILTIN_GET_DIR)) return call_for_files(explorer, builtin);
    if (is_within(builtin, BUILTIN_CRT_START, BUILTIN_CRT_SOUND)) return call_crt(explorer, builtin);
    if (builtin == BUILTIN_FREE_MEM) return call_blindly(explorer, builtin, (uint16_t)integer_argument(machine, 1));
    if (builtin == BUILTIN_RANDOMIZE)
        sharing_touch(explorer, explorer->scheduler->running, machine->image->anchors[ANCHOR_RAND_SEED],
                      sizeof(int32_t), TOUCH_WRITE);
    if (builtin <= BUILTIN_PARAM_STR || is_within(builtin, BUILTIN_FILE_NAME, BUILTIN_FIND_VARIABLE))
        return call_blindly(explorer, builtin, STRING_SIZE);
    return world_refuse(explorer,
                        builtin == BUILTIN_INTERRUPT ? "runs a command, or calls DOS or the BIOS" : "uses a device");
}

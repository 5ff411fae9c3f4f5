// The built-ins, as an explored program gets them. The stepper does not see what they reach, so that is noted here;
// and whatever could not be taken back is refused.
#include "explore/state.h"
#include "system/file_record.h"

Step explorer_refuse(Explorer *explorer, const char *what) {
    Exploration *exploration = explorer->exploration;
    const Image *image = explorer->machine->image;
    Activation activation = process_top(explorer->machine);
    activation_settle(image, &activation);
    SourceLine source = activation_line(image, activation);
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
    snapshot_note_any_change(explorer);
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
    case BUILTIN_CRT_KEY_PRESSED: return explorer_refuse(explorer, "asks whether a key has been pressed");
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
        snapshot_note_any_change(explorer);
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
    if (builtin_is_within(builtin, BUILTIN_SEMAPHORE_SET, BUILTIN_SEMAPHORE_SIGNAL))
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
    case BUILTIN_FILE_TRUNCATE: return explorer_refuse(explorer, "writes a file");
    case BUILTIN_DRIVER_OPEN:
        if (file_record(machine)->mode == FM_INPUT || names_device(machine)) break;
        return explorer_refuse(explorer, "writes a file");
    case BUILTIN_DRIVER_WRITE:
        if (dos_is_device(machine->dos, file_record(machine)->handle)) break;
        return explorer_refuse(explorer, "writes a file");
    case BUILTIN_FILE_ERASE:
    case BUILTIN_FILE_RENAME:
    case BUILTIN_CH_DIR:
    case BUILTIN_MK_DIR:
    case BUILTIN_RM_DIR: return explorer_refuse(explorer, "changes a file or a folder");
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
    case BUILTIN_PROCESS_JOIN_ALL: snapshot_note_any_change(explorer); break;
    case BUILTIN_PROCESS_SLEEP: explorer->move.has_yielded = true; __attribute__((fallthrough));
    case BUILTIN_PROCESS_CLOCK: explorer->sharing.is_noticeable |= explorer->world.reads_clock; break;
    default: break;
    }
    return builtin_functions[builtin](machine);
}

static Step count_characters(Explorer *explorer) {
    Step step = builtin_functions[BUILTIN_PCHAR_LENGTH](explorer->machine);
    touch_argument(explorer, 0, (uint16_t)explorer->machine->result.i + 1U, TOUCH_READ);
    return step;
}

// While ForEach waits for its routine, its BuiltinCall is part of the state. What others left there must not be.
static Step call_local_routine(Machine *machine) {
    Far routine = far_argument(machine, 0), item = far_argument(machine, 1);
    memset(&machine->call, 0, sizeof machine->call);
    machine->call.arguments[0].p = routine;
    machine->call.arguments[1].p = item;
    return builtin_functions[BUILTIN_CALL_LOCAL](machine);
}

// A loop that calls no others, and changes nothing, only waits.
static bool suits_waiting(Builtin builtin) {
    return builtin == BUILTIN_PROCESS_SLEEP || builtin == BUILTIN_CRT_DELAY || builtin == BUILTIN_ATOMIC_BEGIN ||
           builtin == BUILTIN_ATOMIC_END || builtin == BUILTIN_PROCESS_NUMBER || builtin == BUILTIN_DYNAMIC_METHOD ||
           builtin == BUILTIN_PCHAR_LENGTH;
}

// A built-in that is not listed here is refused, so a new one cannot make a proof wrong.
Step explorer_call_builtin(void *context, Builtin builtin) {
    Explorer *explorer = context;
    Machine *machine = explorer->machine;
    explorer->move.has_called |= !suits_waiting(builtin);
    switch (builtin) {
    case BUILTIN_IO_RESULT:
    case BUILTIN_DYNAMIC_METHOD: return builtin_functions[builtin](machine);
    case BUILTIN_PCHAR_LENGTH: return count_characters(explorer);
    case BUILTIN_CALL_LOCAL: return call_local_routine(machine);
    case BUILTIN_FREE_MEM: return call_blindly(explorer, builtin, (uint16_t)integer_argument(machine, 1));
    case BUILTIN_RANDOMIZE:
        sharing_touch(explorer, explorer->scheduler->running, machine->image->anchors[ANCHOR_RAND_SEED],
                      sizeof(int32_t), TOUCH_WRITE);
        return call_blindly(explorer, builtin, 0);
    case BUILTIN_INTERRUPT: return explorer_refuse(explorer, "runs a command, or calls DOS or the BIOS");
    default: break;
    }
    if (builtin_is_within(builtin, BUILTIN_PROCESS_CREATE, BUILTIN_ASSERT_FAILED))
        return call_for_processes(explorer, builtin);
    if (builtin_is_within(builtin, BUILTIN_WRITE_CHAR, BUILTIN_WRITE_END)) return write_text(explorer, builtin);
    if (builtin_is_within(builtin, BUILTIN_STR_INT, BUILTIN_GET_DIR)) return call_for_files(explorer, builtin);
    if (builtin_is_within(builtin, BUILTIN_CRT_START, BUILTIN_CRT_SOUND)) return call_crt(explorer, builtin);
    if (builtin_is_within(builtin, BUILTIN_HALT, BUILTIN_PARAM_STR) ||
        builtin_is_within(builtin, BUILTIN_FILE_NAME, BUILTIN_FIND_VARIABLE))
        return call_blindly(explorer, builtin, STRING_SIZE);
    bool is_os9 = builtin_is_within(builtin, BUILTIN_OS9_FAIL, BUILTIN_OS9_PROMPT);
    return explorer_refuse(explorer, is_os9 ? "calls the library of the OS-9 dialect" : "uses a device");
}

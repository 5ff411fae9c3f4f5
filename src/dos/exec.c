// Exec: starting a host executable, or the Pascal program that a DOS executable was made from.
#include <strings.h>

#include "dos/dos.h"
#include "dos/handle_table.h"
#include "host/process.h"

// Where a NAME.EXE came from, best first. The last is what `mpa build --native` makes.
static const char *const substitutes[] = {".pas", ".pcode", ""};

Words dos_split_words(char *line) {
    Words words = {0};
    static const char blanks[] = " \t\r\n";
    for (char *from = line + strspn(line, blanks); *from; from += strspn(from, blanks)) {
        char *to = from;
        ARRAY_PUSH(words, to);
        for (bool is_quoted = false; *from && (is_quoted || !strchr(blanks, *from)); from++)
            if (*from == '"')
                is_quoted = !is_quoted;
            else
                *to++ = *from;
        from += *from != 0;
        *to = 0;
    }
    return words;
}

static bool has_extension(const char *name, const char *extension) {
    size_t length = strlen(name), wanted = strlen(extension);
    return length >= wanted && strcasecmp(name + length - wanted, extension) == 0;
}

static bool find_file(Dos *dos, const char *name, Buffer *path, FileFacts *file) {
    path->size = 0;
    return dos_find(dos, name, FIND_TO_USE, path) == 0 && host_examine(NULL, buffer_text(path), file) &&
           file->is_regular;
}

// Returns false if there is none. *is_pascal says whether mpa must run it.
static bool find_substitute(Dos *dos, const char *name, Buffer *path, bool *is_pascal) {
    bool found = false;
    for (size_t i = 0; !found && i < COUNT_OF(substitutes); i++) {
        Buffer other = {0};
        buffer_printf(&other, "%.*s%s", (int)(strlen(name) - strlen(".EXE")), name, substitutes[i]);
        FileFacts file;
        *is_pascal = *substitutes[i];
        found = find_file(dos, buffer_text(&other), path, &file) && (*is_pascal || file.is_executable);
        buffer_free(&other);
    }
    return found;
}

static int refuse(Dos *dos, int error, const char *name, const char *reason) {
    dos_remark(dos, "Exec cannot start '%s': %s", name, reason);
    return dos_fail(dos, error, reason);
}

static const char *absolute_path(Arena *arena, const char *start, const char *path) {
    Buffer whole = {0};
    buffer_printf(&whole, "%s%s%s", *path == '/' ? "" : start, *path && *path != '/' ? "/" : "", path);
    const char *kept = arena_string(arena, buffer_text(&whole), whole.size);
    buffer_free(&whole);
    return kept;
}

typedef ARRAY(const char *) Arguments;

// A Pascal child gets the same drives and printer.
static void add_run_options(const Dos *dos, const char *start, Arena *arena, Arguments *arguments) {
    ARRAY_PUSH(*arguments, DOS_CHILD_NAME);
    ARRAY_PUSH(*arguments, "run");
    for (uint32_t drive = 0; drive < DOS_DRIVE_COUNT; drive++) {
        if (!dos->drives[drive].root) continue;
        Buffer option = {0};
        buffer_printf(&option, "--mount=%c=%s", (char)('A' + drive),
                      absolute_path(arena, start, dos->drives[drive].root));
        ARRAY_PUSH(*arguments, arena_string(arena, buffer_text(&option), option.size));
        buffer_free(&option);
    }
    if (!dos->printer_path) return;
    ARRAY_PUSH(*arguments, "--printer");
    ARRAY_PUSH(*arguments, absolute_path(arena, start, dos->printer_path));
}

// The handle whose position a standard stream uses, or NULL if a child cannot have it.
static Handle *standard_handle(Dos *dos, uint32_t number, Stream **stream) {
    Handle *handle = dos->handles[handle_table_source(dos, number)];
    if (handle && handle->kind == HANDLE_CONSOLE && number == DOS_INPUT) handle = &dos->keyboard;
    *stream = !handle ? NULL : number == DOS_INPUT ? handle->source : handle->sink;
    return *stream ? handle : NULL;
}

static bool run_with_our_handles(Dos *dos, Launch *launch, Ending *ending) {
    Stream *stream;
    for (uint32_t number = 0; number < COUNT_OF(launch->standard); number++) {
        const Handle *handle = standard_handle(dos, number, &stream);
        launch->standard[number] = handle ? stream_lend(stream, handle->position) : -1;
    }
    if (dos->streams.before_lending) dos->streams.before_lending(dos->streams.context);
    if (!host_run_program(launch, ending)) return false;
    for (uint32_t number = 0; number < COUNT_OF(launch->standard); number++) {
        Handle *handle = standard_handle(dos, number, &stream);
        if (handle) handle->position = stream_take_back(stream, handle->position);
    }
    streams_forget(&dos->streams);
    return true;
}

static int start_child(Dos *dos, const char *name, const char *path, bool is_pascal, const char *tail) {
    char *start = host_true_folder("");
    if (!start) return dos_fail_as_host(dos, DOS_PATH_NOT_FOUND);
    Arena arena = {0};
    Arguments arguments = {0};
    if (is_pascal) add_run_options(dos, start, &arena, &arguments);
    path = absolute_path(&arena, start, path);
    ARRAY_PUSH(arguments, path);
    Words words = dos_split_words(arena_string(&arena, tail, strlen(tail)));
    ARRAY_EACH (word, words) ARRAY_PUSH(arguments, *word);
    ARRAY_PUSH(arguments, NULL);

    Launch launch = {.path = is_pascal ? OWN_EXECUTABLE : path,
                     .folder = buffer_text(&dos->drives[dos->drive].folder),
                     .arguments = arguments.items};
    Ending ending;
    int error = 0;
    if (run_with_our_handles(dos, &launch, &ending))
        dos->settings.child_ending = (uint16_t)(ending.was_interrupted ? 0x100 : ending.status);
    else
        error = refuse(dos, errno == ENOEXEC ? DOS_INVALID_FORMAT : DOS_ACCESS_DENIED, name, host_cause());
    ARRAY_FREE(words);
    ARRAY_FREE(arguments);
    arena_free(&arena);
    free(start);
    return error;
}

static int find_program(Dos *dos, const char *name, Buffer *path, bool *is_pascal) {
    if (dos->fence) return refuse(dos, DOS_ACCESS_DENIED, name, "the sandbox does not allow it");
    if (!*name || strcasecmp(name + dos_folder_length(name), "COMMAND.COM") == 0 || has_extension(name, ".BAT"))
        return refuse(dos, DOS_FILE_NOT_FOUND, name, "there is no DOS command interpreter");
    bool is_for_dos = has_extension(name, ".EXE") || has_extension(name, ".COM");
    if (is_for_dos && find_substitute(dos, name, path, is_pascal)) return 0;
    path->size = 0;
    int error = dos_find(dos, name, FIND_TO_USE, path);
    if (error) return error;
    *is_pascal = has_extension(name, substitutes[0]) || has_extension(name, substitutes[1]);
    if (!is_for_dos || host_is_own_kind(buffer_text(path))) return 0;
    return refuse(dos, DOS_INVALID_FORMAT, name, "it is a DOS program, and its Pascal source is not beside it");
}

int dos_exec(Dos *dos, const char *name, const char *tail) {
    Buffer path = {0};
    bool is_pascal = false;
    int error = find_program(dos, name, &path, &is_pascal);
    if (!error && !streams_flush(&dos->streams)) error = dos_fail_as_host(dos, DOS_WRITE_FAULT);
    if (!error) error = start_child(dos, name, buffer_text(&path), is_pascal, tail);
    buffer_free(&path);
    return error;
}

// Starting and stopping DOS, and opening and closing handles.
#include "dos/catalogue.h"

static const char default_printer[] = "printer.txt";

static void install(Dos *dos, uint32_t number, Handle fields) {
    Handle *handle = dos->handles[number] = alloc_resize(NULL, sizeof *handle);
    *handle = fields;
    handle->numbers = 1;
}

bool dos_start(Dos *dos, const DosOptions *options, Buffer *problem) {
    Streams *streams = &dos->streams;
    streams_start(streams);
    streams->allowance = options->sandbox;
    dos->printer_path = options->printer;
    dos->keyboard = (Handle){.kind = HANDLE_CONSOLE, .source = streams->input, .sink = streams->output};
    install(dos, DOS_INPUT, dos->keyboard);
    install(dos, DOS_OUTPUT, dos->keyboard);
    install(dos, DOS_ERROR, (Handle){.kind = HANDLE_CONSOLE, .source = streams->input, .sink = streams->error});
    install(dos, DOS_AUXILIARY, (Handle){.kind = HANDLE_ABSENT_DEVICE});
    install(dos, DOS_PRINTER, (Handle){.kind = HANDLE_PRINTER});
    return dos_mount_drives(dos, options, problem);
}

void dos_stop(Dos *dos) {
    for (uint32_t number = 0; number < DOS_HANDLE_COUNT; number++)
        if (dos->handles[number]) dos_close(dos, number);
    streams_stop(&dos->streams);
    for (Drive *drive = dos->drives; drive < dos->drives + DOS_DRIVE_COUNT; drive++) {
        free(drive->root);
        buffer_free(&drive->folder);
    }
    if (dos->fence) fence_free(dos->fence);
    free(dos->fence);
    catalogue_free(dos->catalogue);
}

int dos_fail(Dos *dos, int error, const char *cause) {
    dos->cause = cause;
    return error;
}

int dos_fail_as_host(Dos *dos, int error) {
    return dos_fail(dos, error, host_cause());
}

void dos_remark(Dos *dos, const char *format, ...) {
    Buffer text = {0};
    buffer_puts(&text, "mpa: ");
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    buffer_byte(&text, '\n');
    stream_write(&dos->streams, dos->streams.error, 0, text.bytes, text.size);
    buffer_free(&text);
}

static int open_file(Dos *dos, const char *name, StreamMode mode, Handle *handle) {
    Buffer path = {0};
    int error = dos_find(dos, name, mode == STREAM_CREATE ? FIND_TO_REPLACE : FIND_TO_USE, &path);
    if (error == DOS_FILE_NOT_FOUND && mode == STREAM_CREATE) {
        error = strpbrk(name, "*?") ? dos_fail(dos, DOS_PATH_NOT_FOUND, "a file's name cannot hold * or ?") : 0;
        if (!error) allowance_spend(dos->streams.allowance, LIMIT_DISK, DOS_ENTRY_COST);
    }
    Stream *stream = error ? NULL : stream_open(&dos->streams, dos->fence, buffer_text(&path), mode);
    if (stream)
        *handle = (Handle){.source = mode == STREAM_WRITE ? NULL : stream, .sink = mode ? stream : NULL};
    else if (!error)
        error = dos_fail_as_host(dos, errno == EMFILE ? DOS_TOO_MANY_FILES : DOS_ACCESS_DENIED);
    buffer_free(&path);
    return error;
}

static int find_free_number(Dos *dos, uint32_t *number) {
    uint32_t limit = dos->handle_limit ? (uint32_t)load_u16(dos->handle_limit) : DOS_USUAL_HANDLES;
    for (uint32_t unused = 0; unused < limit && unused < DOS_HANDLE_COUNT; unused++) {
        if (dos->handles[unused]) continue;
        *number = unused;
        return 0;
    }
    return dos_fail(dos, DOS_TOO_MANY_FILES, limit == DOS_USUAL_HANDLES ? "15 files are open already" : NULL);
}

static int open_handle(Dos *dos, const char *name, StreamMode mode, uint32_t *number) {
    uint32_t unused = 0;
    int error = find_free_number(dos, &unused);
    Handle handle = {.kind = dos_kind_of_name(name)};
    if (dos->driver_name && strcasecmp(name, dos->driver_name) == 0) handle.kind = HANDLE_NULL;
    if (handle.kind == HANDLE_CONSOLE) handle = dos->keyboard;
    if (!error && handle.kind == HANDLE_FILE) error = open_file(dos, name, mode, &handle);
    if (error) return error;
    install(dos, unused, handle);
    *number = unused;
    return 0;
}

int dos_open(Dos *dos, const char *name, uint32_t access, uint32_t *number) {
    if ((access & 7) >= STREAM_CREATE) return dos_fail(dos, DOS_INVALID_ACCESS, "the mode is not 0, 1 or 2");
    return open_handle(dos, name, (StreamMode)(access & 7), number);
}

int dos_open_own(Dos *dos, const char *host_path, uint32_t *number) {
    int error = find_free_number(dos, number);
    if (error) return error;
    Stream *stream = stream_open(&dos->streams, NULL, host_path, STREAM_READ);
    if (!stream) return dos_fail_as_host(dos, DOS_ACCESS_DENIED);
    install(dos, *number, (Handle){.source = stream});
    return 0;
}

int dos_create(Dos *dos, const char *name, uint32_t *number) {
    return open_handle(dos, name, STREAM_CREATE, number);
}

// The file is made only when something is printed. As on paper, what was printed before stays.
static int open_printer(Dos *dos) {
    const char *chosen = dos->printer_path;
    Stream *paper =
        stream_open(&dos->streams, chosen ? NULL : dos->fence, chosen ? chosen : default_printer, STREAM_APPEND);
    if (!paper) return dos_fail_as_host(dos, DOS_DEVICE_FAULT);
    dos->paper = paper;
    if (!chosen) dos_remark(dos, "what the program prints goes to %s; --printer names another file", default_printer);
    return 0;
}

int dos_print(Dos *dos, const uint8_t *bytes, uint32_t size) {
    int error = dos->paper ? 0 : open_printer(dos);
    if (error) return error;
    Stream *paper = dos->paper;
    return stream_write(&dos->streams, paper, paper->size, bytes, size) ? 0 : dos_fail_as_host(dos, DOS_DEVICE_FAULT);
}

int dos_close(Dos *dos, uint32_t number) {
    Handle *handle = dos_handle(dos, number);
    if (!handle) return DOS_INVALID_HANDLE;
    // Programs close a duplicate in order to commit a file.
    int error = handle->kind == HANDLE_CONSOLE ? 0 : dos_commit(dos, number);
    dos->handles[number] = NULL;
    if (--handle->numbers) return error;
    if (handle->kind == HANDLE_FILE && !stream_close(&dos->streams, handle_stream(handle)))
        error = dos_fail_as_host(dos, DOS_WRITE_FAULT);
    free(handle);
    return error;
}

int dos_duplicate(Dos *dos, uint32_t number, uint32_t *copy) {
    int error = find_free_number(dos, copy);
    return error ? error : dos_redirect(dos, number, *copy);
}

int dos_redirect(Dos *dos, uint32_t number, uint32_t copy) {
    Handle *handle = dos_handle(dos, number);
    if (!handle || copy >= DOS_HANDLE_COUNT) return DOS_INVALID_HANDLE;
    handle->numbers++;
    int error = dos->handles[copy] ? dos_close(dos, copy) : 0;
    dos->handles[copy] = handle;
    return error;
}

bool dos_is_device(const Dos *dos, uint32_t number) {
    return number < DOS_HANDLE_COUNT && dos->handles[number] && dos->handles[number]->kind != HANDLE_FILE;
}

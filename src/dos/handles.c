// Opening, duplicating and closing handles.
#include "dos/dos.h"
#include "dos/handle_table.h"

static void install(Dos *dos, uint32_t number, Handle fields) {
    Handle *handle = dos->handles[number] = alloc_resize(NULL, sizeof *handle);
    *handle = fields;
    handle->numbers = 1;
    handle_table_update(dos, number);
}

void dos_open_standard_handles(Dos *dos) {
    const Streams *streams = &dos->streams;
    dos->keyboard = (Handle){.kind = HANDLE_CONSOLE, .source = streams->input, .sink = streams->output};
    install(dos, DOS_INPUT, dos->keyboard);
    install(dos, DOS_OUTPUT, dos->keyboard);
    install(dos, DOS_ERROR, (Handle){.kind = HANDLE_CONSOLE, .source = streams->input, .sink = streams->error});
    install(dos, DOS_AUXILIARY, (Handle){.kind = HANDLE_ABSENT_DEVICE});
    install(dos, DOS_PRINTER, (Handle){.kind = HANDLE_PRINTER});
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

int dos_close(Dos *dos, uint32_t number) {
    Handle *handle = dos_handle(dos, number);
    if (!handle) return DOS_INVALID_HANDLE;
    // Programs close a duplicate in order to commit a file.
    int error = handle->kind == HANDLE_CONSOLE ? 0 : dos_commit(dos, number);
    dos->handles[number] = NULL;
    handle_table_update(dos, number);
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
    handle_table_update(dos, copy);
    return error;
}

bool dos_is_device(const Dos *dos, uint32_t number) {
    return number < DOS_HANDLE_COUNT && dos->handles[number] && dos->handles[number]->kind != HANDLE_FILE;
}

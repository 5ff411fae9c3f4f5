// Starting and stopping DOS, and saying why something has failed.
#include "dos/catalogue.h"

bool dos_start(Dos *dos, const DosOptions *options, Buffer *problem) {
    Streams *streams = &dos->streams;
    streams_start(streams);
    streams->allowance = options->sandbox;
    dos->printer_path = options->printer;
    dos_open_standard_handles(dos);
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
    ARRAY_EACH (path, dos->record_files) free(*path);
    ARRAY_FREE(dos->record_files);
}

int dos_fail(Dos *dos, int error, const char *cause) {
    dos->cause = cause;
    if (error <= DOS_FILE_EXISTS) dos->settings.last_error = (uint16_t)error; // the higher numbers are Pascal's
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

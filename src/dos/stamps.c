// The times of files, in the packed form that DOS gives them.
#include <time.h>

#include "dos/dos.h"

uint32_t dos_stamp(int64_t seconds) {
    const int64_t first = 315532800, last = 4354819198; // 1980 and the end of 2107
    struct tm at;
    gmtime_r(&(time_t){seconds < first ? first : seconds > last ? last : seconds}, &at);
    uint32_t date = (uint32_t)((at.tm_year - 80) << 9 | (at.tm_mon + 1) << 5 | at.tm_mday);
    return date << 16 | (uint32_t)(at.tm_hour << 11 | at.tm_min << 5 | at.tm_sec / 2);
}

int dos_get_time(Dos *dos, uint32_t number, uint32_t *stamp) {
    const Handle *handle = dos_handle(dos, number);
    if (!handle) return DOS_INVALID_HANDLE;
    const Stream *stream = handle_stream(handle);
    FileFacts file = {0};
    if (stream && !host_examine_descriptor(stream->descriptor, true, &file))
        return dos_fail_as_host(dos, DOS_ACCESS_DENIED);
    *stamp = dos_stamp(stream && stream->stamp ? stream->stamp : file.changed);
    return 0;
}

int dos_set_time(Dos *dos, uint32_t number, uint32_t stamp) {
    const Handle *handle = dos_handle(dos, number);
    if (!handle) return DOS_INVALID_HANDLE;
    struct tm at = {.tm_year = (int)(stamp >> 25) + 80,
                    .tm_mon = (int)(stamp >> 21 & 15) - 1,
                    .tm_mday = (int)(stamp >> 16 & 31),
                    .tm_hour = (int)(stamp >> 11 & 31),
                    .tm_min = (int)(stamp >> 5 & 63),
                    .tm_sec = (int)(stamp & 31) * 2};
    if (handle->kind != HANDLE_FILE || stream_set_time(&dos->streams, handle_stream(handle), timegm(&at))) return 0;
    return dos_fail_as_host(dos, DOS_ACCESS_DENIED);
}

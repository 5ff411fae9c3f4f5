// RFC 8089's URIs, with RFC 3986's percent-encoding.
#include "lsp/uri.h"

#include <ctype.h>
#include <strings.h>

#include "base/alloc.h"

static const char *path_part(const char *uri) {
    static const char *const starts[] = {"file://localhost", "file://", "file:"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (strncasecmp(uri, starts[i], strlen(starts[i])) == 0) return uri + strlen(starts[i]);
    return "";
}

bool uri_to_path(const char *uri, Buffer *path) {
    const char *at = path_part(uri);
    if (*at != '/' || strstr(at, "%00")) return false;
    for (; *at; at++) {
        bool is_escape = *at == '%' && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2]);
        buffer_byte(path, is_escape ? (uint8_t)strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : (uint8_t)*at);
        if (is_escape) at += 2;
    }
    return true;
}

void uri_from_path(const char *path, Buffer *uri) {
    buffer_puts(uri, "file://");
    for (; *path; path++)
        buffer_printf(uri, isalnum((uint8_t)*path) || strchr("/-._~", *path) ? "%c" : "%%%02X", (uint8_t)*path);
}

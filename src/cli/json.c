// What the commands that print JSON share.
#include "cli/json.h"

#include <string.h>

#include "inspect/text.h"

json_t *json_text_or_null(const char *text) {
    if (!text) return json_null();
    Buffer utf8 = {0};
    text_append_utf8(&utf8, text, strlen(text));
    json_t *string = json_string(buffer_text(&utf8));
    buffer_free(&utf8);
    return string;
}

void json_print(json_t *value, Buffer *out) {
    char *text = json_dumps(value, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(6));
    buffer_printf(out, "%s\n", text);
    free(text);
    json_decref(value);
}

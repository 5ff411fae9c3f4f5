// What the commands that print JSON share.
#include "cli/json.h"

#include <stdlib.h>

void json_print(json_t *value, Buffer *out) {
    char *text = json_dumps(value, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(6));
    buffer_printf(out, "%s\n", text);
    free(text);
    json_decref(value);
}

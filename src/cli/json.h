// What the commands that print JSON share.
#ifndef MPA_CLI_JSON_H
#define MPA_CLI_JSON_H

#include <jansson.h>

#include "base/buffer.h"

json_t *json_text_or_null(const char *text); // in any encoding
void json_print(json_t *value, Buffer *out); // and releases it

#endif

// What the commands that print JSON share.
#ifndef MPA_CLI_JSON_H
#define MPA_CLI_JSON_H

#include <jansson.h>

#include "inspect/text.h"

void json_print(json_t *value, Buffer *out); // and releases it

#endif

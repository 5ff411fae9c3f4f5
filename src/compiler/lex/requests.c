// OS-9's embedded memory requests, such as {$L10000, E1000}.
#include <ctype.h>

#include "compiler/context.h"

bool is_memory_request(const char *text) {
    return *text && strchr(REQUEST_LETTERS, toupper((uint8_t)*text)) && is_digit(text[1]);
}

const char *read_memory_requests(Compiler *c, const char *text) {
    while (is_memory_request(text)) {
        char *end;
        unsigned long size = strtoul(text + 1, &end, 10);
        if (size > UINT16_MAX || is_name_part(*end) || *end == '.') return NULL;
        if (c->module->number == MAIN_UNIT) requests_set(&c->program.requests, toupper((uint8_t)*text), (uint32_t)size);
        text = end + strspn(end, " ");
        if (*text != ',') return NULL;
        text += 1 + strspn(text + 1, " ");
    }
    return text;
}

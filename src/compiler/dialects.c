// The dialects that --dialect can name.
#include "compiler/os9/os9.h"

static const Dialect baci_dialect = {.name = "baci", .is_baci = true};
static const Dialect *const dialects[] = {&os9_dialect, &baci_dialect};

const Dialect *dialect_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(dialects); i++)
        if (strcmp(dialects[i]->name, name) == 0) return dialects[i];
    return NULL;
}

const char *dialect_image_name(const Dialect *dialect) {
    return dialect->image_name;
}

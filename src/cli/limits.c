// The names, units and defaults of the sandbox's limits.
#include "cli/limits.h"

#include <ctype.h>
#include <inttypes.h>

enum { SECOND = 1000000, WALL_MARGIN = 15 * SECOND };

static const char size_letters[] = "KMG";

static const struct {
    const char *name, *option, *subject;
    int64_t usual;
} kinds[LIMIT_COUNT] = {
    [LIMIT_PROCESSOR] = {"cpu", "--cpu-limit", "CPU time", 5 * SECOND},
    [LIMIT_WALL] = {"wall", "--wall-limit", "wall time", 0},
    [LIMIT_MEMORY] = {"memory", "--memory-limit", "memory", 1 << 30}, // the selectors of protected mode span half of it
    [LIMIT_OUTPUT] = {"output", "--output-limit", "output", 16 << 20},
    [LIMIT_DISK] = {"disk", "--disk-limit", "disk", 64 << 20},
};

const char *limit_option(Limit limit) {
    return kinds[limit].option;
}

const char *limit_name(Limit limit) {
    return kinds[limit].name;
}

bool limit_parse(Limit limit, const char *text, int64_t *value) {
    char *end;
    double amount = strtod(text, &end);
    const char *letter = *end ? strchr(size_letters, toupper((unsigned char)*end)) : NULL;
    if (limit < LIMIT_MEMORY) {
        amount *= SECOND;
        end += *end == 's';
    } else if (letter) {
        amount *= 1024 << 10 * (letter - size_letters);
        end++;
    }
    bool is_valid = !*end && amount >= 1 && amount < 1e15;
    if (is_valid) *value = (int64_t)amount;
    return is_valid;
}

Limits limits_with_defaults(Limits chosen) {
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++)
        if (!chosen.of[limit]) chosen.of[limit] = kinds[limit].usual;
    if (!chosen.of[LIMIT_WALL]) chosen.of[LIMIT_WALL] = chosen.of[LIMIT_PROCESSOR] + WALL_MARGIN;
    return chosen;
}

void limit_describe(const Limits *limits, Limit limit, Buffer *out) {
    int64_t amount = limits->of[limit];
    buffer_printf(out, "the %s limit of ", kinds[limit].subject);
    size_t steps = 0;
    for (; limit >= LIMIT_MEMORY && steps < strlen(size_letters) && amount % 1024 == 0; steps++) amount /= 1024;
    if (limit < LIMIT_MEMORY)
        buffer_printf(out, "%g s", (double)amount / SECOND);
    else if (steps)
        buffer_printf(out, "%" PRId64 "%c", amount, size_letters[steps - 1]);
    else
        buffer_printf(out, "%" PRId64 " bytes", amount);
    buffer_puts(out, " was reached");
}

void limit_fence_options(Fence *fence, const CompileOptions *options) {
    ARRAY_EACH (folder, options->unit_folders) fence_add(fence, *folder);
    ARRAY_EACH (folder, options->include_folders) fence_add(fence, *folder);
    ARRAY_EACH (folder, options->object_folders) fence_add(fence, *folder);
}

void limit_fence_compiler(Fence *fence, CompileOptions *options) {
    fence_add(fence, "");
    limit_fence_options(fence, options);
    options->unit_fence = options->include_fence = fence;
}

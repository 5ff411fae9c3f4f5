// Checks and stores the values of options.
#include "cli/option_values.h"

#include <ctype.h>
#include <strings.h>
#include <time.h>

#include "cli/limits.h"
#include "cli/options.h"
#include "host/codepage.h"
#include "host/font.h"

bool parse_number_within(const char *value, long long low, long long high, long long *number) {
    char *end;
    *number = strtoll(value, &end, 10);
    return end != value && !*end && *number >= low && *number <= high;
}

static bool parse_count(const char *value, uint32_t most, uint32_t *count) {
    long long number;
    if (!parse_number_within(value, 1, most, &number)) return false;
    *count = (uint32_t)number;
    return true;
}

bool parse_choice(const char *value, const char *off, const char *on, bool *is_on) {
    *is_on = strcmp(value, on) == 0;
    return *is_on || strcmp(value, off) == 0;
}

const char *value_flag(const char *value, void *field) {
    (void)value;
    *(bool *)field = true;
    return NULL;
}

const char *value_float(const char *value, void *field) {
    return parse_choice(value, "exact", "double", field) ? NULL : "exact or double";
}

const char *value_target(const char *value, void *field) {
    return parse_choice(value, "dos", "dpmi", field) ? NULL : "dos or dpmi";
}

const char *value_overlay_policy(const char *value, void *field) {
    return parse_choice(value, "oldest-first", "inactive-first", field) ? NULL : "oldest-first or inactive-first";
}

const char *value_count(const char *value, void *field) {
    return parse_count(value, INT32_MAX, field) ? NULL : "a number from 1 up";
}

const char *value_kilobytes(const char *value, void *field) {
    return parse_count(value, 640, field) ? NULL : "a number of kilobytes from 1 to 640";
}

// A jump or a call of ours stands for about six instructions of TP7's.
const char *value_speed(const char *value, void *field) {
    static const struct {
        const char *name;
        uint32_t jumps;
    } paces[] = {{"xt", 50000}, {"286", 250000}, {"386", 1300000}, {"486", 4500000}, {"pentium", 13000000}};
    uint32_t *speed = field;
    for (size_t i = 0; i < COUNT_OF(paces); i++)
        if (strcasecmp(value, paces[i].name) == 0) *speed = paces[i].jumps;
    return *speed ? NULL : "xt, 286, 386, 486 or pentium";
}

const char *value_code_page(const char *value, void *field) {
    uint32_t *number = field;
    CodePage page;
    if (strncasecmp(value, "cp", 2) == 0) value += 2;
    if (parse_count(value, UINT16_MAX, number) && codepage_load(&page, *number)) return NULL;
    return "a code page that iconv knows, such as 437, 850, 852, 866 or 1251";
}

const char *value_seconds(const char *value, void *field) {
    return limit_parse(LIMIT_PROCESSOR, value, field) ? NULL : "a number of seconds, such as 2 or 0.5";
}

const char *value_size(const char *value, void *field) {
    return limit_parse(LIMIT_MEMORY, value, field) ? NULL : "a size, such as 500K or 16M";
}

const char *value_text(const char *value, void *field) {
    *(const char **)field = value;
    return NULL;
}

const char *value_file_name(const char *value, void *field) {
    return *value && !strpbrk(value, "/\\") ? value_text(value, field) : "a name without a folder";
}

const char *value_screenshot(const char *value, void *field) {
    const char *kind = strrchr(value, '.') ? strrchr(value, '.') : "";
    if (strcasecmp(kind, ".txt") == 0 || strcasecmp(kind, ".bin") == 0) return value_text(value, field);
    if (!font_is_present()) return "a .txt or .bin file, since this mpa was built without console-setup-linux's fonts";
    return strcasecmp(kind, ".png") == 0 ? value_text(value, field) : "a .txt, .bin or .png file";
}

const char *value_item(const char *value, void *field) {
    StringList *list = field;
    ARRAY_PUSH(*list, value);
    return NULL;
}

const char *value_engine(const char *value, void *field) {
    static const char *const names[] = {[ENGINE_AUTO] = "auto",
                                        [ENGINE_INTERP] = "interp",
                                        [ENGINE_NATIVE] = "native",
                                        [ENGINE_PAGED] = "paged",
                                        [ENGINE_STEP] = "step"};
    EngineKind *engine = field;
    for (*engine = 0; *engine < COUNT_OF(names); ++*engine)
        if (strcmp(value, names[*engine]) == 0) return NULL;
    return "auto, interp, paged or native";
}

const char *value_traced_engine(const char *value, void *field) {
    return value_engine(value, field) || *(EngineKind *)field == ENGINE_NATIVE
               ? "interp or paged, since native code cannot be traced"
               : NULL;
}

const char *value_debugged_engine(const char *value, void *field) {
    return value_engine(value, field) || *(EngineKind *)field > ENGINE_INTERP
               ? "interp, since the debugger has no engine but the interpreter"
               : NULL;
}

const char *value_dialect(const char *value, void *field) {
    const Dialect **dialect = field;
    *dialect = dialect_find(value);
    return *dialect || strcmp(value, "tp7") == 0 ? NULL : "tp7, baci or os9";
}

const char *value_mount(const char *value, void *field) {
    DosOptions *dos = field;
    const char *sign = isalpha((unsigned char)*value) ? value + 1 + (value[1] == ':') : "";
    if (*sign != '=' || !sign[1]) return "a letter and a folder, as in A=disk1";
    dos->mounts[toupper((unsigned char)*value) - 'A'] = sign + 1;
    return NULL;
}

const char *value_clock(const char *value, void *field) {
    PcOptions *options = field;
    options->clock = strcmp(value, "real") == 0 ? CLOCK_IS_REAL : CLOCK_IS_FIXED;
    if (options->clock == CLOCK_IS_REAL || strcmp(value, "fixed") == 0) return NULL;
    struct tm start = {0};
    const char *rest = strptime(value, "%Y-%m-%d", &start);
    if (rest && *rest) rest = strptime(rest + 1, "%H:%M:%S", &start);
    options->start_time = timegm(&start);
    if (rest && !*rest && start.tm_year >= 80 && start.tm_year < 200) return NULL;
    return "real, fixed, or a date from 1980 to 2099, such as 1995-12-31 or 1995-12-31T23:59:00";
}

const char *value_seed(const char *value, void *field) {
    PcOptions *options = field;
    long long seed;
    options->has_seed = parse_number_within(value, INT32_MIN, INT32_MAX, &seed);
    options->seed = (int32_t)seed;
    return options->has_seed ? NULL : "a LongInt";
}

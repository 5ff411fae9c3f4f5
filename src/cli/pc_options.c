// Checks and takes the values of the PC's options.
#include "cli/pc_options.h"

#include <strings.h>
#include <time.h>

#include "base/alloc.h"
#include "host/codepage.h"
#include "host/png.h"

static bool parse_number(const char *value, long long low, long long high, long long *number) {
    char *end;
    *number = strtoll(value, &end, 10);
    return end != value && !*end && *number >= low && *number <= high;
}

static const char *take_screenshot(const char *value, PcOptions *options) {
    const char *kind = strrchr(value, '.') ? strrchr(value, '.') : "";
    options->screenshot = value;
    if (strcasecmp(kind, ".txt") == 0 || strcasecmp(kind, ".bin") == 0) return NULL;
    if (!png_has_fonts()) return "a .txt or .bin file, since this mpa was built without console-setup-linux's fonts";
    return strcasecmp(kind, ".png") == 0 ? NULL : "a .txt, .bin or .png file";
}

static const char *take_clock(const char *value, PcOptions *options) {
    options->clock = strcmp(value, "real") == 0 ? CLOCK_IS_REAL : CLOCK_IS_FIXED;
    if (options->clock == CLOCK_IS_REAL || strcmp(value, "fixed") == 0) return NULL;
    struct tm start = {0};
    const char *rest = strptime(value, "%Y-%m-%d", &start);
    if (rest && *rest) rest = strptime(rest + 1, "%H:%M:%S", &start);
    options->start_time = timegm(&start);
    if (rest && !*rest && start.tm_year >= 80 && start.tm_year < 200) return NULL;
    return "real, fixed, or a date from 1980 to 2099, such as 1995-12-31 or 1995-12-31T23:59:00";
}

// A jump or a call of ours stands for about six instructions of TP7's.
static const char *take_speed(const char *value, PcOptions *options) {
    static const struct {
        const char *name;
        uint32_t jumps;
    } paces[] = {{"xt", 50000}, {"286", 250000}, {"386", 1300000}, {"486", 4500000}, {"pentium", 13000000}};
    for (size_t i = 0; i < COUNT_OF(paces); i++)
        if (strcasecmp(value, paces[i].name) == 0) options->speed = paces[i].jumps;
    return options->speed ? NULL : "xt, 286, 386, 486 or pentium";
}

static const char *take_code_page(const char *value, PcOptions *options) {
    long long number;
    CodePage page;
    if (strncasecmp(value, "cp", 2) == 0) value += 2;
    if (!parse_number(value, 1, UINT16_MAX, &number) || !codepage_load(&page, (uint32_t)number))
        return "a code page that iconv knows, such as 437, 850, 852, 866 or 1251";
    options->code_page = (uint32_t)number;
    return NULL;
}

const char *pc_option_parse(PcOption option, const char *value, PcOptions *options) {
    long long seed;
    switch (option) {
    case PC_KEYS: options->keys = value; return NULL;
    case PC_SCREENSHOT: return take_screenshot(value, options);
    case PC_CLOCK: return take_clock(value, options);
    case PC_SPEED: return take_speed(value, options);
    case PC_CODE_PAGE: return take_code_page(value, options);
    case PC_SEED:
        options->has_seed = parse_number(value, INT32_MIN, INT32_MAX, &seed);
        options->seed = (int32_t)seed;
        return options->has_seed ? NULL : "a LongInt";
    default: options->converts_streams = true; return NULL;
    }
}

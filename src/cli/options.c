// Parses and describes options. One table serves getopt_long and --help.
#include "cli/options.h"

#include <ctype.h>
#include <getopt.h>
#include <inttypes.h>
#include <limits.h>

#include "cli/limits.h"
#include "cli/output.h"
#include "cli/pc_options.h"

#define SWITCH_VARIABLE "MPA_SWITCH_ENGINES_EVERY"

// An option with a short form has that letter as its key.
enum { KEY_SWITCH = UCHAR_MAX + 1, KEY_FLOAT, KEY_TARGET, KEY_ENGINE, KEY_SWITCH_EVERY, KEY_NATIVE, KEY_JSON, KEY_ALL };
enum { KEY_BUFFERS = 0x900, KEY_SWAP_REPORT };
enum { KEY_DIALECT = 0xA00, KEY_EXTERNAL };
enum {
    KEY_MOUNT = 0x200,
    KEY_PRINTER,
    KEY_SANDBOX,
    KEY_JUNIT,
    KEY_EXACT,
    KEY_JOBS,
    KEY_INPUT_FILE,
    KEY_OUTPUT_FILE,
    KEY_LIMIT
};
enum { KEY_MEMORY = 0x400, KEY_NO_EMS, KEY_OVERLAY_POLICY, KEY_OVERLAY_STATS };
enum { KEY_PC = 0xC00 };

typedef struct {
    int key;
    OptionGroup group;
    const char *name, *value; // `value` is NULL if it takes none
    const char *help;
} Option;

static const Option options[] = {
    {KEY_ENGINE, GROUP_RUN, "engine", "NAME", "auto (the default), interp, paged or native"},
    {KEY_SWITCH_EVERY, GROUP_RUN, "switch-engines-every", "N", "for tests: change engines at every Nth poll"},
    {KEY_BUFFERS, GROUP_RUN, "buffers", "N", "page the code through N buffers, at least 8 (default: all of it)"},
    {KEY_SWAP_REPORT, GROUP_SWAPPING, "swap-report", NULL,
     "page the code, and show reads against the number of buffers"},
    {KEY_PC + PC_KEYS, GROUP_RUN, "keys", "TEXT", "type TEXT, or @FILE; <Enter>, <F1>, <Alt-X> and so on name keys"},
    {KEY_PC + PC_SCREENSHOT, GROUP_RUN, "screenshot", "FILE", "save the last screen as .txt, .bin or .png"},
    {KEY_PC + PC_CLOCK, GROUP_RUN, "clock", "WHEN", "real, fixed, or a fixed one from 1995-12-31T23:59:00"},
    {KEY_PC + PC_SEED, GROUP_RUN, "seed", "N", "what Randomize puts in RandSeed"},
    {KEY_PC + PC_SPEED, GROUP_RUN, "speed", "PC", "go at the pace of an xt, 286, 386, 486 or pentium"},
    {KEY_PC + PC_UTF8_IO, GROUP_RUN, "utf8-io", NULL, "convert piped input and output from and to UTF-8"},
    {KEY_PC + PC_CODE_PAGE, GROUP_COMPILE, "codepage", "N", "the program's DOS code page, such as 866 (default 437)"},
    {KEY_MOUNT, GROUP_RUN, "mount", "A=DIR", "make a folder a drive"},
    {KEY_PRINTER, GROUP_RUN, "printer", "FILE", "add what is printed to FILE, not to printer.txt"},
    {KEY_NO_EMS, GROUP_RUN, "no-ems", NULL, "leave out expanded memory"},
    {KEY_OVERLAY_POLICY, GROUP_RUN, "overlay-policy", "NAME", "oldest-first (TP7's, the default) or inactive-first"},
    {KEY_OVERLAY_STATS, GROUP_RUN, "overlay-stats", NULL, "report on the overlays, and recommend a buffer"},
    {KEY_SANDBOX, GROUP_RUN, "sandbox", NULL, "keep to the current folder and these limits; each implies it"},
    {KEY_JSON, GROUP_TEST, "json", NULL, "print the verdicts as JSON"},
    {KEY_JUNIT, GROUP_TEST, "junit", NULL, "print the verdicts as JUnit XML"},
    {KEY_EXACT, GROUP_TEST, "exact", NULL, "do not ignore blanks at the end of a line, or closing empty lines"},
    {KEY_INPUT_FILE, GROUP_TEST, "input-file", "NAME", "give each case's input as this file too"},
    {KEY_OUTPUT_FILE, GROUP_TEST, "output-file", "NAME", "judge this file instead of standard output"},
    {KEY_JOBS, GROUP_TEST, "jobs", "N", "runs at a time (default: one for each processor)"},
    {KEY_ENGINE, GROUP_TEST, "engine", "NAME", "auto (the default), interp, paged or native"},
    {KEY_LIMIT + LIMIT_PROCESSOR, GROUP_LIMITS, "cpu-limit", "SECONDS", "processor time (default 5)"},
    {KEY_LIMIT + LIMIT_WALL, GROUP_LIMITS, "wall-limit", "SECONDS", "elapsed time (default: 15 more than that)"},
    {KEY_LIMIT + LIMIT_MEMORY, GROUP_LIMITS, "memory-limit", "SIZE", "the memory of mpa itself (default 512M)"},
    {KEY_LIMIT + LIMIT_OUTPUT, GROUP_LIMITS, "output-limit", "SIZE", "standard output and error (default 16M)"},
    {KEY_LIMIT + LIMIT_DISK, GROUP_LIMITS, "disk-limit", "SIZE", "what the program adds to the disk (default 64M)"},
    {'o', GROUP_BUILD | GROUP_OUTPUT, "output", "FILE", "write to FILE"},
    {KEY_NATIVE, GROUP_BUILD, "native", NULL, "write an executable that needs neither mpa nor cc"},
    {KEY_JSON, GROUP_CHECK, "json", NULL, "print the diagnostics on standard output, as JSON"},
    {KEY_ALL, GROUP_LISTING, "all", NULL, "include the standard units"},
    {KEY_NATIVE, GROUP_DIS, "native", NULL, "show the C that native code is built from instead"},
    {'U', GROUP_COMPILE, "units", "DIR", "look for units in DIR too"},
    {'I', GROUP_COMPILE, "includes", "DIR", "look for include files in DIR too"},
    {'O', GROUP_COMPILE, "objects", "DIR", "look for object files in DIR too"},
    {'D', GROUP_COMPILE, "define", "NAME", "define a conditional symbol"},
    {KEY_SWITCH, GROUP_COMPILE, "switch", "LIST", "set compiler switches, as in R+,N+ or M4096,0,65536"},
    {KEY_FLOAT, GROUP_COMPILE, "float", "NAME", "exact (the default), or double: faster, but not TP7's bits"},
    {KEY_TARGET, GROUP_COMPILE, "target", "NAME", "dos (the default), or dpmi: protected mode, with a heap of 256 MB"},
    {KEY_MEMORY, GROUP_COMPILE, "memory", "KB", "shrink the 640K of memory, and keep all resident code in it"},
    {KEY_DIALECT, GROUP_COMPILE, "dialect", "NAME", "tp7 (the default), or os9 for OS-9 Pascal"},
    {KEY_EXTERNAL, GROUP_COMPILE, "external", "FILE", "OS-9: take the external routines from this source"},
    {'h', GROUP_HELP, "help", NULL, "print this text"},
};

static bool accepts(const Command *command, const Option *option) {
    return (command->groups | GROUP_HELP) & option->group;
}

static int usage_failure(const Command *command, const char *before, const char *word, const char *after) {
    output_failure("%s%s%s; see 'mpa %s --help'", before, word, after, command->name);
    return STATUS_USAGE;
}

static int value_failure(const char *name, const char *value, const char *choices) {
    output_failure("%s must be %s, not '%s'", name, choices, value);
    return STATUS_USAGE;
}

static int take_count(const char *name, const char *value, uint32_t *count) {
    char *end;
    intmax_t number = strtoimax(value, &end, 10);
    if (*end || number < 1 || number > INT32_MAX) return value_failure(name, value, "a number from 1 up");
    *count = (uint32_t)number;
    return STATUS_OK;
}

static int take_engine(const char *value, RunOptions *run) {
    static const char *const names[] = {
        [ENGINE_AUTO] = "auto", [ENGINE_INTERP] = "interp", [ENGINE_NATIVE] = "native", [ENGINE_PAGED] = "paged"};
    for (run->engine = 0; run->engine < COUNT_OF(names); run->engine++)
        if (strcmp(value, names[run->engine]) == 0) return STATUS_OK;
    return value_failure("--engine", value, "auto, interp, paged or native");
}

static int take_float(const char *value, CompileOptions *compile) {
    compile->real_is_double = strcmp(value, "double") == 0;
    if (compile->real_is_double || strcmp(value, "exact") == 0) return STATUS_OK;
    return value_failure("--float", value, "exact or double");
}

static int take_target(const char *value, CompileOptions *compile) {
    compile->is_protected = strcmp(value, "dpmi") == 0;
    if (compile->is_protected || strcmp(value, "dos") == 0) return STATUS_OK;
    return value_failure("--target", value, "dos or dpmi");
}

static int take_memory(const char *value, CompileOptions *compile) {
    enum { MOST_KILOBYTES = 640 };
    char *end;
    intmax_t kilobytes = strtoimax(value, &end, 10);
    if (*end || kilobytes < 1 || kilobytes > MOST_KILOBYTES)
        return value_failure("--memory", value, "a number of kilobytes from 1 to 640");
    compile->memory_kilobytes = (uint32_t)kilobytes;
    return STATUS_OK;
}

static int take_overlay_policy(const char *value, OverlayOptions *overlays) {
    overlays->drops_inactive_first = strcmp(value, "inactive-first") == 0;
    if (overlays->drops_inactive_first || strcmp(value, "oldest-first") == 0) return STATUS_OK;
    return value_failure("--overlay-policy", value, "oldest-first or inactive-first");
}

static int take_dialect(const char *value, CompileOptions *compile) {
    compile->dialect = dialect_find(value);
    return compile->dialect || strcmp(value, "tp7") == 0 ? STATUS_OK : value_failure("--dialect", value, "tp7 or os9");
}

static void append(StringList *list, const char *value) {
    ARRAY_PUSH(*list, value);
}

static int take_mount(const char *value, DosOptions *dos) {
    const char *sign = isalpha((unsigned char)*value) ? value + 1 + (value[1] == ':') : "";
    if (*sign != '=' || !sign[1]) return value_failure("--mount", value, "a letter and a folder, as in A=disk1");
    dos->mounts[toupper((unsigned char)*value) - 'A'] = sign + 1;
    return STATUS_OK;
}

static int take_limit(Limit limit, const char *value, Request *request) {
    request->wants_sandbox = true;
    if (limit_parse(limit, value, &request->limits.of[limit])) return STATUS_OK;
    return value_failure(limit_option(limit), value,
                         limit < LIMIT_MEMORY ? "a number of seconds, such as 2 or 0.5"
                                              : "a size, such as 500K or 16M");
}

static int take_file_name(const char *name, const char *value, const char **field) {
    *field = value;
    return *value && !strpbrk(value, "/\\") ? STATUS_OK : value_failure(name, value, "a name without a folder");
}

static int take_pc_option(PcOption option, const char *value, Request *request) {
    const char *choices = pc_option_parse(option, value, &request->run.command.pc);
    request->compile.code_page = request->run.command.pc.code_page;
    if (!choices) return STATUS_OK;
    const Option *row = options;
    while (row->key != KEY_PC + (int)option) row++;
    output_failure("--%s must be %s, not '%s'", row->name, choices, value);
    return STATUS_USAGE;
}

static int take_option(int key, const char *value, Request *request) {
    if (key >= KEY_PC && key < KEY_PC + PC_OPTION_COUNT) return take_pc_option(key - KEY_PC, value, request);
    if (key > KEY_LIMIT && key < KEY_LIMIT + LIMIT_COUNT) return take_limit(key - KEY_LIMIT, value, request);
    switch (key) {
    case KEY_MOUNT: return take_mount(value, &request->run.command.dos);
    case KEY_JOBS: return take_count("--jobs", value, &request->test.jobs);
    case KEY_INPUT_FILE: return take_file_name("--input-file", value, &request->test.input_file);
    case KEY_OUTPUT_FILE: return take_file_name("--output-file", value, &request->test.output_file);
    case KEY_PRINTER: request->run.command.dos.printer = value; break;
    case KEY_SANDBOX: request->wants_sandbox = true; break;
    case KEY_JUNIT: request->test.wants_junit = true; break;
    case KEY_EXACT: request->test.is_exact = true; break;
    case KEY_BUFFERS: return take_count("--buffers", value, &request->paging.buffers);
    case KEY_SWAP_REPORT: request->paging.wants_trials = true; break;
    case KEY_ENGINE: return take_engine(value, &request->run);
    case KEY_SWITCH_EVERY: return take_count("--switch-engines-every", value, &request->run.switch_every);
    case KEY_TARGET: return take_target(value, &request->compile);
    case KEY_FLOAT: return take_float(value, &request->compile);
    case KEY_MEMORY: return take_memory(value, &request->compile);
    case KEY_OVERLAY_POLICY: return take_overlay_policy(value, &request->run.overlays);
    case KEY_OVERLAY_STATS: request->run.overlays.wants_statistics = true; break;
    case KEY_NO_EMS: request->run.lacks_ems = true; break;
    case KEY_DIALECT: return take_dialect(value, &request->compile);
    case KEY_EXTERNAL: append(&request->compile.externals, value); break;
    case 'U': append(&request->compile.unit_folders, value); break;
    case 'I': append(&request->compile.include_folders, value); break;
    case 'O': append(&request->compile.object_folders, value); break;
    case 'D': append(&request->compile.defines, value); break;
    case KEY_SWITCH: append(&request->compile.switches, value); break;
    case 'o': request->output = value; break;
    case KEY_NATIVE: request->wants_native = true; break;
    case KEY_JSON: request->wants_json = true; break;
    case KEY_ALL: request->wants_all = true; break;
    default: request->wants_help = true; break;
    }
    return STATUS_OK;
}

typedef struct {
    char letters[2 * COUNT_OF(options) + 3];
    struct option names[COUNT_OF(options) + 1];
} Grammar;

// `grammar` starts zeroed.
static void make_grammar(const Command *command, Grammar *grammar) {
    char *letter = grammar->letters;
    struct option *name = grammar->names;
    // "+" stops at FILE, since the words after it are the program's; "-" hands over operands wherever they stand.
    *letter++ = command->groups & (GROUP_RUN | GROUP_OS9) ? '+' : '-';
    *letter++ = ':';
    for (const Option *option = options; option < options + COUNT_OF(options); option++) {
        if (!accepts(command, option)) continue;
        *name++ = (struct option){option->name, option->value ? required_argument : no_argument, NULL, option->key};
        if (option->key > UCHAR_MAX) continue;
        *letter++ = (char)option->key;
        if (option->value) *letter++ = ':';
    }
}

static int take_operand(const Command *command, const char *word, Request *request) {
    if (!request->operand)
        request->operand = word;
    else if (command->groups & GROUP_TEST)
        append(&request->test.programs, word);
    else
        return usage_failure(command, "unexpected '", word, "'");
    return STATUS_OK;
}

static int take_options(const Command *command, int count, char **words, Request *request) {
    enum { KEY_OPERAND = 1 };
    Grammar grammar = {0};
    make_grammar(command, &grammar);
    for (int status = STATUS_OK; status == STATUS_OK;) {
        const char *word = words[optind];
        int key = getopt_long(count, words, grammar.letters, grammar.names, NULL);
        if (key == -1) return STATUS_OK;
        if (key == '?') return usage_failure(command, "unknown option '", word, "'");
        if (key == ':') return usage_failure(command, "option '", word, "' needs a value");
        status = key == KEY_OPERAND ? take_operand(command, optarg, request) : take_option(key, optarg, request);
    }
    return STATUS_USAGE;
}

int options_parse(const Command *command, int count, char **words, Request *request) {
    bool runs = command->groups & (GROUP_RUN | GROUP_OS9);
    int status = runs ? options_read_environment(&request->run) : STATUS_OK;
    if (status == STATUS_OK) status = take_options(command, count, words, request);
    int next = optind;
    while (status == STATUS_OK && next < count && !(runs && request->operand))
        status = take_operand(command, words[next++], request);
    if (status != STATUS_OK || request->wants_help) return status;
    if (!request->operand) return usage_failure(command, "", command->operand, " is missing");
    if (command->groups & GROUP_TEST && !request->test.programs.count)
        return usage_failure(command, "", "PROGRAM", " is missing");
    if (request->paging.buffers || request->paging.wants_trials) {
        if (request->run.engine != ENGINE_AUTO && request->run.engine != ENGINE_PAGED)
            return usage_failure(command, "", "--buffers and --swap-report", " are for --engine paged");
        request->run.engine = ENGINE_PAGED;
    }
    request->run.command.program = request->operand;
    request->run.command.arguments = words + next;
    request->run.command.argument_count = count - next;
    return STATUS_OK;
}

int options_read_environment(RunOptions *run) {
    const char *period = getenv(SWITCH_VARIABLE);
    return period && *period ? take_count(SWITCH_VARIABLE, period, &run->switch_every) : STATUS_OK;
}

void options_describe(const Command *command, Buffer *out) {
    enum { HELP_COLUMN = 32 };
    buffer_printf(out, "Usage: mpa %s [OPTION...] %s%s\n\n%s\n\nOptions:\n", command->name, command->operand,
                  command->groups & GROUP_RUN    ? " [ARG...]"
                  : command->groups & GROUP_OS9  ? " [RUN-TIME OPTION...] [:PARAMETERS]"
                  : command->groups & GROUP_TEST ? " PROGRAM..."
                                                 : "",
                  command->details);
    for (const Option *option = options; option < options + COUNT_OF(options); option++) {
        if (!accepts(command, option)) continue;
        size_t start = out->size;
        buffer_printf(out, option->key > UCHAR_MAX ? "     " : "  -%c,", option->key);
        buffer_printf(out, " --%s %s", option->name, option->value ? option->value : "");
        buffer_printf(out, "%*s%s\n", HELP_COLUMN - (int)(out->size - start), "", option->help);
    }
}

void request_free(Request *request) {
    ARRAY_FREE(request->compile.unit_folders);
    ARRAY_FREE(request->compile.include_folders);
    ARRAY_FREE(request->compile.object_folders);
    ARRAY_FREE(request->compile.defines);
    ARRAY_FREE(request->compile.externals);
    ARRAY_FREE(request->compile.switches);
    ARRAY_FREE(request->test.programs);
}

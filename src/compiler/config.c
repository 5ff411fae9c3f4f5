// The settings that every module starts with: TP7's defaults, then TPC.CFG, then the command line.
#include <ctype.h>

#include "base/utf8.h"
#include "compiler/context.h"
#include "host/file.h"

enum { MAX_CONFIG_SIZE = 1 << 20 };

// Calls `add` with each part of a list such as "A;B".
static void each_part(Compiler *c, const char *list, const char *separators, void (*add)(Compiler *, const char *)) {
    while (*list) {
        size_t length = strcspn(list, separators);
        if (length) add(c, arena_string(&c->arena, list, length));
        list += length + (list[length] != '\0');
    }
}

static void add_define(Compiler *c, const char *name) {
    c->config.defines = define_symbol(c, c->config.defines, name_intern_text(c, name), true);
}

// A folder in TPC.CFG is relative to that file. One that does not exist here, such as C:\TP\UNITS, is passed over.
static void add_folder(Compiler *c, StringList *folders, const char *folder) {
    const char *path = source_find(c, c->options->include_fence, folders->items[0], folder);
    if (path) ARRAY_PUSH(*folders, path);
}

static void add_unit_folder(Compiler *c, const char *folder) {
    add_folder(c, &c->config.unit_folders, folder);
}

static void add_include_folder(Compiler *c, const char *folder) {
    add_folder(c, &c->config.include_folders, folder);
}

static void add_object_folder(Compiler *c, const char *folder) {
    add_folder(c, &c->config.object_folders, folder);
}

static bool apply_switches(Compiler *c, const char *text) {
    SwitchList list = read_switches(text, &c->config.switches);
    if (list.touched && !list.rest) return list.is_valid && !list.unknown;
    if (list.rest) text = list.rest;
    return toupper((uint8_t)*text) == 'M' && read_memory_sizes(text + 1, &c->program.memory);
}

// An option starts with / or -. Those that only steer TPC itself, such as /B and /Q, mean nothing here.
static void apply_option(Compiler *c, const char *path, const char *option) {
    switch (toupper((uint8_t)*option)) {
    case 'D': each_part(c, option + 1, ";,", add_define); break;
    case 'U': each_part(c, option + 1, ";", add_unit_folder); break;
    case 'I': each_part(c, option + 1, ";", add_include_folder); break;
    case 'O': each_part(c, option + 1, ";", add_object_folder); break;
    case '$':
        if (!apply_switches(c, option + 1)) report_file(c, E_BAD_DIRECTIVE, path, "invalid switch '/%s'", option);
        break;
    default: break;
    }
}

static void read_config_file(Compiler *c, const char *folder) {
    const char *path = source_find(c, c->options->unit_fence, folder, "TPC.CFG");
    if (!path) return;
    c->scratch.size = 0;
    if (!host_read_file(path, MAX_CONFIG_SIZE, &c->scratch)) return;
    if (utf8_is_wide(c->scratch.bytes, c->scratch.size))
        report_file(c, E_UNNUMBERED, path, "this file " WIDE_TEXT_ADVICE);
    const char *text = arena_string(&c->arena, buffer_text(&c->scratch), c->scratch.size);
    while (*text && *text != END_OF_TEXT) {
        // TPC lets options touch, as in /$R+/$N+; but a folder's name may hold slashes.
        bool is_option = *text == '/' || *text == '-';
        bool names_folders = is_option && text[1] && strchr("UIOETuioet", text[1]);
        size_t length = is_option ? strcspn(text + 1, names_folders ? " \t\r\n\x1A" : " \t\r\n\x1A/") : 0;
        if (length) apply_option(c, path, arena_string(&c->arena, text + 1, length));
        text += 1 + length;
    }
}

void config_load(Compiler *c, const char *main_path) {
    Config *config = &c->config;
    const char *folder = source_folder(c, main_path);
    config->switches = default_switches();
    each_part(c, c->options->is_protected ? "VER70;DPMI;CPU86;CPU87" : "VER70;MSDOS;CPU86;CPU87", ";", add_define);
    c->program.memory = (MemorySizes){.stack = DEFAULT_STACK_SIZE, .heap_max = MAX_HEAP_SIZE};

    ARRAY_PUSH(config->unit_folders, folder);
    ARRAY_PUSH(config->include_folders, folder);
    ARRAY_PUSH(config->object_folders, folder);
    ARRAY_EACH (given, c->options->unit_folders) ARRAY_PUSH(config->unit_folders, *given);
    ARRAY_EACH (given, c->options->include_folders) ARRAY_PUSH(config->include_folders, *given);
    ARRAY_EACH (given, c->options->object_folders) ARRAY_PUSH(config->object_folders, *given);
    read_config_file(c, folder);
    ARRAY_EACH (list, c->options->defines) each_part(c, *list, ";,", add_define);
    ARRAY_EACH (list, c->options->switches) {
        if (apply_switches(c, *list)) continue;
        report_at(c, E_BAD_DIRECTIVE, NOWHERE, "invalid switch '%s'", *list);
        hint(c, "write switches like R+,N- and memory sizes like M16384,0,655360");
    }
}

void config_free(Config *config) {
    ARRAY_FREE(config->unit_folders);
    ARRAY_FREE(config->include_folders);
    ARRAY_FREE(config->object_folders);
}

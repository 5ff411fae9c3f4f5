// Finding the source of a unit, and saying why there is none.
#include "compiler/lex/passages.h"
#include "compiler/parse/parser.h"
#include "units/units.h"

static const char turbo_vision_units[] =
    "App ColorSel Dialogs Drivers Editors HistList Memory Menus MsgBox Outline StdDlg TextView Validate Views";
static const char free_pascal_units[] = "SysUtils Classes Math StrUtils DateUtils Types Variants BaseUnix Unix Windows";

static const char *unit_file(Compiler *c, const char *name, const char *extension) {
    return source_search(c, c->options->unit_fence, &c->config.unit_folders, format_text(c, "%s%s", name, extension));
}

static _Noreturn void fail_unit_not_found(Compiler *c, const char *name) {
    Extent extent = token_extent(c);
    const char *compiled = unit_file(c, name, ".tpu");
    if (is_among_words(turbo_vision_units, name, strlen(name))) {
        report_at(c, E_FILE_NOT_FOUND, extent, "unit %s belongs to Turbo Vision, which is not bundled", name);
        hint(c, "if you have Turbo Vision's source, name its folder with -U");
    } else if (compiled) {
        report_at(c, E_FILE_NOT_FOUND, extent, "unit %s exists only in compiled form, as '%s'", name, compiled);
        hint(c, "a .TPU holds 8086 machine code; its source, %s.pas, is needed", name);
    } else {
        report_at(c, E_FILE_NOT_FOUND, extent, "unit %s not found: there is no file %s.pas", name, name);
        if (is_among_words(free_pascal_units, name, strlen(name)))
            hint(c, "it belongs to Free Pascal's dialect, not Turbo Pascal 7");
        else
            hint(c, c->options->unit_fence ? "a sandbox has only the folders that it is given: name one with -U"
                                           : "name its folder with -U");
    }
    give_up(c);
}

static bool holds_unit(const Source *source) {
    return passage_unit_name((Passage){source->text, source->text + source->size}).start != NULL;
}

// A unit's source hides the standard unit of its name. A program that happens to be called graph.pas does not.
uint32_t read_unit_source(Compiler *c) {
    const char *name = token_spelling(c), *path = unit_file(c, name, ".pas");
    const StandardSource *standard = standard_unit_find(name);
    if (path) {
        uint32_t file = source_read(c, path, token_extent(c));
        if (!standard || holds_unit(&c->sources.items[file])) return file;
        source_drop_last(c);
    }
    if (!standard) fail_unit_not_found(c, name);
    return source_add_standard(c, standard);
}

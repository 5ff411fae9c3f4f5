// The lists of standard units and of their include files. A new one needs only a row here.
#include "units/units.h"

#include <strings.h>

#include "base/alloc.h"
#include "base/embed.h"

// clang-format off
// X(name, file)
#define UNITS(X) \
    X(System, "system.pas") X(Crt, "crt.pas") X(Strings, "strings.pas") X(Overlay, "overlay.pas") \
    X(Dos, "dos.pas") X(WinDos, "windos.pas") X(Graph, "graph.pas") X(Graph3, "graph3.pas") \
    X(Turbo3, "turbo3.pas") X(Objects, "objects.pas") X(BGIDriv, "bgidriv.pas") X(BGIFont, "bgifont.pas") \
    X(Printer, "printer.pas")

// X(folder, file without its extension)
#define INCLUDES(X) \
    X(graph, errors) X(graph, palette) X(graph, text) X(graph, drivers) X(graph, figures) \
    X(objects, streams) X(objects, file_streams) X(objects, memory_streams) X(objects, collections) \
    X(objects, resources) X(objects, string_lists) X(objects, rectangles)
// clang-format on

#define EMBED_UNIT(name, file) EMBED_TEXT(unit_text_##name, "units/" file);
#define EMBED_INCLUDE(folder, file) EMBED_TEXT(unit_text_##folder##_##file, "units/" #folder "/" #file ".inc");
UNITS(EMBED_UNIT)
INCLUDES(EMBED_INCLUDE)
EMBED_UNIT(Os9Names, "os9names.pas")

#define UNIT_ROW(name, file) {#name, "<" file ">", unit_text_##name},
#define INCLUDE_ROW(folder, file) \
    {#folder "/" #file ".inc", "<" #folder "/" #file ".inc>", unit_text_##folder##_##file},
static const StandardSource units[] = {UNITS(UNIT_ROW)};
static const StandardSource includes[] = {INCLUDES(INCLUDE_ROW)};
const StandardSource os9_names_unit = {"Os9Names", "<os9names.pas>", unit_text_Os9Names};

static const StandardSource *find(const StandardSource *sources, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(sources[i].name, name) == 0) return &sources[i];
    return NULL;
}

const StandardSource *standard_unit_find(const char *name) {
    return find(units, COUNT_OF(units), name);
}

const StandardSource *standard_unit_at(unsigned index) {
    return index < COUNT_OF(units) ? &units[index] : NULL;
}

const StandardSource *standard_include_find(const char *name) {
    return find(includes, COUNT_OF(includes), name);
}

// The standard units' source, which is part of the program.
#include "units/units.h"

#include <strings.h>

#include "base/alloc.h"
#include "base/embed.h"

EMBED_TEXT(system_unit_text, "units/system.pas");
EMBED_TEXT(crt_unit_text, "units/crt.pas");
EMBED_TEXT(strings_unit_text, "units/strings.pas");
EMBED_TEXT(overlay_unit_text, "units/overlay.pas");
EMBED_TEXT(os9_names_unit_text, "units/os9names.pas");
EMBED_TEXT(dos_unit_text, "units/dos.pas");
EMBED_TEXT(windos_unit_text, "units/windos.pas");
EMBED_TEXT(graph_unit_text, "units/graph.pas");
EMBED_TEXT(graph3_unit_text, "units/graph3.pas");
EMBED_TEXT(turbo3_unit_text, "units/turbo3.pas");
EMBED_TEXT(objects_unit_text, "units/objects.pas");
EMBED_TEXT(bgi_drivers_unit_text, "units/bgidriv.pas");
EMBED_TEXT(bgi_fonts_unit_text, "units/bgifont.pas");
EMBED_TEXT(printer_unit_text, "units/printer.pas");

const StandardUnit os9_names_unit = {"Os9Names", "<os9names.pas>", os9_names_unit_text};

static const StandardUnit units[] = {
    {"System", "<system.pas>", system_unit_text},
    {"Crt", "<crt.pas>", crt_unit_text},
    {"Strings", "<strings.pas>", strings_unit_text},
    {"Overlay", "<overlay.pas>", overlay_unit_text},
    {"Dos", "<dos.pas>", dos_unit_text},
    {"WinDos", "<windos.pas>", windos_unit_text},
    {"Graph", "<graph.pas>", graph_unit_text},
    {"Graph3", "<graph3.pas>", graph3_unit_text},
    {"Turbo3", "<turbo3.pas>", turbo3_unit_text},
    {"Objects", "<objects.pas>", objects_unit_text},
    {"BGIDriv", "<bgidriv.pas>", bgi_drivers_unit_text},
    {"BGIFont", "<bgifont.pas>", bgi_fonts_unit_text},
    {"Printer", "<printer.pas>", printer_unit_text},
};

const StandardUnit *standard_unit_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcasecmp(units[i].name, name) == 0) return &units[i];
    return NULL;
}

const StandardUnit *standard_unit_at(unsigned index) {
    return index < COUNT_OF(units) ? &units[index] : NULL;
}

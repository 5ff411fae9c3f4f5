// The printer, whose paper is a file.
#include "dos/functions.h"

static const char default_printer[] = "printer.txt";

// The file is made only when something is printed. As on paper, what was printed before stays.
static int open_printer(Dos *dos) {
    const char *chosen = dos->printer_path;
    Stream *paper =
        stream_open(&dos->streams, chosen ? NULL : dos->fence, chosen ? chosen : default_printer, STREAM_APPEND);
    if (!paper) return dos_fail_as_host(dos, DOS_DEVICE_FAULT);
    dos->paper = paper;
    if (!chosen) dos_remark(dos, "what the program prints goes to %s; --printer names another file", default_printer);
    return 0;
}

int dos_print(Dos *dos, const uint8_t *bytes, uint32_t size) {
    int error = dos->paper ? 0 : open_printer(dos);
    if (error) return error;
    Stream *paper = dos->paper;
    return stream_write(&dos->streams, paper, paper->size, bytes, size) ? 0 : dos_fail_as_host(dos, DOS_DEVICE_FAULT);
}

// INT 17h belongs to the BIOS, but its paper is DOS's file.
Step dos_printer_service(Machine *machine) {
    enum { READY = 0x90, FAULTY = 0x08, PORTS = 3 };
    Registers *r = &machine->registers;
    bool works = r->dx < PORTS && (r->ah != 0 || dos_print(machine->dos, &r->al, 1) == 0);
    r->ah = works ? READY : FAULTY;
    return STEP_DONE;
}

// Starting and stopping the PC: an AT with a colour VGA in 80x25 text mode.
#include <errno.h>

#include "host/terminal.h"
#include "pc/state.h"

enum { DISK_WRITE_ERROR = 101 };

static void set_bios_data(uint8_t *data, const Image *image) {
    static const struct {
        uint8_t offset;
        uint16_t value;
    } words[] = {
        {BIOS_EQUIPMENT, 0x0022}, // a coprocessor, and 80 columns in colour
        {BIOS_KEYS_HEAD, 0x1E},
        {BIOS_KEYS_TAIL, 0x1E},
        {BIOS_MODE_CONTROL, 0x3029}, // the CRT controller's mode and palette registers
        {0x75, 1},                   // hard disks
        {BIOS_KEYS_START, 0x1E},
        {BIOS_KEYS_END, 0x3E},
        {BIOS_VIDEO_FLAGS, 0x0960}, // VGA memory size and switches
        {0x89, 0x0B51},             // VGA flags and display combination
        {0x96, 0x10},               // a keyboard of 101 keys
    };
    for (size_t i = 0; i < COUNT_OF(words); i++) store_u16(data + words[i].offset, words[i].value);
    store_u16(data + BIOS_MEMORY, (int32_t)(image_memory_end(image) / paragraphs_for(1 << 10)));
}

bool pc_start(Machine *machine, const PcOptions *options, Buffer *problem) {
    Pc *pc = machine->pc = alloc_zeroed(sizeof *pc);
    pc->machine = machine;
    pc->options = *options;
    if (!pc->options.code_page) pc->options.code_page = machine->image->code_page;
    pc->bios = machine_segment(machine, 0x40);
    set_bios_data(pc->bios, machine->image);
    interrupts_start(pc);
    clock_start(pc);
    timer_start(pc);
    pc->keyboard.latest.scan = 0x1C | KEY_RELEASED;                    // of the Enter that started the program
    pc->idleness.next_probe = pc->idleness.patience = 2 * MILLISECOND; // a shorter run is never probed
    fonts_start(pc);
    video_set_mode(pc, 3, false);
    video_scroll(pc, (Pen){video_whole(pc), PLAIN, 0}, 0);
    return !options->keys || script_read(options->keys, &pc->typist.script, problem);
}

uint32_t pc_code_page(const Machine *machine) {
    return machine->pc->options.code_page ? machine->pc->options.code_page : DEFAULT_CODE_PAGE;
}

void pc_finish(Machine *machine, Buffer *report) {
    Pc *pc = machine->pc;
    Console *console = &pc->console;
    if (console->is_finished) return;
    console_end_text(pc);
    // A program that was stopped for want of keys has had its picture taken as they ran out.
    if (pc->options.screenshot && typist_check_requests(pc) == STEP_DONE && !screenshot_save(pc)) {
        buffer_printf(report, "mpa: cannot write %s: %s\n", pc->options.screenshot, strerror(errno));
        if (machine->exit_status == 0) machine->exit_status = 1;
    }
    if (console->failure && machine->exit_status == 0) {
        buffer_printf(report, "mpa: cannot write standard output: %s\n", strerror(console->failure));
        machine->exit_status = DISK_WRITE_ERROR;
    }
    display_close(pc);
    monitor_close(pc, report);
    if (console->is_cut)
        buffer_printf(report, "mpa: part of the screen was hidden; the program needs a terminal of %dx%d\n",
                      console->picture->columns, console->picture->rows);
    terminal_give_back();
    console->is_finished = true;
}

void pc_stop(Machine *machine) {
    Pc *pc = machine->pc;
    if (pc->console.painter) painter_free(pc->console.painter);
    terminal_give_back();
    monitor_close(pc, NULL);
    speaker_free(pc->clock.speaker);
    ARRAY_FREE(pc->keyboard.strokes);
    ARRAY_FREE(pc->typist.script);
    ARRAY_FREE(pc->typist.mouse_events);
    buffer_free(&pc->console.seen);
    buffer_free(&pc->console.converted);
    buffer_free(&pc->idleness.snapshot);
    buffer_free(&pc->album.last_drawn.pixels);
    free(pc->video.memory);
    free(pc->console.picture);
    free(pc);
    machine->pc = NULL;
}

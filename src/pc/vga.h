// The VGA: its registers, its memory and the BIOS's modes.
//
// Text, the CGA's modes and mode 13h are plain bytes of the block, and so is the bank that a VESA mode has at A000.
// The planes, and the other banks, are in Video.memory.
#ifndef MPA_PC_VGA_H
#define MPA_PC_VGA_H

#include "host/bitmap.h"
#include "machine/planes.h"

typedef struct Pc Pc;

enum {
    CRTC_WIDTH = 0x01,
    CRTC_OVERFLOW = 0x07,
    CRTC_PRESET_ROW = 0x08,
    CRTC_LAST_SCAN = 0x09,
    CRTC_CURSOR_TOP = 0x0A,
    CRTC_START = 0x0C,
    CRTC_CURSOR = 0x0E,
    CRTC_RETRACE_END = 0x11,
    CRTC_LAST_LINE = 0x12,
    CRTC_PITCH = 0x13,
    CRTC_UNDERLINE = 0x14,
    CRTC_MODE = 0x17,
    CRTC_LINE_COMPARE = 0x18,
    CRTC_REGISTERS
};
enum { SEQUENCER_CLOCKING = 1, SEQUENCER_MAP_MASK, SEQUENCER_FONTS, SEQUENCER_MEMORY };
enum { ATTRIBUTE_MODE = 0x10, ATTRIBUTE_BORDER, ATTRIBUTE_PLANES, ATTRIBUTE_PANNING, ATTRIBUTE_COLOUR_PAGE };
enum { SCREEN_OFF = 0x20 };                                                            // in SEQUENCER_CLOCKING
enum { CHAIN_4 = 8 };                                                                  // in SEQUENCER_MEMORY
enum { BLINKING = 8, SPLIT_STAYS_PUT = 0x20, COLOURS_256 = 0x40, PAGES_OF_16 = 0x80 }; // in ATTRIBUTE_MODE
enum { MONOCHROME_SEGMENT = 0xB000, TEXT_SEGMENT = 0xB800, VIDEO_ROM_SEGMENT = 0xC000 };
enum { VIDEO_SIZE = 0x8000, BANK_COUNT = 32 }; // the bytes of text or CGA memory; VESA's banks of 64K
enum { FONT_PLANE = 2, FONT_SLOT = 32 };       // where a text mode's shapes are, and the room for each
enum { VECTOR_UPPER_FONT = 0x1F, VECTOR_FONT = 0x43 };

typedef enum {
    LAYOUT_TEXT,
    LAYOUT_CGA,    // 1 or 2 bits for a pixel, with the odd rows 8K after the even ones
    LAYOUT_PLANES, // a bit in each plane
    LAYOUT_BYTES,  // mode 13h
    LAYOUT_BANKS   // VESA's 256 colours
} VideoLayout;

typedef struct {
    uint16_t number;
    VideoLayout layout;
    uint16_t width, height, colours;
    uint8_t character_height, pages;
    uint16_t page_size;
} VideoMode;

typedef struct {
    uint8_t index, values[32];
} RegisterBank;

typedef struct {
    union {
        Quad quads[SEGMENT_SIZE];
        uint8_t banks[BANK_COUNT][SEGMENT_SIZE];
    };
    uint8_t lettering[VIDEO_SIZE + 2 * 132 * 64]; // the text that was written in a graphics mode, laid out as cells
} VideoMemory;

typedef struct {
    const VideoMode *mode;
    RegisterBank crtc, sequencer, graphics, attributes;
    uint8_t miscellaneous, pixel_mask, cga_colours, teletype_colour;
    bool attribute_value_is_next, is_between_lines;
    bool is_chained; // mode 13h's bytes are in the block
    bool has_rom_fonts, has_text_font;
    uint8_t palette[256 * 3]; // the DAC
    bool keeps_palette;       // when a mode is set
    uint32_t palette_read, palette_write;
    int64_t retraces_seen;
    uint32_t status_reads; // since the last retrace
    int scan_lines;        // for the next text mode; 0 for the usual 400
    VideoMemory *memory;   // NULL until vga_memory
    Planes planes;
    uint32_t bank, banked_start, banked_pitch; // in a VESA mode
} Video;

static inline int vga_pair(const Video *video, int index) {
    return video->crtc.values[index] << 8 | video->crtc.values[index + 1];
}

static inline void vga_set_pair(Video *video, int index, int value) {
    video->crtc.values[index] = (uint8_t)(value >> 8);
    video->crtc.values[index + 1] = (uint8_t)value;
}

static inline bool vga_is_graphic(const Video *video) {
    return video->mode->layout != LAYOUT_TEXT;
}

// vga.c
VideoMemory *vga_memory(Pc *pc);
void vga_map_memory(Pc *pc); // after a change to the sequencer or the graphics controller
bool vga_set_bank(Pc *pc, uint32_t bank);
int vga_lines(const Video *video);
void vga_set_lines(Video *video, int lines);
bool vga_port_in(Pc *pc, uint16_t port, uint8_t *value); // false if the port is not the VGA's
bool vga_port_out(Pc *pc, uint16_t port, uint8_t value);

// video_modes.c
const VideoMode *video_mode_at(size_t index); // NULL after the last
const VideoMode *video_find_mode(int number); // the BIOS's or VESA's; NULL if there is none
// Returns false if there is no such mode. A built-in that calls it must end with machine_done.
bool video_set_mode(Pc *pc, int number, bool clears);

// video_palette.c
void palette_reset(Video *video);
void palette_set_cga(Pc *pc, uint8_t colours); // as the CGA's port 3D9h
void palette_serve(Pc *pc, Registers *r);      // function 10h of INT 10h
// What a pixel's value looks like, from 0 to 255 for each of red, green and blue.
void palette_colour(const Video *video, int pixel, uint8_t colour[3]);

// video_fonts.c
void fonts_start(Pc *pc);
Far fonts_in_rom(Pc *pc, int height); // 256 characters that are 8, 14 or 16 high
void fonts_load_text(Pc *pc);         // into plane 2, unless that has been done since the mode was set
void fonts_note_loan(Pc *pc, uint8_t code);
void fonts_set_graphic(Pc *pc, Far shapes, int height, int rows);
const uint8_t *fonts_graphic_shape(Pc *pc, uint8_t code);
uint32_t fonts_block_start(int block);  // in plane 2
void fonts_serve(Pc *pc, Registers *r); // function 11h of INT 10h

// video_state.c
void video_serve_state(Pc *pc, Registers *r); // function 1Ch of INT 10h

// vesa.c
void vesa_serve(Pc *pc, Registers *r); // function 4Fh of INT 10h

// scanout.c. Only a picture that `is_live` has the cursor, and blinks.
void scanout_draw(Pc *pc, Bitmap *bitmap, bool is_live);

#endif

// Text for unit Graph: the bitmap font, stroke fonts from .CHR files, and the built-in ones.
#ifndef MPA_GRAPH_FONTS_H
#define MPA_GRAPH_FONTS_H

#include "graph/easel.h"

enum { TYPEFACE_COUNT = 10, CELL_SIZE = 8 };

typedef struct {
    uint32_t character; // in Unicode
    int code;           // in the code page, or NOT_IN_PAGE
    bool is_standard;   // code page 437 has it at that code
} Letter;

typedef struct {
    Letter letters[255];
    int count;
} Lettering;

// The pen goes to a point that is in the font's units, from the left end of the letter's base line, with y upwards.
// The next letter starts where the last stroke ends.
typedef struct {
    Point to;
    bool draws;
} PenStroke;

typedef ARRAY(PenStroke) PenStrokes;

// The stroke font in the settings is a file's, if `file` has any bytes, or else a typeface.
typedef struct {
    Span file;
    int typeface; // from 0
} StrokeFont;

// chr_file.c. Whatever the file lacks reads as zeros.
int chr_height(Span file);
int chr_width(Span file, int code);
void chr_strokes(Span file, int code, PenStrokes *strokes);

// typefaces.c and widths.c
extern const uint8_t typeface_widths[TYPEFACE_COUNT][256 - ' '];
int typeface_height(int typeface);
int typeface_width(int typeface, Letter letter);
void typeface_strokes(int typeface, Letter letter, PenStrokes *strokes);

// text.c. The font is NULL for the bitmap one, whose `shapes` are CELL_SIZE bytes for each letter.
int text_width(const GraphSettings *settings, const StrokeFont *font, const Lettering *text);
int text_height(const GraphSettings *settings, const StrokeFont *font);
void paint_stroke_text(const Easel *easel, Point at, const StrokeFont *font, const Lettering *text);
void paint_bitmap_text(const Easel *easel, Point at, const uint8_t *shapes, const Lettering *text);

#endif

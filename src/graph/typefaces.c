// The built-in stroke fonts: Hershey's letters, fitted to the heights and widths of Borland's.
//
// The Hershey Fonts were originally created by Dr. A. V. Hershey while working at the U. S. National Bureau of
// Standards. The format of the font data was originally created by James Hurt, Cognition, Inc.
//
// A file has a line for each character from the blank on. After eight columns come its left and right margins, and
// then its points. Each number is a character, less 'R'; y grows downwards; " R" lifts the pen.
#include <uchar.h>

#include "base/embed.h"
#include "graph/fonts.h"

#ifdef MPA_HERSHEY_DIR
#define EMBED_HERSHEY(name) EMBED_FILE(hershey_##name, MPA_HERSHEY_DIR "/" #name ".jhf")
#else
#define EMBED_HERSHEY(name) static const char hershey_##name[] = "" // CMake has warned of it
#endif
EMBED_HERSHEY(rowmant);
EMBED_HERSHEY(rowmand);
EMBED_HERSHEY(rowmans);
EMBED_HERSHEY(gothiceng);
EMBED_HERSHEY(scripts);
EMBED_HERSHEY(timesib);
EMBED_HERSHEY(timesr);
EMBED_HERSHEY(cyrillic);
EMBED_HERSHEY(greeks);

enum { MARGINS_COLUMN = 8, BASE_LINE = 9, SMALL_HEIGHT = 14, CAPITAL_HEIGHT = 21, DIGIT_WIDTH = 14, DEGREE_SIGN = 127 };
enum { SMALL_TYPEFACE = 1 };

typedef struct {
    const char *letters;
    int height;         // for TextHeight
    int capital_height; // that of Hershey's capitals is CAPITAL_HEIGHT
    int stretch;        // the same for their widths, where a letter has the room
    int gap;            // the least room that a letter leaves after itself
    bool joins;         // its letters reach out of their room
} Typeface;

static const Typeface typefaces[TYPEFACE_COUNT] = {
    {hershey_rowmant, 31, 21, 21, 0, false}, {hershey_rowmans, 9, 6, 8, 2, false},
    {hershey_rowmand, 32, 21, 21, 1, false}, {hershey_gothiceng, 32, 21, 21, 0, false},
    {hershey_scripts, 37, 21, 21, 0, true},  {hershey_rowmans, 35, 21, 21, 1, false},
    {hershey_timesib, 31, 21, 21, 0, false}, {hershey_timesr, 35, 21, 21, 1, false},
    {hershey_rowmans, 55, 42, 42, 5, false}, {hershey_rowmand, 60, 40, 40, 5, false}};

// Characters that are an ASCII one with a mark, whose points are relative to the middle of a small letter.
typedef struct {
    const char32_t *characters;
    const char *bases, *mark;
    bool is_above;
} Composition;

static const Composition compositions[] = {{U"ÁĆÉÍŃÓŚÚÝŹáćéíńóśúýź", "ACEINOSUYZaceinosuyz", "TFPJ", true},
                                           {U"ÀÈÌÒÙàèìòù", "AEIOUaeiou", "PFTJ", true},
                                           {U"ÂÊÎÔÛâêîôû", "AEIOUaeiou", "NJRFVJ", true},
                                           {U"ÄËЁÏЇÖÜäëёïїöüÿ", "AEEIIOUaeeiiouy", "OHOI RUHUI", true},
                                           {U"ÃÑÕãñõ", "ANOano", "MIOGQGSIUIWG", true},
                                           {U"ÅŮåů", "AUau", "RFPHRJTHRF", true},
                                           {U"ČĎĚŇŘŠŤŽčěňřšž", "CDENRSTZcenrsz", "NFRJVF", true},
                                           {U"ŐŰőű", "OUou", "QFOJ RVFTJ", true},
                                           {U"Żż", "Zz", "RHRI", true},
                                           {U"ÇŞçş", "CScs", "R[R^T_SbPb", false},
                                           {U"ĄĘąę", "AEae", "V[T^U`W`", false},
                                           {U"Łł", "Ll", "MSSN", false},
                                           {U"Øø¢", "Ooc", "XJL^", false},
                                           {U"£¥", "LY", "LRVR", false},
                                           {U"±≥≤≡", "+><=", "J^Z^", false},
                                           {U"÷", "-", "RLRM RRWRX", false},
                                           {U"≈", "~", "JXMVPVTXWXZV", false},
                                           {U"·∙", "  ", "QQQRRRRQQQ", false},
                                           {U"«", " ", "RMLSRY RXMRSXY", false},
                                           {U"»", " ", "LMRSLY RRMXSRY", false},
                                           {U"¬", " ", "KQYQYV", false},
                                           {U"²", " ", "NHPFSFUHTKNPUP", false},
                                           {U"√", " ", "JRMRR[XF[F", false},
                                           {U"■", " ", "NOVOVWNWNO", false},
                                           {U"ІіƒÆæ¡¿", "IifAa!?", "", false}};

// The lines of a letter and of its mark.
typedef struct {
    const char *line, *mark;
    int mark_rise;
    bool lacks_dot, is_shrunk;
} Shape;

// NULL if the file is too short.
static const char *line_for(const char *file, int code) {
    for (int i = ' '; file && i < code; i++)
        if ((file = strchr(file, '\n'))) file++;
    return file && strcspn(file, "\n") >= MARGINS_COLUMN + 2 ? file + MARGINS_COLUMN : NULL;
}

static Shape cyrillic_shape(uint32_t character) {
    static const char places[] = "ABVGD[HZIIKLMNOPRSTYFX`JQW]$_CU^abvgd{hziiklmnoprstyfx%jqw|&~Cu}";
    bool is_short_i = character == U'Й' || character == U'й';
    int place = (uint8_t)places[character - U'А'];
    return (Shape){line_for(hershey_cyrillic, place), is_short_i ? "NFOIRJUIVF" : "",
                   character == U'Й' ? CAPITAL_HEIGHT - SMALL_HEIGHT : 0, .is_shrunk = character == U'э'};
}

// Unicode has a place for the final sigma, which Hershey lacks.
static Shape greek_shape(char first, uint32_t index) {
    return (Shape){line_for(hershey_greeks, first + (int)index - (index > U'ς' - U'α')), .mark = ""};
}

static Shape shape_of(const Typeface *typeface, uint32_t character) {
    // Hershey's would close up at five pixels high.
    if (character == 's' && typeface == &typefaces[SMALL_TYPEFACE]) return (Shape){"JZ\\MUMRQUTZT\\XZ[R[", .mark = ""};
    if (character >= ' ' && character < DEGREE_SIGN)
        return (Shape){line_for(typeface->letters, (int)character), .mark = ""};
    if (character == U'°' || character == U'º') return (Shape){line_for(hershey_rowmans, DEGREE_SIGN), .mark = ""};
    if (character >= U'А' && character <= U'я') return cyrillic_shape(character);
    if (character == U'ß' || character == U'µ') character = character == U'ß' ? U'β' : U'μ';
    if (character >= U'Α' && character <= U'Ω') return greek_shape('A', character - U'Α');
    if (character >= U'α' && character <= U'ω') return greek_shape('a', character - U'α');
    for (const Composition *kind = compositions; kind < compositions + COUNT_OF(compositions); kind++)
        for (size_t i = 0; kind->characters[i]; i++) {
            if (kind->characters[i] != character) continue;
            char base = kind->bases[i];
            return (Shape){line_for(typeface->letters, base), kind->mark,
                           kind->is_above && base <= 'Z' ? CAPITAL_HEIGHT - SMALL_HEIGHT : 0,
                           .lacks_dot = kind->is_above && base == 'i'};
        }
    return (Shape){0};
}

// Rounds to the nearest.
static int scaled(int value, int multiplier, int divisor) {
    return (2 * value * multiplier + (value < 0 ? -divisor : divisor)) / (2 * divisor);
}

int typeface_height(int typeface) {
    return typefaces[typeface].height;
}

int typeface_width(int typeface, Letter letter) {
    if (letter.is_standard) return letter.code < ' ' ? 0 : typeface_widths[typeface][letter.code - ' '];
    const Typeface *face = &typefaces[typeface];
    const char *line = shape_of(face, letter.character).line;
    return line ? scaled(line[1] - line[0], face->capital_height, CAPITAL_HEIGHT) : 0;
}

// The points come out with y upwards from the base line.
static void add_points(PenStrokes *strokes, const char *points, Point shift, int ceiling) {
    for (bool draws = false; points[0] >= ' ' && points[1] >= ' '; points += 2) {
        Point point = {points[0] - 'R' + shift.x, BASE_LINE - (points[1] - 'R') + shift.y};
        bool is_point = points[0] != ' ' && point.y <= ceiling;
        if (is_point) ARRAY_PUSH(*strokes, (PenStroke){point, draws});
        draws = is_point;
    }
}

static Box extent_of(const PenStrokes *strokes, uint32_t first) {
    Box box = {0};
    for (uint32_t i = first; i < strokes->count; i++) {
        int x = strokes->items[i].to.x;
        box.left = i == first ? x : (int)least(box.left, x);
        box.right = i == first ? x : (int)most(box.right, x);
    }
    return box;
}

// As in Borland's fonts, a letter's ink starts at its origin, or is centred if it is much too narrow. One that is too
// wide for its room is squeezed.
void typeface_strokes(int typeface, Letter letter, PenStrokes *strokes) {
    const Typeface *face = &typefaces[typeface];
    int width = typeface_width(typeface, letter);
    Shape shape = width ? shape_of(face, letter.character) : (Shape){0};
    if (shape.line) {
        uint32_t first = strokes->count;
        add_points(strokes, shape.line + 2, (Point){0}, shape.lacks_dot ? SMALL_HEIGHT : INT16_MAX);
        Box ink = extent_of(strokes, first);
        add_points(strokes, shape.mark, (Point){(ink.left + ink.right) / 2, shape.mark_rise}, INT16_MAX);
        ink = extent_of(strokes, first);
        if (face->joins) ink.left = (int)most(ink.left, shape.line[0] - 'R');
        int natural = (int)most(ink.right - ink.left, 1), height = face->capital_height;
        int fitted = (int)least(scaled(natural, face->stretch, CAPITAL_HEIGHT), most(width - face->gap, 0));
        int room = letter.character == '1' ? scaled(DIGIT_WIDTH, face->stretch, CAPITAL_HEIGHT) : fitted;
        int indent = ((typeface == SMALL_TYPEFACE ? width - face->gap : room) - fitted) / 2;
        if (shape.is_shrunk) height = scaled(height, SMALL_HEIGHT, CAPITAL_HEIGHT);
        for (PenStroke *stroke = strokes->items + first; stroke < strokes->items + strokes->count; stroke++)
            stroke->to = (Point){indent + scaled(stroke->to.x - ink.left, fitted, natural),
                                 scaled(stroke->to.y, height, CAPITAL_HEIGHT)};
    }
    ARRAY_PUSH(*strokes, (PenStroke){{width, 0}, false});
}

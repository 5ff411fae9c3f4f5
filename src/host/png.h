// A text screen as a PNG file, in the VGA's letters.
#ifndef MPA_HOST_PNG_H
#define MPA_HOST_PNG_H

#include "base/buffer.h"
#include "host/picture.h"

// Whether the fonts were found when mpa was built.
bool png_has_fonts(void);
// `colours` are red, green and blue for each of the sixteen. Characters are 8 pixels high if `is_small`, or else 16.
bool png_of_picture(const Picture *picture, const uint8_t colours[16 * 3], bool is_small, Buffer *file);

#endif

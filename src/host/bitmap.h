// A picture of the screen, pixel by pixel.
#ifndef MPA_HOST_BITMAP_H
#define MPA_HOST_BITMAP_H

#include "base/buffer.h"

typedef struct {
    int width, height;
    uint8_t colours[256][3]; // red, green and blue, up to 255
    Buffer pixels;           // a byte for each, in rows from the top
} Bitmap;

#endif

// A picture as a PNG file.
#ifndef MPA_HOST_PNG_H
#define MPA_HOST_PNG_H

#include <stdbool.h>

#include "host/bitmap.h"

bool png_of_bitmap(const Bitmap *bitmap, Buffer *file);

#endif

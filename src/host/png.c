// Writing PNG, through libpng.
#include "host/png.h"

#include <libpng16/png.h>

bool png_of_bitmap(const Bitmap *bitmap, Buffer *file) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (uint32_t)bitmap->width,
                       .height = (uint32_t)bitmap->height,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .colormap_entries = 256};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    bool is_made = png_image_write_to_memory(&image, buffer_reserve(file, size), &size, false, bitmap->pixels.bytes, 0,
                                             bitmap->colours);
    file->size += is_made ? size : 0;
    return is_made;
}

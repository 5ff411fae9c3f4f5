// The stored form of an image. docs/image-format.md is the specification.
#ifndef MPA_PCODE_IMAGE_FILE_H
#define MPA_PCODE_IMAGE_FILE_H

#include "pcode/image.h"

// Whether the bytes start as an image does, be it whole or not.
bool image_file_recognize(Code file);

// `file` starts empty.
void image_file_write(const Image *image, Buffer *file);

// Accepts any bytes, and keeps no pointer to them. Returns a verified image, or NULL with the reason in `problem`.
Image *image_file_read(Code file, Buffer *problem);

// Sets the checksums to match the contents, as far as the header and directory lie within the bytes.
void image_file_seal(uint8_t *bytes, size_t size);

#endif

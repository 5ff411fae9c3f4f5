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

// A stored image: in memory, or if `descriptor` is not -1, the `file.size` bytes of an open file.
typedef struct {
    Code file;
    int descriptor;
} ImageInput;

// Reads an image routine by routine, so that its code is never in memory all at once.
typedef struct {
    ImageInput input;
    Image *image;
    bool leaves_code;
    uint32_t *code_offsets, *line_offsets; // in the file, by routine
    Buffer code, lines;
    int failure; // the errno of a read that failed
} ImageReader;

// Returns an image whose layout is verified, and whose code and lines have only their sizes; or NULL with the reason in
// `problem`. The caller owns it, and closes the reader in either case.
Image *image_reader_open(ImageReader *reader, ImageInput input, Buffer *problem);
// Sets `routine` to a verified copy of the descriptor, with code and lines that last until the next call.
bool image_reader_routine(ImageReader *reader, uint32_t number, Routine *routine, Buffer *problem);
void image_reader_close(ImageReader *reader);

// Sets the checksums to match the contents, as far as the header and directory lie within the bytes.
void image_file_seal(uint8_t *bytes, size_t size);

#endif

// Where a program's overlay file lies on the host: beside the program, or in the cache if that place is taken by a
// file that mpa did not write, or is read-only. `program` is the path of its source, image or executable.
#ifndef MPA_OVERLAY_PLACEMENT_H
#define MPA_OVERLAY_PLACEMENT_H

#include "pcode/image.h"

typedef enum { PLACED_BESIDE, PLACED_IN_CACHE, PLACED_NOWHERE } Placed;

// Writes Image.overlay_file. Unless it went beside the program, `problem` says why not.
Placed placement_write(const Image *image, const char *program, Buffer *problem);
// Gives the image all of its overlaid code, and its Image.overlay_file. On failure, says why in `problem`.
bool placement_fetch(Image *image, const char *program, Buffer *problem);

// These append a path. The folder ends with a slash, or is empty.
void placement_folder(const char *program, Buffer *folder);
void placement_true_folder(const char *program, Buffer *folder); // absolute
bool placement_find_cached(const Image *image, const char *program, Buffer *path);

// Whether DOS would take a file's name for that of the image's overlay file.
bool placement_is_own_name(const Image *image, const char *name);

#endif

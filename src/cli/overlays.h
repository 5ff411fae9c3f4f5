// What the commands do about a program's overlay file. Each does nothing for a program without overlays, and returns
// false after saying what is wrong. `program` is the path of the source or the stored image.
#ifndef MPA_CLI_OVERLAYS_H
#define MPA_CLI_OVERLAYS_H

#include "engine/engine.h"

// Gives the image all of its overlaid code.
bool overlays_fetch(Image *image, const char *program);
// Puts the file, which has been fetched, beside `output`.
bool overlays_build(const Image *image, const char *output);
// Puts the file of a program that has just been compiled beside it.
bool overlays_prepare_run(Image *image, RunOptions *options);

#endif

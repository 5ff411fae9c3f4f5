// Shows pictures on the terminal that is standard output, sending only what has changed.
#ifndef MPA_HOST_PAINTER_H
#define MPA_HOST_PAINTER_H

#include "host/picture.h"

typedef struct Painter Painter;

// NULL if the terminal is unknown, or cannot place its cursor.
Painter *painter_new(void);
// The last picture stays. terminal_give_back then puts the cursor below it.
void painter_free(Painter *painter);

// A terminal that is too small shows the part around the cursor. Returns false if that hides anything.
bool painter_paint(Painter *painter, const Picture *picture, bool reports_mouse);
// Forgets what the terminal shows, and its size.
void painter_start_over(Painter *painter);
// Turns a place on the terminal into one in the picture.
void painter_locate(const Painter *painter, int *column, int *row);
void painter_ring(Painter *painter);

#endif

// A stored schedule: which process takes each step. docs/processes.md describes its file.
#ifndef MPA_PROCESS_SCHEDULE_H
#define MPA_PROCESS_SCHEDULE_H

#include "pcode/image.h"

typedef struct {
    uint32_t process; // its number
    uint32_t steps;   // at least 1
    uint32_t wake_choice;
} ScheduledMove;

// It has no steps that the main program takes while it is alone.
typedef struct Schedule {
    uint32_t program; // schedule_fingerprint
    int32_t seed;     // for Randomize
    ARRAY(ScheduledMove) moves;
    int error; // raised after the last move, for a failure that only the explorer can see; or 0
    char error_text[256];
    uint32_t steps_alone; // that the main program takes before that error, if it is alone by then
} Schedule;

// It changes with almost any edit that changes the steps, and needs no code to be in memory.
uint32_t schedule_fingerprint(const Image *image);
// True if there is no schedule. Otherwise, if it was made for another program, says so in `problem`.
bool schedule_fits(const Schedule *schedule, const Image *image, Buffer *problem);
void schedule_add_step(Schedule *schedule, uint32_t process, uint32_t wake_choice);
void schedule_write(const Schedule *schedule, Buffer *text);
// On failure, says why in `problem`. Either way, the moves must be freed.
bool schedule_read(const char *text, Schedule *schedule, Buffer *problem);

#endif

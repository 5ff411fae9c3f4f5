// Lifting part of a routine, when the rest of its code is not at hand. What only the flow of the whole routine can
// tell is found beforehand, by a survey that builds no trees, and is kept as a note for each statement.
#ifndef MPA_LIFT_PART_H
#define MPA_LIFT_PART_H

#include "lift/body.h"

typedef struct {
    uint32_t pc, end;
    uint16_t pushed, after; // bytes of arguments, as in Statement
    bool is_reachable, is_target, is_loop_head;
} StatementNote;

typedef struct {
    ARRAY(StatementNote) notes; // by rising pc
    uint32_t most_pushed;
} Survey;

// `survey` is zeroed, or holds an earlier one whose room is used again.
void part_survey(const Image *image, Code code, Survey *survey);

typedef struct {
    const Routine *routine;
    uint32_t most_pushed;
    const StatementNote *notes; // the reachable statements of a stretch of the code; at least one
    uint32_t count;
    const uint8_t *bytes; // that stretch, from the first note's pc to the last one's end
} Part;

// Wherever control leaves the part, the body has a statement that `is_elsewhere`. Every loop's head polls.
Body *part_lift(Arena *arena, const Part *part);

#endif

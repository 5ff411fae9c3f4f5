// The stopped program, as a Query sees it.
#ifndef MPA_DEBUG_SCENE_H
#define MPA_DEBUG_SCENE_H

#include "debug/expression.h"
#include "debug/ledger.h"

struct Scene {
    Machine *machine;
    Inspector *inspector;
    Ledger *ledger;
    Moment now;
    bool is_present;
    // These are emptied when the program runs.
    Arena arena;
    Buffer notes; // the front end's own
};

// scene_processes.c. A program that has made no processes has only this one.
enum { MAIN_PROCESS = 0 };
typedef ARRAY(uint32_t) ProcessNumbers;
bool scene_has_processes(const Scene *scene);
ProcessNumbers scene_processes(const Scene *scene); // the caller frees them
void scene_describe_process(Scene *scene, uint32_t number, Buffer *out);
bool scene_process_can_run(const Scene *scene, uint32_t number);
uint32_t scene_running_process(const Scene *scene);
// The innermost activation of a process, whatever its unit. Its `frames` are NULL if there is no such process.
Activation scene_top(const Scene *scene, uint32_t number);

// Moves to the nearest caller that is not of a standard unit. Returns false if there is none.
bool scene_to_caller(const Scene *scene, Activation *activation);

// These return false after appending the reason to `answer`.
bool scene_viewpoint(Scene *scene, const Question *question, Viewpoint *viewpoint, Buffer *answer);
bool scene_evaluate(Scene *scene, const Question *question, const char *text, Datum *value, Buffer *answer);
// Only the present can be changed.
bool scene_assign(Scene *scene, const Question *question, Datum target, const char *value, Buffer *answer);
bool scene_watch(Scene *scene, const char *text, Datum datum, Watched *watched, Buffer *answer);

// As datum_text, and it names the variable that a pointer leads to.
void scene_value_text(Scene *scene, Datum value, bool is_hexadecimal, size_t room, Buffer *out);
// A pointer's or procedure's value, or else where a variable is.
bool scene_address_of(const Scene *scene, Datum datum, Far *address);

// The answer is the Goal for numbers[0], an Aim, from the question's frame. For AIM_WRITE, the text is a variable.
Query scene_plan;
// The answer is the Watched for the text.
Query scene_find_watched;
// Whether the text can be the condition of a breakpoint at routine numbers[0] and pc numbers[1].
Query scene_check_condition;

#endif

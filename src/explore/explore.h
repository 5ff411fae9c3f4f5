// The explorer: runs a program under every schedule, remembering the states that it has seen.
#ifndef MPA_EXPLORE_EXPLORE_H
#define MPA_EXPLORE_EXPLORE_H

#include "engine/engine.h"
#include "explore/options.h"
#include "process/schedule.h"

typedef enum { VERDICT_COMPLETE, VERDICT_FAILURE, VERDICT_CUT, VERDICT_REFUSED } Verdict;
typedef enum { CUT_BY_STATES, CUT_BY_MEMORY, CUT_BY_PREEMPTIONS, CUT_BY_STEPS, CUT_BY_ENDLESS_STEP } Cut;

// Steps of one process on one line.
typedef struct {
    uint32_t process;
    SourceLine source;
    Buffer name, effects;
} Episode;

typedef struct {
    Buffer output;
    int status;
} Outcome;

typedef struct Exploration {
    const ExploreOptions *options;
    void (*on_progress)(void *context, const struct Exploration *exploration); // called often; may be NULL
    void *context;

    Verdict verdict;
    Cut cut;
    uint64_t states, transitions, memory;
    uint32_t preemptions; // how far the search has come
    ARRAY(Outcome) outcomes;
    bool has_met_critical;

    // Of a failure; or for a refusal, only the report.
    int error;
    Buffer report;
    ARRAY(Episode) episodes;
    Schedule schedule;
} Exploration;

// Makes a run with these options explore its program instead. `exploration` starts with only its first members set.
void exploration_prepare(Exploration *exploration, RunOptions *run);
void exploration_free(Exploration *exploration);

// report.c: the outcomes, the steps to the failure, and the verdict. `sources` has the text of each file.
void exploration_describe(Exploration *exploration, const Image *image, const Buffer *sources, Buffer *out);

#endif

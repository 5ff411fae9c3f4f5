// `mpa run --profile`: where the interpreter spends the processor's time, by routine, line and chain of calls.
#ifndef MPA_PROFILE_PROFILE_H
#define MPA_PROFILE_PROFILE_H

#include <jansson.h>

#include "host/alarm.h"
#include "machine/probe.h"

// All times are microseconds.
typedef struct {
    uint64_t self, total;
    uint64_t last_sample; // so that recursion counts once
    uint64_t *by_pc;      // with the standard routines that each statement calls; NULL until it has any
} RoutineTimes;

typedef struct {
    Probe probe; // for RunOptions
    const Image *image;
    RoutineTimes *routines;
    json_t *stacks; // the time of each chain of calls, by its folded form
    uint64_t samples, total;
    uint64_t clock; // the processor's, at the last sample
    Alarm alarm;
    Buffer stack; // the folded form of the chain that is being charged
} Profile;

// It must not move afterwards.
void profile_start(Profile *profile, const Image *image);
void profile_free(Profile *profile);

void profile_name_routine(const Image *image, uint32_t number, Buffer *out);
// The tables for people. `sources` has the text of each of the image's files, or is empty where it cannot be had.
void profile_describe(const Profile *profile, const Buffer *sources, Buffer *out);
// Folded stacks, which flame-graph viewers read: "Main;Sort;main.pas:12 250".
void profile_fold(const Profile *profile, Buffer *out);

#endif

// Running work in a process of its own, within limits on time, memory, output and disk.
#ifndef MPA_HOST_SANDBOX_H
#define MPA_HOST_SANDBOX_H

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { LIMIT_NONE, LIMIT_PROCESSOR, LIMIT_WALL, LIMIT_MEMORY, LIMIT_OUTPUT, LIMIT_DISK, LIMIT_COUNT } Limit;

// By Limit: microseconds for the two times, and bytes for the rest.
typedef struct {
    int64_t of[LIMIT_COUNT];
} Limits;

// What the work may still use of the limits that the kernel cannot count.
typedef struct {
    Limits left;
    Limit reached;
    bool has_returned;
} Allowance;

// Ends the process if less than `amount` is left. A negative amount is given back. NULL allows anything.
void allowance_spend(Allowance *allowance, Limit limit, int64_t amount);

typedef struct {
    Limit limit; // the one that was reached
    int status;  // what the work returned, if no limit was reached and there was no signal
    int signal;  // that ended it, or 0
    int64_t processor_microseconds;
} SandboxOutcome;

typedef int (*SandboxWork)(void *context, Allowance *allowance);

// Returns false, with the cause in errno, if the kernel cannot provide a sandbox. A signal that would have ended this
// process ends the work first.
bool sandbox_run(const Limits *limits, SandboxWork work, void *context, SandboxOutcome *outcome);

// For a process that watches a child: the child's end, and those that end this process unless it was told to ignore
// them.
sigset_t host_watched_signals(void);

#endif

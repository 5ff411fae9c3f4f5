// What mpa and a library of generated code know of each other. It is pasted into the generated C.
#ifndef MPA_NATIVE_LINK_H
#define MPA_NATIVE_LINK_H

#include "ops/cache_map.h"

// A frame that native code has written to the block on its way out, apart from the words that link it to its caller.
typedef struct {
    uint32_t routine, pc, bp, allocated;
} LeftFrame;

enum { LEFT_AT_GUARD = -1, LEFT_AT_POLL = -2 }; // otherwise, the Step with which a built-in ended

typedef struct {
    // Native code leaves at a poll if BP is below this. It is the stack's limit, until someone raises it to interrupt.
    volatile uintptr_t floor;
    int32_t polls_left; // counted only by code that was translated for a test
    int32_t reason;
    uint32_t allocated; // by the frame that is being resumed
    Far screen;         // where plain memory starts again above the heap
    uint8_t *machine;   // the translator knows the offsets of its fields
    CacheMap *cache;
    const uint16_t *data_room; // that of the cache map, for every offset in the data segment
    const Far *display;
    const bool *closed_stubs;
    int32_t (*const *builtins)(void *machine);
    int32_t (*enter_machine_code)(void *machine, const uint32_t *entry, uint32_t bp, uint32_t allocated);
    LeftFrame *left; // where the next one goes; innermost first
} NativeLink;

typedef struct {
    uint32_t routine;
    bool is_translated;
    uint32_t stack_need;                      // below its BP
    bool (*enter)(uint32_t pc, uintptr_t bp); // false if the routine returned, true if it left; may be NULL
    const uint32_t *loop_heads;               // where it can be entered, besides pc 0; ends with 0
    const Extent *shared;                     // the variables that its nested routines cache, rising
} NativeRoutine;

typedef struct {
    NativeLink *link;
    const NativeRoutine *routines; // those that are translated, and those that enclose them
    uint32_t routine_count;
    bool is_whole;
    uint32_t stack_margin;        // that routines without a poll may use
    const Extent *cached_globals; // rising
    bool (*load_globals)(void);   // false if a variable holds bytes that a C variable would lose
    void (*store_globals)(void);
} NativeModule;

#define NATIVE_MODULE_SYMBOL "mpa_module"

#endif

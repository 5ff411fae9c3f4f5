// What the compiler and the built-ins for processes agree on.
#ifndef MPA_PCODE_PROCESS_INTERFACE_H
#define MPA_PCODE_PROCESS_INTERFACE_H

#include <stdint.h>

enum {
    DEFAULT_PRIORITY = 128,     // of a process: the higher runs first
    DEFAULT_WAIT_PRIORITY = 10, // in a condition's queue: the lower wakes first
    SEMAPHORE_BYTES = 2,        // of a condition and a monitor's lock too
    MOST_SEMAPHORE = INT16_MAX
};

typedef enum { CREATE_BY_COBEGIN, CREATE_BY_START } Creation;

typedef enum { COPY_BYTES, COPY_STRING, COPY_OPEN_ARRAY } CopyKind;

// An argument that is passed by address, but is not a variable parameter. Its value may change or vanish before a new
// process looks at it, so the process gets a copy. PROCESS_CREATE takes a list of these, which ends with a size of 0.
typedef struct __attribute__((packed)) {
    uint16_t parameter; // its place in Routine.parameters
    uint16_t size;      // of an open array: of one element
    uint8_t kind;       // CopyKind
} ArgumentCopy;

#endif

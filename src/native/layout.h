// Dividing a frame or the data segment into cached variables and runs of true memory.
#ifndef MPA_NATIVE_LAYOUT_H
#define MPA_NATIVE_LAYOUT_H

#include "ops/cache_map.h"
#include "pcode/image.h"

// A cached variable. An integer may also be reached in parts.
typedef struct {
    int32_t offset;
    DataType type;
    bool is_ref;    // it keeps its room too: a by-address parameter, or a local that only ever points into a variable
    bool is_shared; // with nested routines
    bool is_changed_by_nested;
    bool is_walked; // a pointer that the program adds to
} Slot;

// A frame, or the data segment. Both lists rise by offset. The frame's linkage is in neither.
typedef struct {
    ARRAY(Slot) slots;
    ARRAY(Extent) runs; // the bytes that stay in the block
} Layout;

// A direct access to a variable, or the taking of its address.
typedef enum { USE_LOAD, USE_STORE, USE_ADDRESS_STORE, USE_PARAMETER, USE_REF_PARAMETER, USE_ADDRESS } UseKind;

typedef struct {
    int32_t offset, size;
    uint8_t type, kind; // DataType, UseKind
    bool is_outer;
    bool is_step; // a store of a pointer plus something
} Use;

typedef ARRAY(Use) UseList;

// Adds a region to a layout, above those that it has. Only variables within `cacheable` are cached.
void layout_add_region(Layout *layout, UseList *uses, Extent region, Extent cacheable);
void layout_free(Layout *layout);
// What holds all of these bytes, or NULL.
const Slot *layout_slot(const Layout *layout, int32_t offset, int32_t size);
const Extent *layout_run(const Layout *layout, int32_t offset, int32_t size);

#endif

// The start of every generated C file, after src/ops and link.h. The translator first defines M (the block),
// SHIFT, DATA_SEGMENT, HEAP_SEGMENT and HAS_POINTERS_TO_GLOBALS. mpa itself does not include this.

static NativeLink link;

// An address with its room: the number of bytes from there on that may be used without a further guard.
// Whole registers for the fields, here and below, save cc from packing them.
typedef struct {
    uintptr_t linear;
    uintptr_t room_and_segment;
} Ref;

// What a routine returns: whether it left, and otherwise its value. These travel in two registers.
enum { RETURNED, LEFT, NOT_CALLED };
typedef struct {
    long left;
} Result_none;
typedef struct {
    long left;
    long value;
} Result_i;
typedef struct {
    long left;
    double value;
} Result_f;
typedef struct {
    long left;
    long double value;
} Result_x;

// All 64K above such a pointer's segment are true memory, and none of them is ROM or the VGA's planes.
OP bool in_heap(Far pointer) {
    return LIKELY(pointer - far_make(HEAP_SEGMENT, 0) < far_make(VIDEO_SEGMENT - HEAP_SEGMENT, 0)) ||
           (pointer - far_make(VIDEO_SEGMENT, 0) < far_make(ROM_SEGMENT - (SEGMENT_SIZE >> SHIFT) - VIDEO_SEGMENT, 0) &&
            pointer >= link.screen);
}

// Kept in this file, so that cc knows which registers a call of it leaves alone.
static __attribute__((noinline, pure, unused)) uint32_t room_of(Far pointer) {
    uint32_t room = cache_map_plain_room(link.cache, pointer, SHIFT);
    return room > UINT16_MAX ? UINT16_MAX : room;
}

// What the cache map last said to one access in a loop. It holds until the routine returns.
typedef struct {
    Far start;
    uint32_t room;
} Window;

OP bool is_reachable(Far pointer, uint32_t offset, uint32_t size, Window *window) {
    if (LIKELY(in_heap(pointer))) return true;
    if (HAS_POINTERS_TO_GLOBALS && far_segment(pointer) == DATA_SEGMENT)
        return link.data_room[(uint16_t)(pointer + offset)] >= size;
    pointer = far_add(pointer, offset);
    if (!window) return room_of(pointer) >= size;
    if (LIKELY((uint64_t)(pointer - window->start) + size <= window->room)) return true;
    *window = (Window){pointer, room_of(pointer)};
    return window->room >= size;
}

OP uint8_t *target_of(Far pointer, uint32_t offset) {
    return M + ((uintptr_t)far_segment(pointer) << SHIFT) + (uint16_t)(pointer + offset);
}

OP Ref ref_make(uintptr_t linear, uint32_t segment, uint32_t room) {
    return (Ref){linear, room << 16 | segment};
}

OP uintptr_t ref_room(Ref ref) {
    return ref.room_and_segment >> 16;
}

OP Ref ref_of(Far pointer) {
    if (LIKELY(in_heap(pointer))) return ref_make(far_linear(pointer, SHIFT), far_segment(pointer), ~pointer);
    return ref_make(far_linear(pointer, SHIFT), far_segment(pointer), room_of(pointer));
}

OP Ref ref_add(Ref ref, uintptr_t bytes) {
    return (Ref){ref.linear + bytes, ref.room_and_segment - (bytes << 16)};
}

OP int32_t ref_far(Ref ref) {
    uint32_t segment = (uint16_t)ref.room_and_segment;
    return (int32_t)far_make(segment, (uint32_t)ref.linear - (segment << SHIFT));
}

OP Span ref_span(Ref ref) {
    return (Span){M + ref.linear, (uint32_t)ref_room(ref)};
}

// A field of `size` bytes that lies `skip` bytes into a cached integer.
OP int32_t with_field(int32_t whole, int32_t field, unsigned skip, unsigned size) {
    uint32_t mask = ((1U << 8 * size) - 1) << 8 * skip;
    return (int32_t)(((uint32_t)whole & ~mask) | ((uint32_t)field << 8 * skip & mask));
}

// A Real zero can have any mantissa, which a double does not keep.
OP bool real_survives(const uint8_t *at) {
    return at[0] != 0 || (load_u8(at + 1) | load_s32(at + 2)) == 0;
}

static __attribute__((noinline, cold, unused)) void note_frame(uint32_t routine, uint32_t pc, uintptr_t bp,
                                                               uint32_t allocated) {
    *link.left++ = (LeftFrame){routine, pc, (uint32_t)bp, allocated};
}

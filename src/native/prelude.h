// The start of every generated C file, after src/ops and link.h. The translator first defines M (the block) and
// HEAP_SEGMENT. mpa itself does not include this.

static NativeLink link;

// A by-address parameter, with the number of bytes from there on that may be used without a further guard.
typedef struct {
    uint32_t linear;
    uint16_t segment, room;
} Ref;

// What a routine returns: whether it left, and otherwise its value. These travel in two registers.
enum { RETURNED, LEFT, NOT_CALLED };
typedef struct {
    long left;
} Result_none;
typedef struct {
    long left;
    int32_t value;
} Result_i;
typedef struct {
    long left;
    double value;
} Result_f;
typedef struct {
    long left;
    long double value;
} Result_x;

// All 64K above such a pointer's segment are true memory, and none of them is ROM.
OP bool in_heap(Far pointer) {
    return pointer - far_make(HEAP_SEGMENT, 0) < far_make((ROM_START - SEGMENT_SIZE) / 16 - HEAP_SEGMENT, 0);
}

// Kept in this file, so that cc knows which registers a call of it leaves alone.
static __attribute__((noinline, pure, unused)) uint32_t room_of(Far pointer) {
    uint32_t room = cache_map_plain_room(link.cache, pointer);
    return room > UINT16_MAX ? UINT16_MAX : room;
}

OP bool is_reachable(Far pointer, uint32_t offset, uint32_t size) {
    return LIKELY(in_heap(pointer)) || room_of(far_add(pointer, offset)) >= size;
}

OP uint8_t *target_of(Far pointer, uint32_t offset) {
    return M + ((uintptr_t)far_segment(pointer) << SEGMENT_SHIFT) + (uint16_t)(pointer + offset);
}

OP Ref ref_of(Far pointer) {
    return (Ref){far_linear(pointer), far_segment(pointer), LIKELY(in_heap(pointer)) ? ~pointer : room_of(pointer)};
}

OP Ref ref_add(Ref ref, uint32_t bytes) {
    return (Ref){ref.linear + bytes, ref.segment, ref.room - bytes};
}

OP int32_t ref_far(Ref ref) {
    return (int32_t)far_make(ref.segment, ref.linear - ((uint32_t)ref.segment << SEGMENT_SHIFT));
}

OP Span ref_span(Ref ref) {
    return (Span){M + ref.linear, ref.room};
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

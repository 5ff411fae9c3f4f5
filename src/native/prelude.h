// The start of every generated C file, after src/ops and link.h. The translator first defines M (the block),
// SHIFT, DATA_SEGMENT, HEAP_SEGMENT, IN_OUT_RES, HAS_POINTERS_TO_GLOBALS and HAS_PARTS. mpa itself does not include
// this.

// What one part of a large file shares with the others.
#if HAS_PARTS
#define SHARED __attribute__((visibility("hidden")))
#define SHARED_VARIABLE SHARED __attribute__((common))
#define SHARED_INLINE SHARED
#else
#define SHARED static
#define SHARED_VARIABLE static
#define SHARED_INLINE static inline
#endif

SHARED_VARIABLE NativeLink link;

// An address with its room: the number of bytes from there on that may be used without a further guard.
typedef struct {
    uintptr_t linear, room, segment;
} Ref;

// The same in two registers, for a call that is not inlined.
typedef struct {
    uintptr_t linear, room_and_segment;
} PackedRef;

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

// What the cache map last said about a pointer in a loop. It holds until the routine returns.
typedef struct {
    Far start;
    uint32_t room;
    uintptr_t linear;
} Window;

OP bool is_reachable(Far pointer, uint32_t offset, uint32_t size) {
    if (LIKELY(in_heap(pointer))) return true;
    if (HAS_POINTERS_TO_GLOBALS && far_segment(pointer) == DATA_SEGMENT)
        return link.data_room[(uint16_t)(pointer + offset)] >= size;
    return room_of(far_add(pointer, offset)) >= size;
}

// Stops cc from reasoning about a value.
OP uint32_t opaque(uint32_t value) {
    __asm__ volatile("" : "+r"(value));
    return value;
}

// Most pointers come from New: they lie in the heap, and have a small offset. One test finds those in the greater part
// of the heap, and one shift makes their segment's base.
enum { SMALL_OFFSET_BITS = 16 - REAL_MODE_SHIFT };

OP bool is_usual(Far pointer) {
    if (SHIFT != REAL_MODE_SHIFT) return in_heap(pointer);
    uint32_t segments = HEAP_SEGMENT < VIDEO_SEGMENT ? 1U << (31 - __builtin_clz(VIDEO_SEGMENT - HEAP_SEGMENT)) : 0;
    if (!segments) return false;
    return LIKELY(!((pointer - far_make(HEAP_SEGMENT, 0)) & ~far_make(segments - 1, (1 << SMALL_OFFSET_BITS) - 1)));
}
OP uintptr_t usual_linear(Far pointer) {
    return SHIFT == REAL_MODE_SHIFT ? (uintptr_t)(pointer >> SMALL_OFFSET_BITS) + far_offset(pointer)
                                    : far_linear(pointer, SHIFT);
}

// The linear address of `size` bytes, or -1 if native code may not use them.
static __attribute__((noinline, pure, unused)) intptr_t locate_unusual(Far pointer, uint32_t size) {
    bool is_plain = far_offset(pointer) + size <= SEGMENT_SIZE && is_reachable(pointer, 0, size);
    return is_plain ? (intptr_t)far_linear(pointer, SHIFT) : -1;
}

// Finds the `size` bytes at a pointer, which is most likely one to a record on the heap.
OP bool locate(Far pointer, uint32_t size, uintptr_t *linear) {
    if (LIKELY(is_usual(pointer) & (SHIFT == REAL_MODE_SHIFT || far_offset(pointer) + size <= SEGMENT_SIZE))) {
        *linear = usual_linear(pointer);
        return true;
    }
    if (HAS_POINTERS_TO_GLOBALS && far_segment(pointer) == DATA_SEGMENT) {
        *linear = (DATA_SEGMENT << SHIFT) + far_offset(opaque(pointer));
        return link.data_room[far_offset(pointer)] >= size;
    }
    *linear = (uintptr_t)locate_unusual(pointer, size);
    return (intptr_t)*linear >= 0;
}

// The same for a pointer that moves through a buffer, wherever that lies.
OP bool locate_in(Window *window, Far pointer, uint32_t size, uintptr_t *linear) {
    if (UNLIKELY((uint64_t)(pointer - window->start) + size > window->room)) {
        Far start = in_heap(pointer) ? far_make(far_segment(pointer), 0) : pointer;
        uint32_t room = in_heap(pointer) ? SEGMENT_SIZE : room_of(pointer);
        *window = (Window){start, room, far_linear(start, SHIFT)};
        if (pointer - start + size > room) return false;
    }
    *linear = window->linear + (pointer - window->start);
    return true;
}

// `a` if a comparison holds, and otherwise `b`. cc would turn a merge back into branches.
#define SELECT_IF(condition, left, right, a, b)                                   \
    ({                                                                            \
        int32_t chosen = (b);                                                     \
        __asm__("cmpl %2, %1\n\tcmov" #condition " %3, %0"                        \
                : "+r"(chosen)                                                    \
                : "r"((int32_t)(left)), "ri"((int32_t)(right)), "r"((int32_t)(a)) \
                : "cc");                                                          \
        chosen;                                                                   \
    })

// The same for a condition that is 0 or 1, in a form that cc can vectorise.
OP int32_t select_by_mask(int32_t condition, int32_t a, int32_t b) {
    return b ^ ((a ^ b) & -condition);
}

// `(I + 1) mod N` mostly steps round a ring, and then needs no division.
OP bool step_round(int32_t sum, int32_t size, int32_t *result) {
    *result = sum < size ? sum : sum - size;
    return LIKELY(size > 0 && (uint64_t)(int64_t)sum < 2 * (uint64_t)size);
}

OP uint8_t *target_of(Far pointer, uint32_t offset) {
    return M + ((uintptr_t)far_segment(pointer) << SHIFT) + (uint16_t)(pointer + offset);
}

OP Ref ref_make(uintptr_t linear, uint32_t segment, uint32_t room) {
    return (Ref){linear, room, segment};
}

OP PackedRef ref_pack(Ref ref) {
    return (PackedRef){ref.linear, ref.room << 16 | ref.segment};
}

OP Ref ref_unpack(PackedRef packed) {
    return (Ref){packed.linear, packed.room_and_segment >> 16, (uint16_t)packed.room_and_segment};
}

static __attribute__((noinline, pure, unused)) PackedRef unusual_ref(Far pointer) {
    return ref_pack(ref_make(far_linear(pointer, SHIFT), far_segment(pointer),
                             in_heap(pointer) ? (uint16_t)~pointer : room_of(pointer)));
}

OP Ref ref_of(Far pointer) {
    if (UNLIKELY(!is_usual(pointer))) return ref_unpack(unusual_ref(pointer));
    uint32_t offset = SHIFT == REAL_MODE_SHIFT ? pointer & ((1 << SMALL_OFFSET_BITS) - 1) : far_offset(pointer);
    return ref_make(usual_linear(pointer), far_segment(pointer), UINT16_MAX - offset);
}

OP Ref ref_add(Ref ref, uintptr_t bytes) {
    return (Ref){ref.linear + bytes, ref.room - bytes, ref.segment};
}

OP int32_t ref_far(Ref ref) {
    return (int32_t)far_make((uint32_t)ref.segment, (uint32_t)(ref.linear - (ref.segment << SHIFT)));
}

OP Span ref_span(Ref ref) {
    return (Span){M + ref.linear, (uint32_t)ref.room};
}

// For the operations of ops/file.h.
OP OpenText open_text(Ref file, uint16_t mode) {
    FileRecord *record = (FileRecord *)(M + file.linear);
    if (UNLIKELY(file.room < TEXT_VARIABLE_SIZE || record->mode != mode || load_u16(M + IN_OUT_RES)))
        return (OpenText){0};
    if (text_has_own_buffer(record, (Far)ref_far(file))) return (OpenText){record, (uint8_t *)(record + 1)};
    Far at = record->buffer;
    Span buffer = far_segment(at) == DATA_SEGMENT ? (Span){target_of(at, 0), link.data_room[far_offset(at)]}
                                                  : ref_span(ref_of(at));
    return (OpenText){record, text_fits(record, buffer) ? buffer.at : 0};
}

// A field of `size` bytes that lies `skip` bytes into a cached integer.
OP int32_t with_field(int32_t whole, int32_t field, unsigned skip, unsigned size) {
    uint32_t mask = ((1U << 8 * size) - 1) << 8 * skip;
    return (int32_t)(((uint32_t)whole & ~mask) | ((uint32_t)field << 8 * skip & mask));
}

// In a counted loop: by how much a value or an address that is linear in `k` grows with each turn.
#define SLOPE(line)            \
    (({                        \
         int64_t next = k + 1; \
         ({                    \
             int64_t k = next; \
             line;             \
         });                   \
     }) -                      \
     (line))

// Does all the turns of a loop that copies elements of `size` bytes, unless one would be read after it was written.
OP bool copy_elements(uint8_t *target, const uint8_t *source, int64_t size, int64_t turns, int direction) {
    uint64_t bytes = size * turns, back = direction < 0 ? bytes - size : 0;
    if ((uint64_t)((target - source) * direction - 1) < bytes - 1) return false;
    if (bytes <= sizeof(Bytes16))
        bytes_blend(target - back, source - back, bytes);
    else
        __builtin_memmove(target - back, source - back, bytes);
    return true;
}

// Whether a double keeps all of a Real's bytes.
OP bool real_survives(const uint8_t *at) {
    return at[0] != 0 || (load_u8(at + 1) | load_s32(at + 2)) == 0;
}

static __attribute__((noinline, cold, unused)) void note_frame(uint32_t routine, uint32_t pc, uintptr_t bp,
                                                               uint32_t allocated) {
    *link.left++ = (LeftFrame){routine, pc, (uint32_t)bp, allocated};
}

// Addresses, and the guards that keep an access away from cached variables.
//
// What an address starts from decides its guard. From a variable or a constant, the offset must stay in the run of true
// memory around it. From a by-address parameter, in the room that came with it. From any other pointer, the cache map
// is asked, unless the pointer is in the heap.
#include "machine/frames.h"
#include "native/emit.h"

// True memory that an address starts in.
typedef struct {
    const char *linear; // of its first byte
    const char *room;
    int64_t size;    // the same, if it is a constant; otherwise -1
    const char *ref; // a Ref to it
} Region;

static Region fixed_region(Emitter *emitter, const char *base, Extent run, uint32_t segment) {
    Region region = {emit_text(emitter, "(%s + %d)", base, run.offset),
                     .size = run.size > UINT16_MAX ? UINT16_MAX : run.size};
    region.room = emit_text(emitter, "%lld", (long long)region.size);
    region.ref = emit_text(emitter, "ref_make(%s, %u, %s)", region.linear, segment, region.room);
    return region;
}

static Region ref_region(Emitter *emitter, const char *ref) {
    return (Region){emit_text(emitter, "%s.linear", ref), emit_text(emitter, "%s.room", ref), -1, ref};
}

// Such as the word that says where an overlay's literals are.
static bool is_in_stub(const Image *image, Far pointer) {
    return image->overlay_size && far_segment(pointer) > PREFIX_SEGMENT &&
           image_linear(image, pointer) + sizeof(uint16_t) <= image_segment_base(image, image->data_segment);
}

// Finds the region of the address's root, and makes the address relative to it.
static bool find_region(Emitter *emitter, Address *address, Region *region) {
    const Image *image = emitter->image;
    const Node *root = address->root;
    if (root->op == OP_VARIABLE_ADDR) {
        uint32_t level = (uint32_t)root->level;
        const Extent *run = layout_run(emit_layout(emitter, level), root->offset, 1);
        if (!run) return false;
        address->offset += root->offset - run->offset;
        *region =
            fixed_region(emitter, emit_base(emitter, level), *run, level ? image->stack_segment : image->data_segment);
    } else if (root->op == OP_CONST_ADDR) {
        Far constant = far_add(emitter->body->routine->constants_address, (uint32_t)root->operands[0]);
        *region = fixed_region(emitter, "0", (Extent){(int32_t)image_linear(image, constant), root->operands[1]},
                               far_segment(constant));
    } else if (root->op == OP_CONST && is_in_stub(image, (Far)root->value)) {
        Extent word = {(int32_t)image_linear(image, (Far)root->value), sizeof(uint16_t)};
        *region = fixed_region(emitter, "0", word, far_segment((Far)root->value));
    } else if (root->op == OP_DATA_ADDR && address->count < MAX_TERMS) {
        address->terms[address->count].index = root->children[0];
        address->terms[address->count++].stride = 1;
        *region =
            fixed_region(emitter, emit_base(emitter, 0), (Extent){0, (int32_t)image->data.size}, image->data_segment);
    } else {
        const Slot *slot = root->op == OP_LOAD_VARIABLE ? emit_slot_of(emitter, root) : NULL;
        if (!slot || !slot->is_ref) return false;
        *region = ref_region(emitter, emit_slot_name(emitter, slot, (uint32_t)root->level));
    }
    return true;
}

// The address's offset from its root, before it is cut to 16 bits.
static const char *offset_text(Emitter *emitter, const Address *address) {
    const char *sum = emit_text(emitter, "%uU", (uint32_t)address->offset);
    for (int i = 0; i < address->count; i++)
        sum = emit_text(emitter, "%s + (uint32_t)%s * %dU", sum, emit_value(emitter, address->terms[i].index),
                        address->terms[i].stride);
    return sum;
}

const char *emit_pointer(Emitter *emitter, const Node *address) {
    const Image *image = emitter->image;
    switch (address->op) {
    case OP_CONST_ADDR:
        return emit_text(emitter, "(int32_t)%uU",
                         far_add(emitter->body->routine->constants_address, (uint32_t)address->value));
    case OP_DATA_ADDR:
        return emit_text(emitter, "int_make_far(%u, %s)", image->data_segment,
                         emit_value(emitter, address->children[0]));
    case OP_VARIABLE_ADDR: {
        uint32_t segment = address->level ? image->stack_segment : image->data_segment;
        return emit_text(emitter, "int_make_far(%u, %s + %d)", segment, emit_base(emitter, (uint32_t)address->level),
                         address->offset - (int32_t)image_segment_base(image, segment));
    }
    default: {
        Address flat = address_flatten(address, 0);
        const char *root = emit_value(emitter, flat.root);
        return emit_text(emitter, "int_far_add(%s, %s)", root, offset_text(emitter, &flat));
    }
    }
}

static bool has_linear_terms(const Emitter *emitter, const Address *address) {
    for (int i = 0; i < address->count; i++)
        if (!emit_is_linear(emitter, address->terms[i].index)) return false;
    return emitter->loop != NULL;
}

static bool has_invariant_root(const Emitter *emitter, const Node *root) {
    if (root->op == OP_VARIABLE_ADDR) return layout_run(emit_layout(emitter, (uint32_t)root->level), root->offset, 1);
    return emit_is_invariant(emitter, root);
}

bool emit_is_linear_address(const Emitter *emitter, const Node *access) {
    Address address = address_flatten(access->children[0], access->operands[0]);
    return address.count && has_linear_terms(emitter, &address) && has_invariant_root(emitter, address.root);
}

bool emit_is_fixed_address(const Emitter *emitter, const Node *access) {
    Address address = address_flatten(access->children[0], access->operands[0]);
    for (int i = 0; i < address.count; i++)
        if (!emit_is_invariant(emitter, address.terms[i].index)) return false;
    return has_invariant_root(emitter, address.root);
}

static int64_t floor_divide(int64_t a, int64_t b) {
    return a / b - (a % b < 0);
}

// Guarding the index itself leaves the sum to the processor's addressing.
static const char *guard_index(Emitter *emitter, const Address *address, int64_t last_offset) {
    int64_t stride = address->terms[0].stride;
    int64_t low = -floor_divide(address->offset, stride), high = floor_divide(last_offset - address->offset, stride);
    const char *index = emit_bind(emitter, "intptr_t", emit_value(emitter, address->terms[0].index));
    emit_guard(emitter, emit_text(emitter, "%s < %lld || %s > %lld", index, (long long)low, index, (long long)high));
    return emit_text(emitter, "%lld + %s * %lld", (long long)address->offset, index, (long long)stride);
}

// Guards `size` bytes at the address, and returns their offset in the region.
static const char *offset_in(Emitter *emitter, const Address *address, Region region, uint32_t size) {
    if (address->count == 0 && !(emitter->loop && emitter->loop->is_hoisting)) {
        int64_t offset = (uint16_t)address->offset, end = offset + size;
        bool is_needed =
            region.size < 0 ? end > 0 && (!size || emit_share_guard(emitter, address->root, &end)) : end > region.size;
        if (is_needed) emit_guard(emitter, emit_text(emitter, "%s < %lld", region.room, (long long)end));
        return emit_text(emitter, "%lld", (long long)offset);
    }
    if (has_linear_terms(emitter, address) && (region.size >= 0 || emit_is_invariant(emitter, address->root)))
        return emit_hoisted_offset(emitter, address, region.linear, region.room, size);
    // An offset that is not cut to 16 bits is right if it passes the guard, but one that relies on the cut never
    // passes.
    if (!address->may_wrap && address->count == 1 && address->terms[0].stride > 0 && region.size >= 0)
        return guard_index(emitter, address, region.size - size);
    const char *offset =
        emit_bind(emitter, "uintptr_t",
                  emit_text(emitter, "(uint%d_t)(%s)", address->may_wrap ? 16 : 32, offset_text(emitter, address)));
    emit_guard(emitter, emit_text(emitter, "%s + %u > %s", offset, size, region.room));
    return offset;
}

// In a counted loop, a pointer that does not change gets its room once.
static bool find_loop_region(Emitter *emitter, const Address *address, Region *region) {
    if (!has_linear_terms(emitter, address) || !(address->count || emitter->loop->is_hoisting) ||
        !emit_is_invariant(emitter, address->root))
        return false;
    const char *name = emit_text(emitter, "t%u", emitter->temporaries++);
    const char *pointer = emit_invariant(emitter, address->root);
    buffer_printf(&emitter->loop->setup, "Ref %s = ref_of(%s);\n", name, pointer);
    *region = ref_region(emitter, name);
    return true;
}

static bool is_walked(const Emitter *emitter, const Node *pointer) {
    const Slot *slot = pointer->op == OP_LOAD_VARIABLE ? emit_slot_of(emitter, pointer) : NULL;
    return slot && slot->is_walked;
}

static uint32_t window_of(Emitter *emitter, const Node *pointer) {
    for (uint32_t i = 0; i < emitter->windows.count; i++)
        if (node_equal(emitter->windows.items[i], pointer)) return i;
    ARRAY_PUSH(emitter->windows, pointer);
    return emitter->windows.count - 1;
}

// A loop that walks a buffer asks the cache map once.
static const char *walked(Emitter *emitter, const Address *address, const char *pointer, uint32_t size) {
    const char *distance = offset_text(emitter, address), *linear = emit_bind(emitter, "uintptr_t", "0");
    emit_guard(emitter, emit_text(emitter, "!locate_in(&w%u, far_add(%s, %s), %u, &%s)",
                                  window_of(emitter, address->root), pointer, distance, size, linear));
    return emit_text(emitter, "M + %s", linear);
}

static const char *field(Emitter *emitter, const Address *address, const char *pointer, uint32_t size) {
    int64_t offset = (uint16_t)address->offset, end = offset + size;
    bool is_shared = emit_can_share_guard(emitter, address->root, end);
    const char *linear = is_shared ? emit_shared_linear(emitter, address->root) : emit_bind(emitter, "uintptr_t", "0");
    if (emit_share_guard(emitter, address->root, &end))
        emit_guard(emitter, emit_text(emitter, "!locate(%s, %lld, &%s)", pointer, (long long)end, linear));
    return emit_text(emitter, "M + %s + %lld", linear, (long long)offset);
}

static const char *element(Emitter *emitter, const Address *address, const char *pointer, uint32_t size) {
    const char *distance = emit_bind(emitter, "uint32_t", offset_text(emitter, address));
    emit_guard(emitter, emit_text(emitter, "!is_reachable(%s, %s, %u)", pointer, distance, size));
    return emit_text(emitter, "target_of(%s, %s)", pointer, distance);
}

const char *emit_access(Emitter *emitter, const Node *address, int32_t offset, uint32_t size) {
    Address flat = address_flatten(address, offset);
    Region region;
    if (find_region(emitter, &flat, &region) || find_loop_region(emitter, &flat, &region))
        return emit_text(emitter, "M + %s + %s", region.linear, offset_in(emitter, &flat, region, size));
    const char *pointer = emit_bind(emitter, "Far", emit_value(emitter, flat.root));
    // What `absolute`, Mem and PChars reach is seldom a record on the heap.
    bool is_raw = flat.root->op == OP_CONST || flat.root->op == OP_MAKE_FAR || is_walked(emitter, flat.root);
    bool may_be_elsewhere = flat.count && emitter->plan->has_other_pointers && flat.root->op == OP_LOAD_VARIABLE;
    if ((is_walked(emitter, flat.root) || (may_be_elsewhere && flat.root->level)) &&
        emitter->statement < emitter->loops_end)
        return walked(emitter, &flat, pointer, size);
    bool is_field = !is_raw && !flat.count && (uint16_t)flat.offset + size <= WIDEST_SHARED_GUARD;
    return is_field ? field(emitter, &flat, pointer, size) : element(emitter, &flat, pointer, size);
}

const char *emit_ref(Emitter *emitter, const Node *address) {
    Address flat = address_flatten(address, 0);
    Region region;
    if (!find_region(emitter, &flat, &region)) {
        // Starting from the record lets cc reuse what it has worked out for another field.
        bool is_field = !flat.count && flat.offset > 0 && flat.offset < WIDEST_SHARED_GUARD && node_is_load(flat.root);
        const char *ref = emit_text(emitter, "ref_of(%s)", emit_value(emitter, is_field ? flat.root : address));
        if (!is_field) return ref;
        region = ref_region(emitter, emit_bind(emitter, "Ref", ref));
    }
    // If the whole element passes this guard, cc can drop those on its parts.
    bool is_element = address->op == OP_INDEX && flat.count && address->operands[1] > 1;
    uint32_t size = is_element && address->operands[2] > 1 ? (uint32_t)address->operands[2] : 0;
    return emit_text(emitter, "ref_add(%s, %s)", region.ref,
                     offset_in(emitter, &flat, region, region.size < 0 ? 0 : size));
}

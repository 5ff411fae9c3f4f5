// What all handlers are made of: reaching operands, and passing control on. Only handlers_*.c include this.
// The form arguments are constants, so that each function here folds to a few instructions.
#ifndef MPA_INTERP_HANDLERS_H
#define MPA_INTERP_HANDLERS_H

#include "interp/fused.h"
#include "pcode/integers.h"

#define UNUSED __attribute__((unused))
#define REGISTERS                                                                                        \
    const Fused *ip, UNUSED uint8_t *memory, UNUSED uintptr_t bp, UNUSED int32_t acc, UNUSED Interp *vm, \
        UNUSED int32_t fuel, UNUSED double facc
#define HERE ip, memory, bp, acc, vm, fuel, facc
#define RUN(next) (ip = (next), ip->handler(HERE))
#define NEXT RUN(ip + 1)

// Joins the table of operand forms to the macro that uses it: EACH_WIDTH(APPLY, M) is M(U8) M(S16) ...
#define APPLY(X, ...) X(__VA_ARGS__)

PauseReason interp_pause(Interp *vm, Position position, PauseReason reason);
// The general form of a call, of routine `detail` or else of the one at `address`. The last `stride` bytes of
// arguments move down to SP. Interp.frame is still the caller's. Returns false after setting the machine's error.
bool interp_push_frame(Interp *vm, const Fused *ip, const uint8_t *arguments, Far address);
// Raises the error of Interp.failure, unless it is forgiven.
PauseReason interp_failed(REGISTERS);

// How a handler ends when the operation in ip->detail has failed on these operands.
#define FAIL(number, first, second, into)                                                                        \
    (vm->failure.error = (number), vm->failure.a = (first), vm->failure.b = (second), vm->failure_into = (into), \
     interp_failed(HERE))

OP uint8_t *cell_address(uintptr_t at, int8_t mask, uintptr_t bp) {
    return (uint8_t *)(at + (bp & (uintptr_t)(intptr_t)mask)); // NOLINT(performance-no-int-to-ptr)
}
OP uint8_t *cell(const Fused *ip, uintptr_t bp, int number) {
    return cell_address(number == 3 ? ip->destination : ip->at[number], ip->mask[number], bp);
}

OP bool is_element(Place place) {
    return place >= PLACE_ELEMENT_ACC && place <= PLACE_ELEMENT_16;
}

// The far address of an indirect place. For an element, only its offset is right.
OP Far place_pointer(Place place, REGISTERS) {
    uint32_t offset = ip->offset;
    if (place == PLACE_ELEMENT_ACC || place == PLACE_TARGET_ACC) offset += (uint32_t)acc * ip->stride;
    if (place == PLACE_ELEMENT_U8 || place == PLACE_TARGET_U8)
        offset += (uint32_t)load_u8(cell(ip, bp, 0)) * ip->stride;
    if (place == PLACE_ELEMENT_S8 || place == PLACE_TARGET_S8)
        offset += (uint32_t)load_s8(cell(ip, bp, 0)) * ip->stride;
    if (place == PLACE_ELEMENT_16 || place == PLACE_TARGET_16)
        offset += (uint32_t)load_u16(cell(ip, bp, 0)) * ip->stride;
    if (is_element(place)) return far_offset(offset + (uint32_t)(bp & (uintptr_t)(intptr_t)ip->mask[1]));
    return far_add((Far)(place == PLACE_TARGET_OF_ACC ? acc : load_s32(cell(ip, bp, 1))), offset);
}

// far_linear, by a multiplication: a variable shift would need the accumulator's register.
OP uintptr_t linear(const Interp *vm, Far pointer) {
    return far_segment(pointer) * vm->segment_step + far_offset(pointer);
}

OP uint8_t *readable(Place place, REGISTERS) {
    if (place == PLACE_CELL) return cell(ip, bp, 0);
    Far pointer = place_pointer(place, HERE);
    return is_element(place) ? cell_address(ip->at[1], 0, 0) + pointer : memory + linear(vm, pointer);
}

// The data and stack segments end below ROM, so only a pointer can reach it.
OP uint8_t *writable(Place place, REGISTERS) {
    if (place == PLACE_CELL || is_element(place)) return readable(place, HERE);
    uintptr_t at = linear(vm, place_pointer(place, HERE));
    return LIKELY(at < vm->rom) ? memory + at : vm->spare;
}

OP int32_t source(Place place, DataType type, REGISTERS) {
    if (place == PLACE_CONSTANT) return (int32_t)ip->at[0];
    return place == PLACE_ACC ? data_narrow(type, acc) : data_load_integer(type, readable(place, HERE));
}

OP int32_t right_operand(Right right, REGISTERS) {
    switch (right) {
    case RIGHT_CONSTANT: return (int32_t)ip->at[2];
    case RIGHT_ACC: return acc;
    case RIGHT_U8: return load_u8(cell(ip, bp, 2));
    case RIGHT_S8: return load_s8(cell(ip, bp, 2));
    case RIGHT_S16: return load_s16(cell(ip, bp, 2));
    case RIGHT_U16: return load_u16(cell(ip, bp, 2));
    default: return load_s32(cell(ip, bp, 2));
    }
}

OP int32_t argument_value(const Argument *argument, uintptr_t bp) {
    int32_t stored = load_s32(cell_address(argument->cell.at, argument->cell.mask, bp));
    return int_add(stored, (int32_t)bp & argument->address_mask);
}

// Delivers an integer result and goes on.
OP PauseReason deliver(Into into, int32_t value, REGISTERS) {
    if (into == INTO_ACC)
        acc = value;
    else
        data_store_integer(into == INTO_8 ? DATA_U8 : into == INTO_16 ? DATA_U16 : DATA_S32, cell(ip, bp, 3), value);
    return NEXT;
}

// One form serves all six comparisons. A constant right operand is part of `low`.
OP bool test_holds(Place place, DataType type, Right right, REGISTERS) {
    int64_t difference = source(place, type, HERE);
    if (right != RIGHT_CONSTANT) difference -= right_operand(right, HERE);
    return (uint64_t)(difference - ip->low) <= ip->span;
}

#endif

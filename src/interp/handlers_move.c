// Handlers that load, store and take addresses.
#include "interp/handlers.h"
#include "interp/x87_stack.h"
#include "ops/real.h"
#include "ops/set.h"

// clang-format off
#define DEFINE(place, type, into) \
    static PauseReason move_##place##_##type##_##into(REGISTERS) { \
        return deliver(INTO_##into, source(PLACE_##place, DATA_##type, HERE), HERE); \
    }
#define ENTRY(place, type, into) [PLACE_##place][DATA_##type][INTO_##into] = move_##place##_##type##_##into,
#define EACH_MOVE(X) EACH_SOURCE(EACH_WIDTH, EACH_DESTINATION, X) EACH_DESTINATION(X, CONSTANT, S32)
EACH_MOVE(DEFINE)
const Handler move_handlers[PLACE_COUNT][INTEGER_TYPES][INTO_COUNT] = {EACH_MOVE(ENTRY)};
#undef DEFINE
#undef ENTRY

#define DEFINE(place, type, right) \
    static PauseReason store_##place##_##type##_##right(REGISTERS) { \
        data_store_integer(DATA_##type, writable(PLACE_##place, HERE), right_operand(RIGHT_##right, HERE)); \
        return NEXT; \
    } \
    static PauseReason increase_##place##_##type##_##right(REGISTERS) { \
        uint8_t *at = writable(PLACE_##place, HERE); \
        data_store_integer(DATA_##type, at, int_add(data_load_integer(DATA_##type, at), right_operand(RIGHT_##right, HERE))); \
        return NEXT; \
    }
#define ENTRY(verb, place, type, right) [PLACE_##place][DATA_##type][RIGHT_##right] = verb##_##place##_##type##_##right,
#define EACH_STORE(...) EACH_INDIRECT_PLACE(EACH_STORED_WIDTH, EACH_RIGHT, __VA_ARGS__)
EACH_STORE(DEFINE)
const Handler store_handlers[PLACE_COUNT][INTEGER_TYPES][RIGHT_COUNT] = {EACH_STORE(ENTRY, store)};
const Handler increase_handlers[PLACE_COUNT][INTEGER_TYPES][RIGHT_COUNT] = {EACH_STORE(ENTRY, increase)};
#undef DEFINE
#undef ENTRY

// An element's segment is in `detail`; for other places that is 0.
#define DEFINE(place, into) \
    static PauseReason address_##place##_##into(REGISTERS) { \
        return deliver(INTO_##into, (int32_t)place_pointer(PLACE_##place, HERE) | ip->detail, HERE); \
    }
#define ENTRY(place, into) [PLACE_##place][INTO_##into] = address_##place##_##into,
EACH_INDIRECT_PLACE(EACH_DESTINATION, DEFINE)
const Handler address_handlers[PLACE_COUNT][INTO_COUNT] = {EACH_INDIRECT_PLACE(EACH_DESTINATION, ENTRY)};
#undef DEFINE
#undef ENTRY

// Each kind of float is loaded into its accumulator and stored from there. A narrow one can be loaded as an Extended.
#define EACH_NARROW_FLOAT(X, ...) \
    X(__VA_ARGS__, REAL, real, f) X(__VA_ARGS__, SINGLE, single, f) X(__VA_ARGS__, DOUBLE, double, f)
#define EACH_FLOAT(X, ...) \
    EACH_NARROW_FLOAT(X, __VA_ARGS__) X(__VA_ARGS__, EXTENDED, extended, x) X(__VA_ARGS__, COMP, comp, x)
#define KEEP_f(value) facc = (value)
#define KEEP_x(value) x87_leave(value)
#define KEPT_f facc
#define KEPT_x x87_take()
#define DEFINE(place, TYPE, type, kind) \
    static PauseReason load_##place##_##TYPE(REGISTERS) { \
        KEEP_##kind(load_##type(readable(PLACE_##place, HERE))); \
        return NEXT; \
    } \
    static PauseReason store_##place##_##TYPE(REGISTERS) { \
        store_##type(writable(PLACE_##place, HERE), KEPT_##kind); \
        return NEXT; \
    }
#define DEFINE_WIDEN(place, TYPE, type, kind) \
    static PauseReason widen_##place##_##TYPE(REGISTERS) { \
        x87_leave(load_##type(readable(PLACE_##place, HERE))); \
        return NEXT; \
    }
#define ENTRY(verb, place, TYPE, type, kind) [PLACE_##place][DATA_##TYPE] = verb##_##place##_##TYPE,
EACH_PLACE(EACH_FLOAT, DEFINE)
EACH_PLACE(EACH_NARROW_FLOAT, DEFINE_WIDEN)
const Handler float_widen_handlers[PLACE_COUNT][DATA_TYPE_COUNT] = {EACH_PLACE(EACH_NARROW_FLOAT, ENTRY, widen)};
const Handler float_load_handlers[PLACE_COUNT][DATA_TYPE_COUNT] = {EACH_PLACE(EACH_FLOAT, ENTRY, load)};
const Handler float_store_handlers[PLACE_COUNT][DATA_TYPE_COUNT] = {EACH_PLACE(EACH_FLOAT, ENTRY, store)};
// clang-format on

// The set's address is in the accumulator, its first byte in `offset` and its size in `stride`.
static PauseReason load_set(REGISTERS) {
    Span span = machine_span(vm->machine, (Far)acc);
    if (UNLIKELY(span.room < ip->stride)) {
        machine_read(vm->machine, (Far)acc, vm->spare, ip->stride);
        span.at = vm->spare;
    }
    set_store(cell(ip, bp, 3), set_load(span.at, ip->offset, ip->stride), 0, sizeof(Set));
    return NEXT;
}

static PauseReason store_set(REGISTERS) {
    machine_write(vm->machine, (Far)acc, cell(ip, bp, 2) + ip->offset, ip->stride);
    return NEXT;
}

const Handler load_set_handler = load_set, store_set_handler = store_set;

// Reads a stopped machine with its image's symbols: the calls, the variables of a scope, and typed values. Nothing here
// changes the machine. The block must be true, as it is at every pause of an engine and under the stepper.
// An image without symbols (inspector_has_symbols) has calls and linkage, but no variables.
#ifndef MPA_INSPECT_INSPECTOR_H
#define MPA_INSPECT_INSPECTOR_H

#include "host/codepage.h"
#include "machine/machine.h"
#include "ops/set.h"

typedef struct {
    const Machine *machine;
    const Image *image;
    int32_t *scope_starts;  // by routine, then by unit
    int32_t *next_in_scope; // by symbol
    CodePage *code_page;    // NULL until a character needs it
} Inspector;

// The machine may be NULL, or be replaced later by another of the same image, for questions about the image alone.
Inspector *inspector_new(const Image *image, const Machine *machine);
void inspector_free(Inspector *inspector);

static inline bool inspector_has_symbols(const Inspector *inspector) {
    return inspector->image->type_count;
}

// NULL for NO_TYPE.
static inline const ImageType *inspect_type(const Inspector *inspector, int32_t number) {
    return number == NO_TYPE ? NULL : &inspector->image->types[number];
}

// ---- Calls (calls.c)

// One active routine. `frames` is the machine's, or a waiting process's; those before `index` are its callers.
typedef struct Activation {
    const Frame *frames;
    uint32_t index;
    uint32_t stack_segment;
    const struct Activation *static_parent; // of the oldest frame, in another process; or NULL
} Activation;

// Of the running process; `index` is below Machine.depth.
Activation inspect_activation(const Inspector *inspector, uint32_t index);

static inline Position activation_position(Activation activation) {
    return activation.frames[activation.index].at;
}
const Routine *activation_routine(const Inspector *inspector, Activation activation);
Far activation_base(const Inspector *inspector, Activation activation); // SS:BP
SourceLine activation_line(const Image *image, Activation activation);
// Users do not see the routines of the standard units. Moves to the nearest that they do see, from this one outwards.
// Returns false if there is none, or no frames.
bool activation_settle(const Image *image, Activation *activation);
// Moves outwards to the frame that holds a linear address in its stack; a frame takes in its parameters. Returns false,
// at the oldest, if the address lies above them all.
bool activation_find_owner(const Image *image, Activation *activation, uint32_t linear);
// Moves to the activation that the static links lead to at a level. Returns false if there is none.
bool activation_enclosing(const Inspector *inspector, Activation *activation, uint32_t level);
// Like "Sum(N = 3, Name = 'abc')", with each value cut to about `room` bytes.
void activation_text(Inspector *inspector, Activation activation, size_t room, Buffer *out);
// What a function is returning, or has only just returned. If that is an ordinal or a pointer, it is `bits`, since
// assembler sets no variable. Returns the result's symbol; or NULL, having appended nothing, if there is none to show.
const ImageSymbol *activation_result_text(Inspector *inspector, Activation activation, int32_t bits, size_t room,
                                          Buffer *out);

typedef enum {
    PART_RESULT,
    PART_PARAMETER, // of one that is passed by address, the pointer
    PART_STATIC_LINK,
    PART_RETURN_ADDRESS,
    PART_CONTROL_LINK,
    PART_LOCAL, // the copy of a value parameter too
    PART_TEMPORARIES
} FramePartKind;

typedef struct {
    FramePartKind kind;
    int32_t offset; // from BP
    uint32_t size;
    const ImageSymbol *symbol; // or NULL
} FramePart;

typedef ARRAY(FramePart) FrameParts;

static inline bool inspect_is_standard(const Image *image, uint32_t routine) {
    return image->routines[routine].flags & ROUTINE_STANDARD;
}

// The part of a frame that its caller makes: the links and the parameters.
static inline uint32_t inspect_bytes_above_bp(const Routine *routine) {
    return routine_linkage_bytes(routine) + routine_parameter_bytes(routine);
}

// The layout of a routine's activation record, from high addresses to low. The caller frees it.
FrameParts inspect_frame_parts(const Inspector *inspector, uint32_t routine);

// ---- Names (scopes.c)

// A typed place in the block, or a typed value outside it.
typedef struct {
    const ImageType *type; // NULL if there is no such thing
    Far address;
    Code bytes;   // of a value that is not in the block; those that it lacks read as 0
    int32_t high; // the type's, or an open array's or string's own
} Datum;

static inline Datum datum_at(const ImageType *type, Far address) {
    return (Datum){type, address, .high = type->high};
}

// What a routine or a unit declares, in order. These return NULL after the last.
const ImageSymbol *inspect_routine_scope(const Inspector *inspector, uint32_t routine);
const ImageSymbol *inspect_unit_scope(const Inspector *inspector, uint32_t unit);
const ImageSymbol *inspect_next_in_scope(const Inspector *inspector, const ImageSymbol *symbol);

// A variable that a person would list: not hidden, and not dropped by the linker.
static inline bool symbol_is_shown(const ImageSymbol *symbol) {
    return symbol->kind == NAME_VARIABLE && symbol->place != PLACE_NONE && !(symbol->flags & NAME_IS_HIDDEN);
}

// A constant, or a variable that is global or belongs to the activation or to one that encloses it.
Datum inspect_symbol(const Inspector *inspector, Activation activation, const ImageSymbol *symbol);

// What a name means where an activation stands, by Pascal's rules: `with` records, locals, the fields of Self, outer
// routines, the unit, the units that it uses; and then any other unit. `datum` is set for a variable, constant or
// field.
const ImageSymbol *inspect_lookup(const Inspector *inspector, Activation activation, const char *name, Datum *datum);
const ImageSymbol *inspect_lookup_in_unit(const Inspector *inspector, uint32_t unit, const char *name);

// Names the `size` bytes at a linear address, like "Fork[2]" or "Table.Seats[1].Busy": the outermost part of a variable
// that is no larger, or else the innermost that holds them all. It looks among the globals and in `top` and its
// callers; `top.frames` may be NULL. Returns that part, or a Datum without a type, having appended nothing.
Datum inspect_name_address(Inspector *inspector, Activation top, uint32_t linear, uint32_t size, Buffer *out);
// The same within one datum, such as a block of the heap. It appends only the selectors.
Datum inspect_narrow(Inspector *inspector, Datum datum, uint32_t linear, uint32_t size, Buffer *out);
bool datum_holds(const Inspector *inspector, Datum datum, uint32_t linear);

// ---- Values (data.c)

void datum_read(const Inspector *inspector, Datum datum, uint32_t offset, void *target, uint32_t size);
uint32_t datum_size(const Inspector *inspector, Datum datum);
int32_t datum_integer(const Inspector *inspector, Datum datum); // of an ordinal, a pointer or a procedural value
long double datum_real(const Inspector *inspector, Datum datum);
Set datum_members(const Inspector *inspector, Datum set);
Datum datum_part(Datum whole, const ImageType *type, uint32_t offset);
Datum datum_element(const Inspector *inspector, Datum array, int32_t index); // of a string too; unchecked
Datum datum_target(const Inspector *inspector, Datum pointer);
// An object as the descendant that its VMT link names, if it names one. Anything else is returned as it is.
Datum datum_actual(const Inspector *inspector, Datum datum);
// Inherited fields and those of every variant too. NULL if there is none.
const ImageSymbol *datum_find_field(const Inspector *inspector, Datum record, const char *name, Datum *field);

// The children are an array's elements; the fields of a record or of the actual object, less those of variants that
// their tag rules out; or the target of a typed pointer that is not nil. The label is like "[3]", ".Next" or "^", so
// that it can follow an expression for the parent; `label` may be NULL.
uint32_t datum_child_count(const Inspector *inspector, Datum datum);
Datum datum_child(Inspector *inspector, Datum datum, uint32_t index, Buffer *label);

// ---- Text (data_text.c): UTF-8 without control characters

// As a Pascal constant, like "(X: 1; Tags: [Red, Blue])". After about `room` bytes the rest is "...".
void datum_text(Inspector *inspector, Datum datum, size_t room, Buffer *out);
void inspect_ordinal_text(Inspector *inspector, const ImageType *type, int32_t value, Buffer *out);
const CodePage *inspect_code_page(Inspector *inspector); // of the program's strings; NULL if they are UTF-8
void inspect_address_text(Far address, Buffer *out);     // like "$1A2B:$0008"

#endif

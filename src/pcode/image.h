// A linked program: P-code, its initial data, and the layout that the linker chose. Nothing changes it while it runs,
// except that overlaid routines get their code.
#ifndef MPA_PCODE_IMAGE_H
#define MPA_PCODE_IMAGE_H

#include "base/alloc.h"
#include "ops/memory.h"
#include "pcode/pcode.h"
#include "pcode/symbols.h"

enum {
    NO_ROUTINE = -1,
    MAX_LEVEL = 64,         // routines nest less deeply than this
    PREFIX_SEGMENT = 0x200, // the PSP. DOS's areas and the environment lie below it
    FIRST_CODE_SEGMENT = PREFIX_SEGMENT + 16,
    MIN_STACK_SIZE = 1024,
    MAX_STACK_SIZE = 65521
};

typedef enum {
    ROUTINE_FAR = 1,          // its return address has a segment
    ROUTINE_CHECKS_STACK = 2, // $S+
    ROUTINE_ALLOCATES = 4,    // it has an ALLOCATE instruction
    ROUTINE_HAS_NESTED = 8,   // another routine has it as parent, so it keeps the display
    ROUTINE_INTERRUPT = 16,   // an interrupt procedure, which P-code cannot call
    ROUTINE_STANDARD = 32,    // of a standard unit: error reports blame its caller
    ROUTINE_MACHINE = 64,     // `assembler` or `external`: its P-code only leads to machine code (machine_code.h)
    ROUTINE_OVERLAID = 128    // its address is an entry of a stub; it has no code or constants until they are read
} RoutineFlag;

// How an argument is pushed: the DataType of its ARG instruction, or PARAMETER_REF for ARG_REF.
enum { PARAMETER_REF = DATA_TYPE_COUNT };

// From high addresses to low, a frame is: the parameters in order, the static link if the routine is nested, the
// return address, the caller's BP (where BP points), `frame_size` bytes of locals and temporaries, pushed arguments.
// The main program has no return address.
typedef struct {
    const char *name;
    uint32_t unit;
    int32_t parent;      // the enclosing routine, or NO_ROUTINE
    uint32_t level;      // 1 unless nested; globals are level 0
    uint32_t flags;      // RoutineFlag
    uint32_t frame_size; // even
    Code parameters;     // one byte for each, hidden ones too (string result, VMT word, Self) but not the static link
    char result;         // the value kind that it returns, or '-'
    Far address;         // no two routines share one
    union {
        Far constants_address;
        Far overlay_address; // if it is overlaid: the stub's segment, and where its constants end and its code starts
    };
    Code code;
    Code constants; // literals; copied to constants_address
    Code lines;     // rising by pc: pc step (unsigned LEB128), then line step * 2 (signed LEB128), plus 1 if a new
                    // file number (unsigned LEB128) follows. All three start from 0.
} Routine;

typedef struct {
    const char *name;
    uint32_t segment;
    uint32_t size;       // bytes of the block that it takes
    uint32_t code_size;  // bytes of P-code and constants
    bool code_is_absent; // the block holds only an entry stub for each routine, and the constants
    bool is_overlaid;    // the block holds its stub, and `code_size` bytes of the overlay file hold the rest
    bool is_supplied;    // those have been read, and its routines have their code
    uint32_t file_position, checksum[2];
    uint32_t machine_size; // bytes of machine code, which come first and count in `code_size`
    Code machine_code;     // those bytes, unless they are in the overlay file
    Code machine_lines;    // as Routine.lines, with offsets in the code segment for pcs
} Unit;

// What the sources' text is, beyond ASCII. The last that applies to any of them counts.
enum { ENCODING_ASCII, ENCODING_DOS, ENCODING_UTF8 };

// A declared variable, typed constant or parameter, for people to read. No engine uses these.
typedef struct {
    const char *name;
    const char *type; // as Pascal text
    int32_t routine;  // whose frame holds it, or NO_ROUTINE for the data segment
    uint32_t unit;
    int32_t offset;
    uint32_t size;
} Variable;

// X(NAME, "identifier"): the variables and routines of unit System that the machine itself uses. The linker always
// keeps them. The variables are typed constants, or else lie in System's var section, which engines never cache.
#define ANCHORS(X)                 \
    X(HEAP_ORG, "HeapOrg")         \
    X(HEAP_PTR, "HeapPtr")         \
    X(HEAP_END, "HeapEnd")         \
    X(FREE_LIST, "FreeList")       \
    X(HEAP_ERROR, "HeapError")     \
    X(EXIT_PROC, "ExitProc")       \
    X(EXIT_CODE, "ExitCode")       \
    X(ERROR_ADDR, "ErrorAddr")     \
    X(PREFIX_SEG, "PrefixSeg")     \
    X(STACK_LIMIT, "StackLimit")   \
    X(IN_OUT_RES, "InOutRes")      \
    X(RAND_SEED, "RandSeed")       \
    X(FILE_MODE, "FileMode")       \
    X(OVR_HEAP_ORG, "OvrHeapOrg")  \
    X(OVR_HEAP_PTR, "OvrHeapPtr")  \
    X(OVR_HEAP_END, "OvrHeapEnd")  \
    X(INPUT, "Input")              \
    X(OUTPUT, "Output")            \
    X(SAVE_INT_00, "SaveInt00")    \
    X(DRIVER_OPEN, "DriverOpen")   \
    X(DRIVER_READ, "DriverRead")   \
    X(DRIVER_WRITE, "DriverWrite") \
    X(DRIVER_CLOSE, "DriverClose") \
    X(DEFAULT_HEAP_ERROR, "DefaultHeapError")

typedef enum {
#define X(NAME, identifier) ANCHOR_##NAME,
    ANCHORS(X)
#undef X
        ANCHOR_COUNT
} Anchor;

// OS-9's embedded memory requests, such as {$L10000, E1000}, in the order of their letters.
#define REQUEST_LETTERS "LEHS"
typedef enum { REQUEST_LOCAL, REQUEST_EXTENDED, REQUEST_HEAP, REQUEST_SWAP, REQUEST_COUNT } RequestKind;

typedef struct {
    uint32_t given; // a bit for each RequestKind
    uint32_t sizes[REQUEST_COUNT];
} MemoryRequests;

static inline bool requests_have(const MemoryRequests *requests, RequestKind kind) {
    return requests->given >> kind & 1;
}

// `letter` is one of REQUEST_LETTERS.
static inline void requests_set(MemoryRequests *requests, int letter, uint32_t size) {
    RequestKind kind = strcspn(REQUEST_LETTERS, (char[]){(char)letter, 0});
    requests->given |= 1U << kind;
    requests->sizes[kind] = size;
}

// Stands in for the code and lines that a paged image does not have in memory: their `bytes` are NULL.
typedef struct CodeSupply {
    Instruction (*statement_end)(struct CodeSupply *supply, uint32_t routine, uint32_t pc); // without jump targets
    void (*load_lines)(struct CodeSupply *supply, uint32_t routine);
    void (*release)(struct CodeSupply *supply);
} CodeSupply;

typedef struct {
    Arena arena; // owns everything that the image points to
    Routine *routines;
    uint32_t routine_count;
    uint32_t main; // the main program: it calls each unit's initialisation, and ends with the built-in HALT
    Unit *units;   // in address order: the program first, System last
    uint32_t unit_count;
    const char **files; // source files, as they were named to the compiler
    uint32_t file_count;
    Variable *variables;
    uint32_t variable_count;
    ImageType *types; // none, if it has no symbols
    ImageSymbol *symbols;
    uint32_t type_count, symbol_count;

    uint32_t data_segment;
    Code data;            // the start of the data segment: typed constants and VMTs
    uint32_t data_size;   // with the globals that follow them
    Code machine_globals; // a word for each offset there that machine code names; only speed depends on it
    uint32_t stack_segment, stack_size;
    uint32_t heap_segment, heap_end_segment;
    Far anchors[ANCHOR_COUNT];
    bool real_is_double; // built with --float=double
    bool is_protected;   // built with --target dpmi
    MemoryRequests requests;
    CodeSupply *supply;        // NULL unless the image is paged
    uint32_t memory_kilobytes; // from --memory, or 0 for all 640

    uint32_t overlay_size;    // paragraphs of the buffer that lies below the heap; 0 without overlays
    const char *overlay_name; // of their file
    uint32_t build[2];        // a hash of the whole program, which ties that file to it
    Code overlay_file;        // its contents, if the linker has just made them. They are never part of a stored image
    uint32_t encoding, code_page; // the page is 0 unless --codepage gave one
} Image;

#define EACH_ROUTINE_OF(routine, image, unit_number)                                                            \
    for (Routine *routine = (image)->routines; routine < (image)->routines + (image)->routine_count; routine++) \
        if (routine->unit == (unit_number))

static inline uint32_t paragraphs_for(uint32_t bytes) {
    return (bytes + (1U << REAL_MODE_SHIFT) - 1) >> REAL_MODE_SHIFT;
}

static inline uint32_t image_memory_end(const Image *image) {
    return image->memory_kilobytes ? paragraphs_for(image->memory_kilobytes << 10) : VIDEO_SEGMENT;
}

static inline unsigned image_shift(const Image *image) {
    return image->is_protected ? PROTECTED_MODE_SHIFT : REAL_MODE_SHIFT;
}
static inline uint32_t image_linear(const Image *image, Far pointer) {
    return far_linear(pointer, image_shift(image));
}
static inline uint32_t image_segment_base(const Image *image, uint32_t segment) {
    return segment << image_shift(image);
}

void image_free(Image *image); // the Image itself comes from alloc_zeroed

typedef struct {
    const char *file; // NULL if unknown
    uint32_t line;
} SourceLine;

SourceLine image_source_line(const Image *image, const Routine *routine, uint32_t pc);

// A row of Routine.lines. image_next_line moves a zeroed one to the first row, and returns false after the last.
typedef struct {
    uint32_t pc, line, file;
    uint32_t cursor;
} LineEntry;

bool image_next_line(const Image *image, const Routine *routine, LineEntry *entry);
void put_line_entry(Buffer *lines, LineEntry *previous, LineEntry entry); // `previous` starts zeroed, and is moved on

static inline DataType parameter_data(uint8_t parameter) {
    return parameter == PARAMETER_REF ? DATA_S32 : (DataType)parameter;
}

static inline uint32_t parameter_size(uint8_t parameter) {
    return data_types[parameter_data(parameter)].size;
}

static inline uint32_t routine_parameter_bytes(const Routine *routine) {
    uint32_t bytes = 0;
    for (uint32_t i = 0; i < routine->parameters.size; i++) bytes += parameter_size(routine->parameters.bytes[i]);
    return bytes;
}

// The bytes from BP up to the last parameter: the saved BP, the return address and the static link.
static inline uint32_t routine_linkage_bytes(const Routine *routine) {
    return 4 + (routine->flags & ROUTINE_FAR ? 2 : 0) + (routine->level > 1 ? 2 : 0);
}

// The routine that encloses this one at a level, or the routine itself at its own.
static inline uint32_t routine_ancestor(const Image *image, uint32_t routine, uint32_t level) {
    while (image->routines[routine].level > level) routine = (uint32_t)image->routines[routine].parent;
    return routine;
}

// A far call upsets only the parameters of a near routine, and programs get away with it: an exit procedure that they
// forgot to make far runs (system/near-exit-procedure).
static inline bool routine_is_callable_by_address(const Image *image, const Routine *routine) {
    bool finds_parameters = (routine->flags & ROUTINE_FAR) || routine->parameters.size == 0;
    return finds_parameters && !(routine->flags & ROUTINE_INTERRUPT) && routine->level == 1 &&
           routine != &image->routines[image->main];
}

// Whether a direct call goes through an overlay's stub. One through a pointer to an overlay always does.
static inline bool routine_calls_through_stub(const Routine *caller, const Routine *callee) {
    return (callee->flags & ROUTINE_OVERLAID) && callee->unit != caller->unit;
}

// The address that a frame shows for a place in a routine's code.
static inline Far routine_code_address(const Routine *routine, uint32_t pc) {
    return far_add(routine->flags & ROUTINE_OVERLAID ? routine->overlay_address : routine->address, pc);
}

#endif

// Verifies one routine's P-code in a single pass: operands, the expression stack, and the flow of pushed arguments.
// One pass is enough because no arguments may be pending at the target of a backward jump.
#include "pcode/verify.h"

#include "pcode/machine_code.h"

enum { NO_ARGUMENTS = 0, ANY_KIND = '*' };

// A list of pushed arguments, as its newest one. Lists share their older parts.
typedef struct {
    uint32_t older; // index of the rest of the list
    uint32_t length;
    uint8_t parameter;
} Argument;

// What is known about one byte of the code.
typedef struct {
    uint32_t arguments; // pending when the statement here starts, if it `is_reached`
    bool is_reached, is_statement, is_jump_target, takes_result;
} Place;

typedef struct {
    char kind;
    uint16_t height;
} Operand;

typedef struct {
    const Image *image;
    const Routine *routine;
    Instruction instruction;
    Place *places;
    ARRAY(Argument) arguments;
    uint32_t pending;   // the arguments pushed so far
    uint32_t statement; // where the current one starts
    char result;        // the kind that RESULT may take now: '-' for none, or ANY_KIND
    Operand stack[MAX_EXPRESSION_DEPTH];
    uint32_t depth;
    const char *fault;
    bool follows_stop; // the instruction is the last, and comes straight after one that ends the program
} Verifier;

static bool require(Verifier *verifier, bool condition, const char *fault) {
    if (!condition) verifier->fault = fault;
    return condition;
}

static bool fits(uint32_t offset, uint32_t size, uint32_t room) {
    return offset <= room && size <= room - offset;
}

static const Routine *parent_of(const Verifier *verifier, const Routine *routine) {
    return &verifier->image->routines[routine->parent];
}

// `level` is at most the routine's own.
static const Routine *routine_at_level(const Verifier *verifier, uint32_t level) {
    const Image *image = verifier->image;
    return &image->routines[routine_ancestor(image, (uint32_t)(verifier->routine - image->routines), level)];
}

// A variable may overhang its frame upwards, as `absolute` allows. Below the frame there may be no block at all.
static bool check_frame_extent(Verifier *verifier, const Routine *owner, int32_t offset, uint32_t size) {
    return require(verifier,
                   size <= SEGMENT_SIZE && offset >= -(int32_t)owner->frame_size &&
                       offset <= SEGMENT_SIZE - (int32_t)size,
                   "a variable lies outside the stack");
}

static bool check_outer_extent(Verifier *verifier, uint32_t level, int32_t offset, uint32_t size) {
    return require(verifier, level >= 1 && level < verifier->routine->level, "no enclosing routine has that level") &&
           check_frame_extent(verifier, routine_at_level(verifier, level), offset, size);
}

static bool check_constant(Verifier *verifier, uint32_t offset, uint32_t size) {
    return require(verifier, fits(offset, size, verifier->routine->constants.size), "there is no such constant");
}

static bool check_set_part(Verifier *verifier, uint32_t first, uint32_t size) {
    return require(verifier, fits(first, size, SET_BYTES), "a set has more than 256 members");
}

static bool check_distance(Verifier *verifier, uint32_t distance) {
    return require(verifier, distance <= SEGMENT_SIZE, "an operand is larger than a segment");
}

static bool check_result(Verifier *verifier) {
    verifier->places[verifier->statement].takes_result = true;
    return require(verifier, verifier->result == ANY_KIND || verifier->result == pcode_pushes(&verifier->instruction),
                   "the previous statement left no result of that kind");
}

static bool check_operands(Verifier *verifier) {
    const Instruction *instruction = &verifier->instruction;
    const int32_t *operands = instruction->operands;
    uint32_t size = data_types[instruction->type].size;
    switch (instruction->op) {
    case OP_CONST_FLOAT: return check_constant(verifier, operands[0], data_types[DATA_DOUBLE].size);
    case OP_CONST_EXTENDED: return check_constant(verifier, operands[0], data_types[DATA_EXTENDED].size);
    case OP_CONST_SET:
        return check_constant(verifier, operands[0], operands[2]) && check_set_part(verifier, operands[1], operands[2]);
    case OP_CONST_ADDR: return check_constant(verifier, operands[0], operands[1]);
    case OP_GLOBAL_ADDR:
        return require(verifier, fits(0, operands[1], SEGMENT_SIZE), "a global is larger than a segment");
    case OP_LOCAL_ADDR: return check_frame_extent(verifier, verifier->routine, operands[0], operands[1]);
    case OP_OUTER_ADDR: return check_outer_extent(verifier, operands[0], operands[1], operands[2]);
    case OP_LOAD_LOCAL:
    case OP_STORE_LOCAL: return check_frame_extent(verifier, verifier->routine, operands[0], size);
    case OP_LOAD_OUTER:
    case OP_STORE_OUTER: return check_outer_extent(verifier, operands[0], operands[1], size);
    case OP_FIELD:
    case OP_LOAD:
    case OP_STORE: return check_distance(verifier, operands[0]);
    case OP_INDEX: return check_distance(verifier, operands[1]) && check_distance(verifier, operands[2]);
    case OP_LOAD_SET:
    case OP_STORE_SET: return check_set_part(verifier, operands[0], operands[1]);
    case OP_ROUTINE_ADDR:
    case OP_CALL:
        return require(verifier, (uint32_t)operands[0] < verifier->image->routine_count, "there is no such routine");
    case OP_CHECK_RANGE:
    case OP_CHECK_INDEX:
    case OP_CHECK_OVERFLOW: return require(verifier, operands[0] <= operands[1], "a range is empty");
    case OP_ASM:
    case OP_ASM_FUNCTION:
        return require(
            verifier,
            unit_has_machine_code_at(&verifier->image->units[verifier->routine->unit], operands[0], operands[1]),
            "there is no such machine code");
    case OP_RESULT: return check_result(verifier);
    default: return true;
    }
}

static bool check_stack(Verifier *verifier) {
    char pops[MAX_POPS + 1];
    pcode_pops(&verifier->instruction, pops);
    uint32_t count = (uint32_t)strlen(pops);
    if (!require(verifier, count <= verifier->depth, "the expression stack underflows")) return false;
    verifier->depth -= count;
    uint16_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Operand *operand = &verifier->stack[verifier->depth + i];
        if (!require(verifier, operand->kind == pops[i], "an operand is of the wrong kind")) return false;
        if (operand->height > below) below = operand->height;
    }
    if (!require(verifier, below < MAX_EXPRESSION_HEIGHT, "an expression is too tall")) return false;
    char pushes = pcode_pushes(&verifier->instruction);
    if (pushes == '-') return require(verifier, !verifier->depth, "a statement leaves values on the expression stack");
    if (!require(verifier, verifier->depth < MAX_EXPRESSION_DEPTH, "the expression stack overflows")) return false;
    verifier->stack[verifier->depth++] = (Operand){pushes, below + 1};
    return true;
}

static bool same_arguments(const Verifier *verifier, uint32_t left, uint32_t right) {
    const Argument *arguments = verifier->arguments.items;
    if (arguments[left].length != arguments[right].length) return false;
    for (; left != right; left = arguments[left].older, right = arguments[right].older)
        if (arguments[left].parameter != arguments[right].parameter) return false;
    return true;
}

static bool reach(Verifier *verifier, uint32_t pc) {
    Place *place = &verifier->places[pc];
    if (place->is_reached)
        return require(verifier, same_arguments(verifier, place->arguments, verifier->pending),
                       "two paths push different arguments");
    place->is_reached = true;
    place->arguments = verifier->pending;
    return true;
}

static bool check_none_pending(Verifier *verifier) {
    return require(verifier, verifier->pending == NO_ARGUMENTS, "pushed arguments are left over");
}

static bool check_jump(Verifier *verifier, uint32_t target) {
    if (!require(verifier, target > 0 && target < verifier->routine->code.size, "a jump leaves the routine's body"))
        return false;
    verifier->places[target].is_jump_target = true;
    return (target > verifier->instruction.pc || check_none_pending(verifier)) && reach(verifier, target);
}

static bool check_case(Verifier *verifier) {
    const Instruction *instruction = &verifier->instruction;
    int64_t previous = INT64_MIN;
    uint32_t cursor = instruction->arms;
    for (uint32_t i = 0; i < (uint32_t)instruction->operands[1]; i++) {
        CaseArm arm;
        pcode_case_arm(verifier->routine->code, instruction, &cursor, &arm);
        if (!require(verifier, previous < arm.low && arm.low <= arm.high, "the arms of a CASE do not rise") ||
            !check_jump(verifier, arm.target))
            return false;
        previous = arm.high;
    }
    return check_jump(verifier, instruction->operands[0]);
}

static bool push_argument(Verifier *verifier, uint8_t parameter) {
    uint32_t length = verifier->arguments.items[verifier->pending].length + 1;
    ARRAY_PUSH(verifier->arguments, (Argument){verifier->pending, length, parameter});
    verifier->pending = verifier->arguments.count - 1;
    return require(verifier, length <= MAX_PENDING_ARGUMENTS, "too many arguments are pushed") &&
           require(verifier, parameter != DATA_U8 && parameter != DATA_S8 && parameter != DATA_S16,
                   "an integer argument is neither u16 nor s32");
}

// `parameters` is NULL if the callee is not known.
static bool take_arguments(Verifier *verifier, uint32_t count, const uint8_t *parameters) {
    const Argument *arguments = verifier->arguments.items;
    if (!require(verifier, count <= arguments[verifier->pending].length, "a call lacks arguments")) return false;
    for (; count; count--, verifier->pending = arguments[verifier->pending].older)
        if (parameters && parameters[count - 1] != arguments[verifier->pending].parameter)
            return require(verifier, false, "an argument does not match its parameter");
    return true;
}

static bool is_main(const Verifier *verifier, const Routine *routine) {
    return routine == &verifier->image->routines[verifier->image->main];
}

static bool check_call(Verifier *verifier, const Routine *callee) {
    verifier->result = callee->result;
    bool is_in_scope =
        callee->level == 1 || routine_at_level(verifier, callee->level - 1) == parent_of(verifier, callee);
    return require(verifier, !is_main(verifier, callee) && !(callee->flags & ROUTINE_INTERRUPT),
                   "the main program and interrupt routines cannot be called") &&
           require(verifier, is_in_scope, "a nested routine is called from outside its parent") &&
           take_arguments(verifier, callee->parameters.size, callee->parameters.bytes);
}

static bool check_return(Verifier *verifier, char kind) {
    bool is_dead = verifier->follows_stop && !verifier->places[verifier->statement].is_jump_target;
    return require(verifier, !is_main(verifier, verifier->routine) || is_dead,
                   "the main program has nowhere to return to") &&
           require(verifier, kind == verifier->routine->result, "a return does not match the routine's result") &&
           check_none_pending(verifier);
}

// The instruction ends a statement.
static bool check_effect(Verifier *verifier) {
    const Instruction *instruction = &verifier->instruction;
    uint32_t operand = instruction->operands[0];
    verifier->result = '-';
    switch (instruction->op) {
    case OP_JUMP:
    case OP_JUMP_IF:
    case OP_JUMP_UNLESS: return check_jump(verifier, operand);
    case OP_CASE: return check_case(verifier);
    case OP_ARG: return push_argument(verifier, instruction->type);
    case OP_ARG_REF: return push_argument(verifier, PARAMETER_REF);
    case OP_CALL: return check_call(verifier, &verifier->image->routines[operand]);
    case OP_CALL_INDIRECT: verifier->result = ANY_KIND; return take_arguments(verifier, operand, NULL);
    case OP_ASM:
    case OP_ASM_FUNCTION:
        verifier->result = data_types[instruction->type].kind;
        return take_arguments(verifier, instruction->operands[2], NULL);
    case OP_BUILTIN:
    case OP_BUILTIN_IO: verifier->result = builtins[operand].result; return true;
    case OP_ALLOCATE:
        verifier->result = 'i';
        return require(verifier, verifier->routine->flags & ROUTINE_ALLOCATES,
                       "the routine does not declare ALLOCATE") &&
               check_none_pending(verifier);
    case OP_RETURN_VALUE: return check_return(verifier, data_types[instruction->type].kind);
    case OP_RETURN: return check_return(verifier, '-');
    default: return true;
    }
}

static bool ends_program(const Instruction *instruction) {
    int32_t builtin = instruction->operands[0];
    return instruction->op == OP_BUILTIN && (builtin == BUILTIN_HALT || builtin == BUILTIN_RUN_ERROR);
}

// A statement that nothing has reached yet is dead or the head of a loop. Either way it has no pending arguments.
static void start_statement(Verifier *verifier, uint32_t pc) {
    Place *place = &verifier->places[pc];
    place->is_statement = place->is_reached = true;
    verifier->statement = pc;
    verifier->pending = place->arguments;
}

static bool check_instruction(Verifier *verifier, uint32_t pc) {
    Instruction *instruction = &verifier->instruction;
    Code code = verifier->routine->code;
    if (!verifier->depth) start_statement(verifier, pc);
    if (!require(verifier, pcode_decode(code, pc, instruction), "the bytes are not an instruction") ||
        !require(verifier, (instruction->op == OP_ENTER) == (pc == 0), "ENTER must come first, and only there") ||
        !check_operands(verifier) || !check_stack(verifier) || (!verifier->depth && !check_effect(verifier)))
        return false;
    verifier->follows_stop = ends_program(instruction) && instruction->next + 1 == code.size;
    if (pcode_transfers_control(instruction->op)) return true;
    if (instruction->next == code.size) return require(verifier, ends_program(instruction), "control runs off the end");
    return verifier->depth || reach(verifier, instruction->next);
}

// On failure, `pc` is where.
static bool check_code(Verifier *verifier, uint32_t *pc) {
    uint32_t size = verifier->routine->code.size;
    if (!require(verifier, size > 0, "there is no code")) return false;
    for (*pc = 0; *pc < size; *pc = verifier->instruction.next)
        if (!check_instruction(verifier, *pc)) return false;
    for (*pc = 0; *pc < size; ++*pc) {
        const Place *place = &verifier->places[*pc];
        if (!place->is_jump_target) continue;
        if (!require(verifier, place->is_statement, "a jump lands inside a statement") ||
            !require(verifier, !place->takes_result, "a jump lands between a call and its RESULT"))
            return false;
    }
    return true;
}

bool verify_routine(const Image *image, const Routine *routine, Buffer *problem) {
    Verifier verifier = {.image = image, .routine = routine, .result = '-'};
    verifier.places = alloc_zeroed(routine->code.size * sizeof(Place));
    ARRAY_PUSH(verifier.arguments, (Argument){0});
    uint32_t pc = 0;
    bool is_valid = check_code(&verifier, &pc);
    if (!is_valid) buffer_printf(problem, "routine %s, at %u: %s", routine->name, pc, verifier.fault);
    ARRAY_FREE(verifier.arguments);
    free(verifier.places);
    return is_valid;
}

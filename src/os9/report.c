// OS-9's error report, with the nearest of its numbers for each of Turbo Pascal's, and the statistics report.
#include "os9/report.h"

#include <inttypes.h>

#include "machine/os9_settings.h"
#include "os9/messages.h"
#include "paging/pager.h"
#include "pcode/os9_interface.h"

enum { LAST_IO_ERROR = 180 }; // in both numberings

void os9_report_number(int number, const char *cause, Buffer *report) {
    buffer_printf(report, "PASCAL ERROR #%d\n", number);
    if (os9_message(number, report)) buffer_printf(report, "\n%s%s", cause, *cause ? "\n" : "");
}

// Turbo Pascal has one number for several of OS-9's. Returns 0 if the operation does not tell them apart.
static int number_by_operation(int error, Opcode operation, bool operand_is_zero) {
    switch (operation) {
    case OP_MUL:
    case OP_SQR:
    case OP_MUL_CHECKED:
    case OP_SQR_CHECKED: return OS9_PRODUCT_OVERFLOW;
    case OP_FLOAT_DIV:
    case OP_REAL_DIV:
    case OP_EXT_DIV: return error == ERROR_FLOAT_OVERFLOW ? OS9_REAL_OVERFLOW : OS9_REAL_DIVISION_BY_ZERO;
    case OP_FLOAT_SQRT:
    case OP_REAL_SQRT:
    case OP_EXT_SQRT: return OS9_NEGATIVE_ROOT;
    case OP_FLOAT_LN:
    case OP_REAL_LN:
    case OP_EXT_LN: return operand_is_zero ? OS9_LN_OF_ZERO : OS9_LN_OF_NEGATIVE;
    case OP_FLOAT_EXP:
    case OP_REAL_EXP:
    case OP_EXT_EXP: return OS9_EXP_TOO_LARGE;
    case OP_CHECK_ANGLE:
    case OP_FLOAT_SIN:
    case OP_REAL_SIN:
    case OP_EXT_SIN:
    case OP_FLOAT_COS:
    case OP_REAL_COS:
    case OP_EXT_COS: return OS9_ANGLE_TOO_LARGE;
    default: return 0;
    }
}

int os9_nearest_error(int error, Opcode operation, bool operand_is_zero) {
    static const struct {
        int turbo, os9;
    } nearest[] = {{2, OS9_OPEN_FAILED},       {3, OS9_OPEN_FAILED},
                   {4, OS9_OPEN_FAILED},       {5, OS9_OPEN_FAILED},
                   {6, OS9_READ_NOT_OPEN},     {12, OS9_OPEN_FAILED},
                   {15, OS9_OPEN_FAILED},      {100, OS9_GET_AT_END},
                   {101, OS9_WRITE_FAILED},    {102, OS9_OPEN_FAILED},
                   {103, OS9_READ_NOT_OPEN},   {104, OS9_READ_WRONG_MODE},
                   {105, OS9_PUT_WRONG_MODE},  {106, OS9_BAD_INTEGER},
                   {160, OS9_WRITE_FAILED},    {200, OS9_DIVISION_BY_ZERO},
                   {201, OS9_OUT_OF_RANGE},    {202, OS9_STACK_OVERFLOW},
                   {203, OS9_HEAP_FULL},       {204, OS9_BAD_POINTER},
                   {205, OS9_REAL_OVERFLOW},   {206, OS9_REAL_OVERFLOW},
                   {207, OS9_REAL_TOO_LARGE},  {208, OS9_BAD_INSTRUCTION},
                   {209, OS9_NO_ACCESS},       {210, OS9_BAD_POINTER},
                   {211, OS9_BAD_INSTRUCTION}, {213, OS9_OUT_OF_RANGE},
                   {214, OS9_HEAP_FULL},       {215, OS9_SUM_OVERFLOW},
                   {216, OS9_BAD_POINTER},     {ERROR_SWAP_FILE, OS9_NO_ACCESS}};
    int number = error < OS9_ERROR ? number_by_operation(error, operation, operand_is_zero) : 0;
    for (size_t i = 0; i < COUNT_OF(nearest) && !number; i++)
        if (nearest[i].turbo == error) number = nearest[i].os9;
    return number ? number : (uint16_t)error;
}

static bool is_standard(const Image *image, uint32_t routine) {
    return image->routines[routine].flags & ROUTINE_STANDARD;
}

// The main program is 0, and the program's other routines count from 1 in the order of their declarations.
static uint32_t procedure_number(const Image *image, uint32_t routine) {
    uint32_t number = 0;
    for (uint32_t i = 0; i <= routine && routine != image->main; i++)
        number += i != image->main && !is_standard(image, i);
    return number;
}

int os9_report_error(const Machine *machine, Buffer *report) {
    const Image *image = machine->image;
    int number = os9_nearest_error(machine->error, machine->error_operation, machine->error_operand == 0);
    bool has_cause = (uint16_t)machine->error <= LAST_IO_ERROR;
    os9_report_number(number, has_cause ? machine->error_text : "", report);
    const Position *failing = NULL;
    for (uint32_t depth = machine->depth; depth-- > 0;) {
        const Position *at = &machine->frames[depth].at;
        if (is_standard(image, at->routine)) continue;
        if (!failing) failing = at;
        buffer_printf(report, "PROCEDURE #%u %s\n", procedure_number(image, at->routine),
                      image->routines[at->routine].name);
    }
    if (!failing) return number;
    SourceLine source = image_source_line(image, &image->routines[failing->routine], failing->pc);
    if (source.file) buffer_printf(report, "LINE NUMBER=%u\n", source.line);
    buffer_printf(report, "PCODE LOCATION=%u\n", failing->pc);
    return number;
}

void os9_report_usage(const Image *image, const MemoryUsage *usage, Buffer *report) {
    buffer_printf(report, "Actual Heap = %u\nActual Stack = %u\nFree Memory = %u\n", usage->peak_heap,
                  usage->peak_stack, usage->free_heap);
    const Pager *pager = pager_of(image);
    if (pager)
        buffer_printf(report, "Code Pages = %u\nSwap Buffers = %u\nPage Reads = %" PRIu64 "\nPeak Locked = %u\n",
                      pager->file.page_count, pager->buffers.limit, pager->buffers.reads, pager->buffers.peak_locked);
}

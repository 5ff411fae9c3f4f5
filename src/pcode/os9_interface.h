// What the compiler and the run-time library of the OS-9 dialect agree on.
#ifndef MPA_PCODE_OS9_INTERFACE_H
#define MPA_PCODE_OS9_INTERFACE_H

enum {
    OS9_FILE_HEADER_SIZE = 2, // a file variable is the number of its File, and then its buffer variable
    OS9_OPTIONS_SIZE = 32,    // of the block that getinfo fills
    OS9_DEFAULT_MODE = 0x0303,
    OS9_TIME_FIELDS = 6,
    OS9_PARAMETER_LENGTH = 80,
    OS9_HEAP_SIZE = 65500 * 8 // a pointer is a word, which counts the heap's granules from 1
};

typedef enum { OS9_RESET, OS9_REWRITE, OS9_APPEND, OS9_UPDATE } Os9Opening;

// OS-9 Pascal's numbers for the errors that the dialect raises itself.
enum {
    OS9_NEGATIVE_WIDTH = 57,
    OS9_CLOSE_FAILED = 63,
    OS9_READ_AT_END,
    OS9_READ_WRONG_MODE,
    OS9_READ_NOT_OPEN,
    OS9_READ_FAILED,
    OS9_SHORT_RECORD,
    OS9_GET_AT_END,
    OS9_GET_WRONG_MODE,
    OS9_GET_NOT_OPEN,
    OS9_READ_TWO_POINTS, // and the other two of RealScan
    OS9_WRITEEOF_FAILED = 76,
    OS9_WRITEEOF_WRONG_MODE,
    OS9_BAD_INTEGER,
    OS9_INTEGER_TOO_LARGE,
    OS9_SEEKEOF_SHORT_RECORD,
    OS9_SEEKEOF_NOT_OPEN = 82,
    OS9_SEEK_FAILED,
    OS9_NO_SUCH_RECORD,
    OS9_INFO_NOT_OPEN,
    OS9_REPOSITION_NOT_OPEN,
    OS9_POSITION_NOT_OPEN = 88,
    OS9_WRITEEOF_NOT_OPEN,
    OS9_INTERACTIVE_NOT_OPEN = 91,
    OS9_WRITE_FAILED,
    OS9_PUT_NOT_AT_END,
    OS9_PUT_WRONG_MODE,
    OS9_PUT_NOT_OPEN,
    OS9_SHORTIO_NOT_OPEN = 97,
    OS9_OPEN_FAILED,
    OS9_REWIND_FAILED,

    OS9_HEAP_FULL = 182,
    OS9_DIVISION_BY_ZERO,
    OS9_PRODUCT_OVERFLOW,
    OS9_BAD_RELEASE = 186,
    OS9_STACK_OVERFLOW,
    OS9_NEGATIVE_MODULUS,
    OS9_BAD_POINTER = 192,
    OS9_OUT_OF_RANGE,
    OS9_NO_CASE_LABEL,
    OS9_CHR_RANGE = 197,
    OS9_IN_RANGE,
    OS9_SUM_OVERFLOW,
    OS9_SYSERR_CLOSED = 211,
    OS9_REAL_TOO_LARGE = 221,
    OS9_EXTERNAL_MISSING,
    OS9_CNVTREAL_TWO_POINTS = 224 // and the other two of RealScan
};

#endif

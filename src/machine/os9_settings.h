// What the OS-9 front ends hand to a program. Machine.os9 points to it in every run; without a front end it is zeroed.
#ifndef MPA_MACHINE_OS9_SETTINGS_H
#define MPA_MACHINE_OS9_SETTINGS_H

#include <stdbool.h>

#include "pcode/os9_interface.h"

enum {
    // A built-in raises OS-9's error N with machine_error(machine, OS9_ERROR + N, ...), and ExitCode becomes N.
    // Any other error has Turbo Pascal's number, which the front ends show as the nearest of OS-9's.
    OS9_ERROR = 0x10000
};

// A switch that is not given keeps the rule of the program's dialect.
typedef enum { OS9_NOT_GIVEN, OS9_ON, OS9_OFF } Os9Switch;

typedef struct Os9Settings {
    bool is_front_end;                        // the program runs under pascaln or pascals
    char parameter[OS9_PARAMETER_LENGTH + 1]; // the text after the colon, ending with NUL; SYSPARAM pads it with spaces
    Os9Switch right_justifies;                // J
    Os9Switch has_iso_mod;                    // M
    Os9Switch aborts_on_arithmetic;           // A
    Os9Switch keeps_released;                 // R
} Os9Settings;

#endif

// The one table of commands, for the dispatch, the help and the shells' completion.
#include "cli/commands.h"

#define OS9_OPTIONS                                                                                \
    "The run-time options are sizes in bytes or K: L and E for the stack, H for the heap, S for\n" \
    "swap buffers; and switches with + or -: I (statistics), J, M, A and R. As in: L2000 S12K i+"

const Command command_table[] = {
    {"run", "FILE", TAIL_ARGUMENTS, "run a program, from source or from an image",
     "Runs a program, from source or from an image. The words after FILE are the program's.\n"
     "The engine 'auto' interprets at once, and changes to native code if the run lasts.",
     GROUP_COMPILE | GROUP_MACHINE | GROUP_UNATTENDED | GROUP_LIMITS | GROUP_SWAPPING | GROUP_RUN, command_run},
    {"build", "FILE", TAIL_NONE, "write an image, or with --native an executable",
     "Compiles a program. The image goes beside FILE as NAME.pcode, and an executable as NAME.",
     GROUP_COMPILE | GROUP_OUTPUT | GROUP_BUILD, command_build},
    {"check", "FILE", TAIL_NONE, "show errors and warnings",
     "Shows the errors and warnings of a program or a unit, or verifies an image. Writes no file.",
     GROUP_COMPILE | GROUP_CHECK, command_check},
    {"test", "CASES", TAIL_PROGRAMS, "grade programs against cases",
     "Runs each program on each case in the folder CASES, in a sandbox, and prints the verdicts.\n"
     "A case is NAME.out, the output that is expected, with perhaps NAME.in, NAME.args and a folder NAME of files.",
     GROUP_COMPILE | GROUP_TEST | GROUP_LIMITS, command_test},
    {"debug", "FILE", TAIL_ARGUMENTS, "run a program under the debugger, forward and backward",
     "Stops a program at its first statement, and takes commands at a prompt or from standard input.\n"
     "The command 'help' lists them. The words after FILE are the program's.",
     GROUP_COMPILE | GROUP_MACHINE | GROUP_DEBUG, command_debug},
    {"dap", "", TAIL_NONE, "serve the debugger to an editor",
     "Speaks the Debug Adapter Protocol on standard input and output.", 0, command_dap},
    {"dis", "FILE", TAIL_NONE, "show P-code beside source",
     "Shows a program's P-code beside its source. Variables appear as (level, offset).",
     GROUP_COMPILE | GROUP_LISTING | GROUP_DIS, command_dis},
    {"map", "FILE", TAIL_NONE, "show the memory map and the procedure table",
     "Shows where a program's segments, routines and globals lie in the machine's memory.",
     GROUP_COMPILE | GROUP_LISTING, command_map},
    {"trace", "FILE", TAIL_MIXED_ARGUMENTS, "record a run, as a page that shows every step",
     "Runs a program, and writes a page that shows its stack, heap and memory at every step.\n"
     "It goes beside FILE as NAME.trace.html. The program's arguments follow FILE; put -- before any\n"
     "that starts with a dash. If FILE is a trace in .json, it is written in another format.",
     GROUP_COMPILE | GROUP_MACHINE | GROUP_UNATTENDED | GROUP_LIMITS | GROUP_TRACE, command_trace},
    {"lsp", "", TAIL_NONE, "serve an editor: diagnostics, navigation, completion",
     "Speaks the Language Server Protocol on standard input and output. The options apply to every file.",
     GROUP_COMPILE | GROUP_LSP, command_lsp},
    {"explore", "FILE", TAIL_MIXED_ARGUMENTS, "try every schedule of a concurrent program",
     "Runs a program with processes under every schedule, until one ends in a deadlock, a failed assert or another\n"
     "run-time error. It shows the simplest such run, and saves its schedule beside FILE, as NAME.schedule.\n"
     "The status is 0 if the search is complete, 233 if a limit cut it short, or else the failure's number.\n"
     "The program's arguments follow FILE; put -- before any that starts with a dash.",
     GROUP_COMPILE | GROUP_EXPLORE, command_explore},
    {"explain", "CODE", TAIL_NONE, "say what an error or warning means",
     "Says what a number means: E26 is a compile error, W1 a warning, and R201 a run-time error.\n"
     "A bare number stands for both kinds of error.",
     0, command_explain},
    {"pascaln", "FILE", TAIL_OS9, "interpret P-code, as OS-9's PascalN does",
     "Interprets an image, with OS-9 Pascal's options and error reports.\n" OS9_OPTIONS, 0, command_pascaln},
    {"pascals", "FILE", TAIL_OS9, "the same with code swapping, as PascalS does",
     "Interprets an image whose code is swapped through 256-byte buffers.\n" OS9_OPTIONS, GROUP_SWAPPING,
     command_pascals},
    {"pascalt", "FILE", TAIL_NONE, "translate P-code to an executable, as PascalT does",
     "Translates an image to an executable that takes pascaln's run-time options and parameter string.\n"
     "It is named as FILE without its extension, or FILE.native if there is none.",
     GROUP_OUTPUT, command_pascalt},
};

const size_t command_count = COUNT_OF(command_table);

const Command *command_find(const char *name) {
    for (const Command *command = command_table; command < command_table + command_count; command++)
        if (strcmp(name, command->name) == 0) return command;
    return NULL;
}

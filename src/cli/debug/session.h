// A session of `mpa debug`: what its commands share.
#ifndef MPA_CLI_DEBUG_SESSION_H
#define MPA_CLI_DEBUG_SESSION_H

#include "cli/debug/target.h"
#include "inspect/quotes.h"

// Where a frame stands.
typedef struct {
    uint32_t routine, depth, process;
    SourceLine line;
} Whereabouts;

typedef struct {
    Target target;
    Debugger *debugger;
    Quotes quotes;
    Question selection; // the process and frame that commands apply to
    Whereabouts last;   // that was announced
    SourceLine listed;  // the line after the last listing; its file is NULL if the next is to start at the frame
    ARRAY(char *) displays;
    Buffer out; // printed after each command, and before the program runs
    bool is_over;
} Session;

// The rest of the command's line, without blanks round it; the command may change it. `variant` is from its row.
// It returns false with the reason in Debugger.answer.
typedef bool Action(Session *session, char *rest, int variant);

// command_table.c
bool session_obey(Session *session, char *line);
bool session_repeats(const char *line); // an empty line at the prompt repeats it

// session.c
bool session_number(Session *session, const char *text, uint64_t *number);
bool session_show(Session *session, Query *query, int64_t number, const char *text); // adds the answer to the output
void session_flush(Session *session);
// Says where the selected frame is. Unless `is_full`, the routine is named only if it is another.
bool session_locate(Session *session, const char *heading, bool is_full);
bool session_announce(Session *session); // why and where the program has stopped
Action act_list, act_display, act_undisplay, act_frame, act_process;

// motion.c
Action act_move, act_run, act_until, act_who, act_goto, act_when;

// stops.c
Action act_break, act_watch, act_condition, act_delete, act_enable, act_points;
Point *session_add_break(Session *session, char *rest);

// views.c. numbers[0] is their variant.
enum { SHOW_PLAIN, SHOW_HEXADECIMAL, SHOW_TYPE };
Query view_place, view_backtrace, view_value, view_assignment, view_locals, view_globals, view_record, view_memory;
Query view_processes, view_screen;

#endif

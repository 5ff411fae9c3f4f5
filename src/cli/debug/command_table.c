// The debugger's commands, with their help.
#include <strings.h>

#include "cli/debug/session.h"
#include "inspect/listing.h"

#define BLANKS " \t"

static Action act_help;

static bool act_quit(Session *session, char *rest, int variant) {
    (void)rest, (void)variant;
    return session->is_over = true;
}

typedef struct {
    const char *name, *short_name;
    const char *operands; // those in brackets are optional
    Action *action;       // or else
    Query *view;
    int variant;
    const char *help; // NULL for another name of the command above
} Row;

// clang-format off
static const Row rows[] = {
    {"break", "b", "[PLACE] [if COND]", act_break, NULL, 0, "stop at a LINE, a FILE:LINE or a routine"},
    {"watch", NULL, "VAR [if COND]", act_watch, NULL, 0, "stop when a variable, or a part of one, changes"},
    {"condition", NULL, "N [COND]", act_condition, NULL, 0, "change or remove the condition of a point"},
    {"delete", "d", "[N]", act_delete, NULL, 0, "remove a point, or all of them"},
    {"disable", NULL, "N", act_enable, NULL, false, "keep a point, but do not stop there"},
    {"enable", NULL, "N", act_enable, NULL, true, "stop there again"},
    {"breakpoints", NULL, "", act_points, NULL, 0, "list the breakpoints and watchpoints"},
    {"watchpoints", NULL, "", act_points, NULL, 0, NULL},
    {"run", "r", "", act_run, NULL, true, "run the program from its start"},
    {"restart", "start", "", act_run, NULL, false, "start it afresh, and stop at its first statement"},
    {"continue", "c", "[COUNT]", act_move, NULL, AIM_NOTHING, "run to a point, an error or the end"},
    {"step", "s", "[COUNT]", act_move, NULL, AIM_LINE, "run to the next line, entering calls"},
    {"next", "n", "[COUNT]", act_move, NULL, AIM_NEXT, "run to the next line, passing over calls"},
    {"finish", "fin", "", act_move, NULL, AIM_CALLER, "run until the routine returns, and show its result"},
    {"until", "u", "PLACE", act_until, NULL, 0, "run to a place"},
    {"reverse-continue", "rc", "[COUNT]", act_move, NULL, BACKWARD + AIM_NOTHING, "go back to a point, an error or the start"},
    {"reverse-step", "rs", "[COUNT]", act_move, NULL, BACKWARD + AIM_LINE, "go back a line, entering calls"},
    {"reverse-next", "rn", "[COUNT]", act_move, NULL, BACKWARD + AIM_NEXT, "go back a line, passing over calls"},
    {"reverse-finish", "rf", "", act_move, NULL, BACKWARD + AIM_CALLER, "go back to the call of the routine"},
    {"who", NULL, "VAR", act_who, NULL, 0, "go back to the statement that last wrote a variable"},
    {"when", NULL, "", act_when, NULL, 0, "show the number of this moment"},
    {"goto", NULL, "MOMENT", act_goto, NULL, 0, "go to a moment by its number, or to 'start' or 'present'"},
    {"print", "p", "EXPR", NULL, view_value, SHOW_PLAIN, "show the value of a Pascal expression"},
    {"print/x", "p/x", "EXPR", NULL, view_value, SHOW_HEXADECIMAL, "show an ordinal in hexadecimal"},
    {"whatis", NULL, "EXPR", NULL, view_value, SHOW_TYPE, "show its type, size and address"},
    {"set", NULL, "VAR := EXPR", NULL, view_assignment, 0, "assign to a variable"},
    {"display", NULL, "EXPR", act_display, NULL, 0, "show a value at every stop"},
    {"undisplay", NULL, "", act_undisplay, NULL, 0, "stop showing them"},
    {"locals", NULL, "", NULL, view_locals, 0, "show the routine's parameters and variables"},
    {"globals", NULL, "", NULL, view_globals, 0, "show the variables of its program or unit"},
    {"memory", "x", "EXPR [, BYTES]", NULL, view_memory, 0, "show the bytes of a variable, or those at a pointer"},
    {"backtrace", "bt", "", NULL, view_backtrace, 0, "show the active routines"},
    {"where", NULL, "", NULL, view_backtrace, 0, NULL},
    {"frame", "f", "[N]", act_frame, NULL, 0, "select one of them"},
    {"up", NULL, "[COUNT]", act_frame, NULL, 1, "select its caller"},
    {"down", NULL, "[COUNT]", act_frame, NULL, -1, "select its callee"},
    {"record", NULL, "", NULL, view_record, 0, "show its activation record, with the links"},
    {"processes", "ps", "", NULL, view_processes, 0, "list the processes, and what they wait for"},
    {"process", NULL, "N", act_process, NULL, 0, "select one of them"},
    {"list", "l", "[[FILE:]LINE]", act_list, NULL, 0, "show source"},
    {"screen", NULL, "[FILE]", NULL, view_screen, 0, "show the program's screen, or save it as .txt, .bin or .png"},
    {"help", "h", "[COMMAND]", act_help, NULL, 0, "list the commands, or show one"},
    {"quit", "q", "", act_quit, NULL, 0, "end the program and the debugger"},
    {"exit", NULL, "", act_quit, NULL, 0, NULL},
};
// clang-format on

static bool is_named(const char *name, const char *word, size_t length) {
    return name && strlen(name) == length && strncasecmp(name, word, length) == 0;
}

// gdb's `info` is passed over. Moves *line to the operands, if there is such a command.
static const Row *find_row(const char **line) {
    *line += strspn(*line, BLANKS);
    size_t length = strcspn(*line, BLANKS);
    const Row *row = rows;
    while (row < rows + COUNT_OF(rows) && !is_named(row->name, *line, length) &&
           !is_named(row->short_name, *line, length))
        row++;
    bool is_info = is_named("info", *line, length) && (*line)[length];
    const char *operands = *line + length + strspn(*line + length, BLANKS);
    bool is_assignment = strncmp(operands, ":=", 2) == 0; // to a variable with a command's name, such as N
    if (is_assignment || (row == rows + COUNT_OF(rows) && !is_info)) return NULL;
    *line = operands;
    return is_info ? find_row(line) : row;
}

static bool refuse_unknown(Session *session, const char *line) {
    return debugger_refuse(session->debugger, "unknown command '%.*s'; 'help' lists them", (int)strcspn(line, BLANKS),
                           line);
}

static bool act_help(Session *session, char *rest, int variant) {
    enum { HELP_COLUMN = 32 };
    (void)variant;
    const Row *wanted = find_row(&(const char *){rest});
    if (*rest && !wanted) return refuse_unknown(session, rest);
    while (wanted && !wanted->help) wanted--;
    Buffer *out = &session->out;
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (!row->help || (wanted && row != wanted)) continue;
        size_t start = out->size;
        buffer_printf(out, "%s%s%s %s", row->name, row->short_name ? ", " : "", row->short_name ? row->short_name : "",
                      row->operands);
        listing_pad(out, start, HELP_COLUMN);
        buffer_printf(out, "%s\n", row->help);
    }
    return true;
}

bool session_repeats(const char *line) {
    const Row *row = find_row(&line);
    return row && (row->action == act_move || row->action == act_who || (row->action == act_list && !*line));
}

bool session_obey(Session *session, char *line) {
    for (size_t end = strlen(line); end && strchr(BLANKS, line[end - 1]);) line[--end] = 0;
    const char *rest = line;
    const Row *row = find_row(&rest);
    if (!row && (!*rest || *rest == '#')) return true;
    if (!row && strstr(rest, ":=")) return session_show(session, view_assignment, 0, rest);
    if (!row) return refuse_unknown(session, rest);
    if (*rest ? !*row->operands : *row->operands && *row->operands != '[')
        return debugger_refuse(session->debugger, "usage: %s %s", row->name, row->operands);
    return row->view ? session_show(session, row->view, row->variant, rest)
                     : row->action(session, line + (rest - line), row->variant);
}

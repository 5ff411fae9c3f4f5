// `mpa debug`: reads commands and obeys them.
#include <errno.h>
#include <stdio.h>

#include "base/utf8.h"
#include "cli/commands.h"
#include "cli/debug/session.h"
#include "cli/load.h"
#include "cli/output.h"
#include "host/prompt.h"

// Returns whether every command has succeeded.
static bool obey_all(Session *session, Prompt *prompt) {
    Buffer line = {0}, previous = {0};
    bool is_faultless = session_announce(session);
    session_flush(session);
    while (!session->is_over &&
           prompt_read(prompt, debugger_is_in_past(session->debugger) ? "(mpa past) " : "(mpa) ", &line)) {
        if (utf8_is_wide(line.bytes, line.size)) {
            is_faultless = !output_failure("the script " WIDE_TEXT_ADVICE);
            break;
        }
        if (line.size) previous.size = 0;
        if (!line.size && prompt->is_typed)
            buffer_append(&line, previous.bytes, previous.size);
        else if (session_repeats(buffer_text(&line)))
            buffer_puts(&previous, buffer_text(&line));
        bool is_done = session_obey(session, (char *)buffer_text(&line) + utf8_mark_length(line.bytes, line.size));
        session_flush(session);
        if (!is_done) is_faultless = !output_failure("%s", buffer_text(&session->debugger->answer));
    }
    buffer_free(&line);
    buffer_free(&previous);
    return is_faultless;
}

static bool hold_session(Session *session, Prompt *prompt) {
    session->debugger = session->target.debugger;
    Buffer *sources = load_sources(session->target.image);
    session->quotes = quotes_new(session->target.image, sources);
    prompt_catch_interrupts(&session->debugger->ledger->wants_pause);
    bool is_faultless = obey_all(session, prompt);
    prompt_catch_interrupts(NULL);
    quotes_free(&session->quotes);
    load_free_sources(session->target.image, sources);
    ARRAY_EACH (display, session->displays) free(*display);
    ARRAY_FREE(session->displays);
    return is_faultless || prompt->is_typed;
}

int command_debug(Request *request) {
    Prompt prompt;
    const char *script = request->debug.script;
    if (!prompt_open(&prompt, script)) return output_failure("cannot read %s: %s", script, strerror(errno));
    // A script on standard input is not the program's to read.
    DebugSetup setup = {.standard = {script || prompt.is_typed ? fileno(stdin) : -1, fileno(stdout), fileno(stderr)}};
    Session session = {0};
    bool is_done = target_open(&session.target, request, setup) && hold_session(&session, &prompt);
    target_close(&session.target);
    prompt_close(&prompt);
    return is_done ? STATUS_OK : STATUS_FAILED;
}

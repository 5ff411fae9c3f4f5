// What each run-time error number means, for error reports and `mpa explain`.
#ifndef MPA_SYSTEM_ERROR_TEXTS_H
#define MPA_SYSTEM_ERROR_TEXTS_H

typedef struct {
    int code;
    const char *title;       // a few words in lower case
    const char *explanation; // sentences, with no line breaks
} RunErrorText;

// NULL if the number is not one of Turbo Pascal's.
const RunErrorText *run_error_text(int code);

#endif

// `mpa explain`: what an error or warning means.
#include <ctype.h>

#include "cli/commands.h"
#include "cli/explanations.h"
#include "cli/output.h"

enum { TEXT_WIDTH = 78, MAX_DIGITS = 5 };

typedef struct {
    char letter;
    bool answers_bare_number;
    const char *name;
    const Explanation *(*find)(int code);
} Family;

static const Family families[] = {
    {'E', true, "Compile error", explanation_of_error},
    {'R', true, "Run-time error", run_error_text},
    {'W', false, "Warning", explanation_of_warning},
};

static void put_paragraph(Buffer *out, const char *text) {
    while (*text) {
        size_t length = strlen(text);
        const char *blank = length > TEXT_WIDTH ? memrchr(text, ' ', TEXT_WIDTH) : NULL;
        if (blank) length = (size_t)(blank - text);
        buffer_printf(out, "  %.*s\n", (int)length, text);
        text += length + (blank != NULL);
    }
}

int command_explain(Request *request) {
    const char *word = request->operand;
    int letter = isalpha((unsigned char)*word) ? toupper((unsigned char)*word) : 0;
    const char *digits = word + (letter != 0);
    bool is_number = strlen(digits) <= MAX_DIGITS && !digits[strspn(digits, "0123456789")];
    int code = is_number ? (int)strtol(digits, NULL, 10) : 0;

    Buffer text = {0};
    for (const Family *family = families; family < families + COUNT_OF(families); family++) {
        const Explanation *explanation = family->find(code);
        if (!explanation || !(letter ? letter == family->letter : family->answers_bare_number)) continue;
        buffer_printf(&text, "%s%s %d: %s\n\n", text.size ? "\n" : "", family->name, code, explanation->title);
        put_paragraph(&text, explanation->explanation);
    }
    if (text.size) return output_result(&text);
    return output_failure("there is no error or warning '%s'; codes look like 201, E26, R201 and W1", word);
}

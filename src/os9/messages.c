// The texts of run-time errors, from the file PASCALERRS in the execution directory. Its line N is "N: text".
#include "os9/messages.h"

#include <string.h>

#include "host/execution_folder.h"
#include "host/file.h"

enum { LARGEST_FILE = 1 << 20 };

static bool take_message(const char *line, int number, Buffer *text) {
    for (int i = 1; line && i < number; i++) {
        line = strchr(line, '\n');
        if (line) line++;
    }
    if (!line || number < 1) return false;
    const char *digits = line + strspn(line, " "), *mark = digits + strspn(digits, "0123456789");
    if (mark > digits && *mark == '*') return false;
    if (mark > digits && *mark == ':') line = mark + 1 + strspn(mark + 1, " ");
    size_t length = strcspn(line, "\r\n");
    buffer_append(text, line, length);
    return length != 0;
}

bool os9_message(int number, Buffer *text) {
    Buffer path = {0}, file = {0};
    bool is_found = host_execution_folder(&path);
    buffer_puts(&path, "/PASCALERRS");
    is_found = is_found && host_read_file(buffer_text(&path), LARGEST_FILE, &file) &&
               take_message(buffer_text(&file), number, text);
    buffer_free(&path);
    buffer_free(&file);
    return is_found;
}

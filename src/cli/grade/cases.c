// A folder of cases.
#include "base/utf8.h"
#include "cli/grade/grade.h"
#include "cli/load.h"
#include "cli/names.h"
#include "cli/output.h"
#include "host/file.h"
#include "host/path.h"
#include "host/scratch.h"

static const char *const answer_extensions[] = {".out", ".ans", ".expected"};

static bool is_answer(const char *name) {
    for (size_t i = 0; i < COUNT_OF(answer_extensions); i++)
        if (name_has_extension(name, answer_extensions[i])) return true;
    return false;
}

static Case *case_named(Cases *cases, const char *name, size_t length) {
    ARRAY_EACH (test, cases->cases)
        if (strncmp(test->name, name, length) == 0 && !test->name[length]) return test;
    ARRAY_PUSH(cases->cases, (Case){.name = arena_string(&cases->text, name, length)});
    return &cases->cases.items[cases->cases.count - 1];
}

// Windows PowerShell's > writes UTF-16, and every program would then fail the case.
static bool is_wide(const char *path) {
    uint8_t start[2];
    uint32_t size;
    int file = host_open_regular(path, UINT32_MAX, &size);
    bool has_mark = file >= 0 && host_read_at(file, 0, start, sizeof start) && utf8_is_wide(start, sizeof start);
    host_close(file);
    return has_mark;
}

static bool add_file(Cases *cases, const char *folder, const char *name) {
    bool is_input = name_has_extension(name, ".in"), is_arguments = name_has_extension(name, ".args");
    if (!is_input && !is_arguments && !is_answer(name)) return true;
    Case *test = case_named(cases, name, (size_t)(name_extension(name) - name));
    const char **field = is_input ? &test->input : is_arguments ? &test->arguments : &test->expected;
    if (*field) return !output_failure("%s and %s say the same of one case; remove one", *field, name);
    *field = path_in(&cases->text, folder, name);
    return !is_wide(*field) || !output_failure("%s " WIDE_TEXT_ADVICE, *field);
}

static bool complete(Cases *cases, const char *folder, Case *test) {
    const char *files = path_in(&cases->text, folder, test->name);
    FileFacts facts;
    if (host_examine(NULL, files, &facts) && facts.is_folder) test->files = files;
    return test->expected || !output_failure("case '%s' has no expected output, %s.out", test->name, files);
}

static int compare_as_numbered(const void *a, const void *b) {
    return strverscmp(((const Case *)a)->name, ((const Case *)b)->name);
}

bool cases_find(const char *folder, Cases *cases) {
    char *true_folder = host_true_folder(folder);
    FolderList list = {0};
    bool is_sound = (true_folder && host_list_folder(NULL, folder, &list)) ||
                    !output_failure("cannot read the folder of cases, %s: %s", folder, host_cause());
    ARRAY_EACH (name, list.names) is_sound = is_sound && add_file(cases, true_folder, *name);
    ARRAY_EACH (test, cases->cases) is_sound = is_sound && complete(cases, true_folder, test);
    folder_list_free(&list);
    free(true_folder);
    if (!is_sound) return false;
    if (!cases->cases.count) return !output_failure("%s has no cases; each is NAME.out, with perhaps NAME.in", folder);
    qsort(cases->cases.items, cases->cases.count, sizeof(Case), compare_as_numbered);
    return true;
}

void cases_free(Cases *cases) {
    ARRAY_FREE(cases->cases);
    arena_free(&cases->text);
}

bool case_expectation(const Case *test, Buffer *output, int *status) {
    static const char heading[] = "exit ";
    *status = 0;
    if (!host_read_file(test->expected, MAX_FILE_SIZE, output)) return false;
    const char *text = buffer_text(output);
    text += utf8_mark_length(text, output->size);
    if (!name_has_extension(test->expected, ".expected") || strncmp(text, heading, strlen(heading)) != 0) return true;
    char *end;
    long number = strtol(text + strlen(heading), &end, 10);
    end += *end == '\r';
    if (*end != '\n') return true;
    *status = (int)number;
    output->size -= (size_t)(end + 1 - (const char *)output->bytes);
    memmove(output->bytes, end + 1, output->size);
    return true;
}

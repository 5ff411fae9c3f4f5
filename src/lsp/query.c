// What the answers share.
#include "lsp/query.h"

#include "inspect/text.h"

json_t *value_at(json_t *value, const char *path) {
    for (size_t length; *path; path += length + (path[length] == '.')) {
        length = strcspn(path, ".");
        value = json_object_getn(value, path, length);
    }
    return value;
}

const char *string_at(json_t *value, const char *path) {
    return json_string_value(value_at(value, path));
}

json_t *query_refuse(Query *query, ProtocolError code, const char *format, ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    if (!query->error)
        query->error = json_pack("{si so}", "code", code, "message", json_text_or_null(buffer_text(&message)));
    buffer_free(&message);
    return NULL;
}

void query_analyse(Query *query) {
    query->analysis = analyse(query->workspace, find_root(query->workspace, query->file));
    if (!analysis_source(&query->analysis, query->file)) {
        analysis_free(&query->analysis);
        query->analysis = analyse(query->workspace, query->file);
    }
    query->name = analysis_name_at(&query->analysis, query->file, query->offset);
}

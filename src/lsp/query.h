// A request about the code, and the functions that answer each kind.
#ifndef MPA_LSP_QUERY_H
#define MPA_LSP_QUERY_H

#include "lsp/analysis.h"

// What the editor has said that it understands.
typedef struct {
    bool takes_markdown, takes_symbol_trees, takes_label_offsets, takes_versioned_edits;
    bool lists_outline_kinds, lists_workspace_kinds, lists_completion_kinds; // and so copes with any: see icons.c
    bool watches_files;                                                      // if it is asked to
} Client;

typedef enum {
    ERROR_PARSE = -32700,
    ERROR_INVALID_REQUEST = -32600,
    ERROR_METHOD_NOT_FOUND = -32601,
    ERROR_INVALID_PARAMS = -32602,
    ERROR_NOT_INITIALIZED = -32002,
    ERROR_REQUEST_FAILED = -32803
} ProtocolError;

typedef struct {
    Workspace *workspace;
    const Client *client;
    json_t *params;
    File *file; // the rest is there as far as the method has it
    uint32_t offset;
    Analysis analysis;
    const Word *name; // at the position
    json_t *error;
} Query;

// These follow a path such as "a.b.c" into a message. They return NULL where it ends early.
json_t *value_at(json_t *value, const char *path);
const char *string_at(json_t *value, const char *path);

// Each returns the result, or else what query_refuse does.
typedef json_t *Answer(Query *query);
json_t *query_refuse(Query *query, ProtocolError code, const char *format, ...) __attribute__((format(printf, 3, 4)));
void query_analyse(Query *query);

Answer answer_declaration, answer_definition, answer_type_definition, answer_references, answer_highlights;
Answer answer_prepare_rename, answer_rename;
Answer answer_hover, answer_completion, answer_signature_help;
Answer answer_document_symbols, answer_workspace_symbols;

// navigation.c
typedef ARRAY(Place) PlaceList;
// All that reads the file where the query's name is declared. Returns what add_readers does.
bool query_find_readers(const Query *query, AnalysisList *readers);
// Where they mention the thing that it names: in order, and each place once.
PlaceList query_find_mentions(const Query *query, const AnalysisList *readers, bool with_declarations);

#endif

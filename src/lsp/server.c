// JSON-RPC and the session's life: what the two sides can do, and which function answers each request.
#include "lsp/server.h"

#include "host/fence.h"
#include "lsp/diagnostics.h"
#include "lsp/notices.h"
#include "lsp/query.h"

typedef enum { STAGE_NEW, STAGE_RUNNING, STAGE_SHUT_DOWN } Stage;

typedef struct {
    Channel channel;
    Workspace workspace;
    Client client;
    Stage stage;
    bool has_exited;
} Server;

// Each needs all that is before it. Without a name at the position, the result is null.
typedef enum { NEEDS_NOTHING, NEEDS_FILE, NEEDS_POSITION, NEEDS_NAME } Need;

static const struct Method {
    const char *name, *capability;
    const char *options; // of the capability, as JSON
    Answer *answer;
    Need need;
    bool analyses_itself;
} methods[] = {
    {"textDocument/hover", "hoverProvider", "true", answer_hover, NEEDS_NAME, false},
    {"textDocument/declaration", "declarationProvider", "true", answer_declaration, NEEDS_NAME, false},
    {"textDocument/definition", "definitionProvider", "true", answer_definition, NEEDS_NAME, false},
    {"textDocument/typeDefinition", "typeDefinitionProvider", "true", answer_type_definition, NEEDS_NAME, false},
    {"textDocument/references", "referencesProvider", "true", answer_references, NEEDS_NAME, false},
    {"textDocument/documentHighlight", "documentHighlightProvider", "true", answer_highlights, NEEDS_NAME, false},
    {"textDocument/rename", "renameProvider", "true", answer_rename, NEEDS_POSITION, false},
    {"textDocument/prepareRename", NULL, NULL, answer_prepare_rename, NEEDS_POSITION, false},
    {"textDocument/completion", "completionProvider", "{\"triggerCharacters\": [\".\"]}", answer_completion,
     NEEDS_POSITION, true},
    {"textDocument/signatureHelp", "signatureHelpProvider", "{\"triggerCharacters\": [\"(\", \",\"]}",
     answer_signature_help, NEEDS_POSITION, false},
    {"textDocument/documentSymbol", "documentSymbolProvider", "true", answer_document_symbols, NEEDS_FILE, false},
    {"workspace/symbol", "workspaceSymbolProvider", "true", answer_workspace_symbols, NEEDS_NOTHING, true},
};

static bool is_string(json_t *value, const char *text) {
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

static Client read_client(json_t *capabilities) {
    json_t *document = value_at(capabilities, "textDocument"), *workspace = value_at(capabilities, "workspace");
    json_t *parameters = value_at(document, "signatureHelp.signatureInformation.parameterInformation");
    return (Client){
        .takes_markdown = is_string(json_array_get(value_at(document, "hover.contentFormat"), 0), "markdown"),
        .takes_symbol_trees = json_is_true(value_at(document, "documentSymbol.hierarchicalDocumentSymbolSupport")),
        .takes_label_offsets = json_is_true(value_at(parameters, "labelOffsetSupport")),
        .takes_versioned_edits = json_is_true(value_at(workspace, "workspaceEdit.documentChanges")),
        .lists_outline_kinds = json_is_array(value_at(document, "documentSymbol.symbolKind.valueSet")),
        .lists_workspace_kinds = json_is_array(value_at(workspace, "symbol.symbolKind.valueSet")),
        .lists_completion_kinds = json_is_array(value_at(document, "completion.completionItemKind.valueSet")),
        .watches_files = json_is_true(value_at(workspace, "didChangeWatchedFiles.dynamicRegistration"))};
}

static json_t *initialize(Server *server, json_t *params) {
    enum { INCREMENTAL = 2 };
    server->client = read_client(value_at(params, "capabilities"));
    workspace_set_folder(&server->workspace, string_at(params, "rootUri"), true);
    notices_set_folders(&server->workspace, value_at(params, "workspaceFolders"), true);
    server->stage = STAGE_RUNNING;

    json_t *capabilities = json_pack("{ss s{sb si sb} s{s{sb sb}}}", "positionEncoding", "utf-16", "textDocumentSync",
                                     "openClose", true, "change", INCREMENTAL, "save", true, "workspace",
                                     "workspaceFolders", "supported", true, "changeNotifications", true);
    for (const struct Method *method = methods; method < methods + COUNT_OF(methods); method++)
        if (method->capability)
            json_object_set_new(capabilities, method->capability, json_loads(method->options, JSON_DECODE_ANY, NULL));
    if (json_is_true(value_at(params, "capabilities.textDocument.rename.prepareSupport")))
        json_object_set_new(capabilities, "renameProvider", json_pack("{sb}", "prepareProvider", true));
    return json_pack("{so s{ss ss}}", "capabilities", capabilities, "serverInfo", "name", "mpa", "version",
                     MPA_VERSION);
}

static json_t *ask(const struct Method *method, Query *query) {
    if (method->need >= NEEDS_FILE) {
        const char *uri = string_at(query->params, "textDocument.uri");
        if (!uri) return query_refuse(query, ERROR_INVALID_PARAMS, "'textDocument.uri' must be a string");
        query->file = workspace_file_at(query->workspace, uri);
        if (!file_load(query->file))
            return query_refuse(query, ERROR_REQUEST_FAILED, "cannot read '%s': %s", query->file->path, host_cause());
    }
    if (method->need >= NEEDS_POSITION &&
        !text_offset(&query->file->text, value_at(query->params, "position"), &query->offset))
        return query_refuse(query, ERROR_INVALID_PARAMS, "'position' must have a 'line' and a 'character', from 0 up");
    if (!method->analyses_itself) query_analyse(query);
    return method->need == NEEDS_NAME && !query->name ? json_null() : method->answer(query);
}

static json_t *answer(Server *server, const char *name, Query *query) {
    if (strcmp(name, "initialize") == 0) {
        if (server->stage != STAGE_NEW) return query_refuse(query, ERROR_INVALID_REQUEST, "'initialize' came twice");
        if (!json_is_object(query->params))
            return query_refuse(query, ERROR_INVALID_PARAMS, "'params' must be an object");
        return initialize(server, query->params);
    }
    if (server->stage == STAGE_NEW) return query_refuse(query, ERROR_NOT_INITIALIZED, "'initialize' must come first");
    if (server->stage == STAGE_SHUT_DOWN)
        return query_refuse(query, ERROR_INVALID_REQUEST, "only 'exit' may follow 'shutdown'");
    if (strcmp(name, "shutdown") == 0) {
        server->stage = STAGE_SHUT_DOWN;
        return json_null();
    }
    for (const struct Method *method = methods; method < methods + COUNT_OF(methods); method++)
        if (strcmp(name, method->name) == 0) return ask(method, query);
    return query_refuse(query, ERROR_METHOD_NOT_FOUND, "there is no method '%s'", name);
}

// Takes over the result, or else the query's error.
static void respond(Server *server, json_t *id, json_t *result, const Query *query) {
    channel_send(&server->channel, json_pack("{ss sO? so}", "jsonrpc", "2.0", "id", id, result ? "result" : "error",
                                             result ? result : query->error));
}

static void refuse(Server *server, json_t *id, ProtocolError code, const char *problem) {
    Query query = {0};
    respond(server, id, query_refuse(&query, code, "%s", problem), &query);
}

// An editor reports changes on disk only to a server that has asked. Its answer is of no interest.
static void ask_for_watching(Server *server) {
    static const char *const patterns[] = {"**/*.[pP][aA][sS]", "**/*.[iI][nN][cC]", "**/*.[pP][mM]",
                                           "**/*.[oO][bB][jJ]", "**/[tT][pP][cC].[cC][fF][gG]"};
    json_t *watchers = json_array();
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        json_array_append_new(watchers, json_pack("{ss}", "globPattern", patterns[i]));
    json_t *registration = json_pack("{ss ss s{so}}", "id", "sources", "method", "workspace/didChangeWatchedFiles",
                                     "registerOptions", "watchers", watchers);
    channel_send(&server->channel, json_pack("{ss ss ss s{s[o]}}", "jsonrpc", "2.0", "id", "watch", "method",
                                             "client/registerCapability", "params", "registrations", registration));
}

// A notification has no response, so its fault goes to the editor's log.
static void take_notice(Server *server, const char *name, json_t *params) {
    enum { LOG_ERROR = 1 };
    server->has_exited = strcmp(name, "exit") == 0;
    if (server->stage != STAGE_RUNNING) return;
    if (strcmp(name, "initialized") == 0 && server->client.watches_files) ask_for_watching(server);
    const char *problem = notices_follow(&server->workspace, name, params);
    if (problem)
        channel_send(&server->channel,
                     json_pack("{ss ss s{si so}}", "jsonrpc", "2.0", "method", "window/logMessage", "params", "type",
                               LOG_ERROR, "message", json_sprintf("%s: %s", name, problem)));
}

static void take_message(Server *server, json_t *message) {
    json_t *id = value_at(message, "id"), *params = value_at(message, "params");
    const char *name = string_at(message, "method");
    bool has_sound_id = json_is_number(id) || json_is_string(id);
    if (!value_at(message, "method") && (value_at(message, "result") || value_at(message, "error")))
        return; // a response
    if (!name || !is_string(value_at(message, "jsonrpc"), "2.0") || (id && !has_sound_id)) {
        refuse(
            server, has_sound_id ? id : NULL, ERROR_INVALID_REQUEST,
            "a message must be an object with \"jsonrpc\": \"2.0\", a 'method', and a number or string for any 'id'");
    } else if (id) {
        Query query = {&server->workspace, &server->client, .params = params};
        respond(server, id, answer(server, name, &query), &query);
        analysis_free(&query.analysis);
        workspace_unload(&server->workspace);
    } else {
        take_notice(server, name, params);
    }
}

static bool is_edit(json_t *message) {
    return is_string(value_at(message, "method"), "textDocument/didChange");
}

bool lsp_serve(int input, int output, const CompileOptions *options) {
    Server server = {.channel = {.input = input, .output = output}};
    workspace_start(&server.workspace, options);
    // Edits that have piled up are all made before anything is compiled.
    for (bool is_editing = false; !server.has_exited;) {
        json_t *message = NULL;
        ChannelEvent event = channel_receive(&server.channel, is_editing ? 0 : CHANNEL_FOREVER, &message);
        if (is_editing && !is_edit(message)) diagnostics_publish(&server.workspace, &server.channel);
        if (event == CHANNEL_CLOSED) break;
        if (event == CHANNEL_MALFORMED) refuse(&server, NULL, ERROR_PARSE, server.channel.problem);
        if (event == CHANNEL_MESSAGE) take_message(&server, message);
        is_editing = is_edit(message);
        if (!is_editing) diagnostics_publish(&server.workspace, &server.channel);
        json_decref(message);
    }
    workspace_free(&server.workspace);
    channel_free(&server.channel);
    return server.stage == STAGE_SHUT_DOWN;
}

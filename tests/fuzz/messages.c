// The targets for what an editor sends: the framing of both protocols, and the language server behind it.
#include <unistd.h>

#include "fuzz.h"
#include "host/file.h"
#include "host/folder.h"
#include "host/scratch.h"
#include "lsp/server.h"
#include "lsp/uri.h"
#include "rpc/channel.h"

void fuzz_framing(Code input) {
    Channel channel = {.input = host_scratch_new(), .output = STDOUT_FILENO};
    host_write_all(channel.input, input.bytes, input.size);
    lseek(channel.input, 0, SEEK_SET);
    json_t *message;
    for (ChannelEvent event; (event = channel_receive(&channel, CHANNEL_FOREVER, &message)) != CHANNEL_CLOSED;)
        channel_send(&channel, json_pack("[o]", event == CHANNEL_MESSAGE ? message : json_string(channel.problem)));
    close(channel.input);
    channel_free(&channel);
}

// The server reads whatever a URI names, so each one is made to name the document.
static void pin_uris(json_t *value, const char *uri) {
    for (size_t i = 0; i < json_array_size(value); i++) pin_uris(json_array_get(value, i), uri);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        if (strcasestr(json_object_iter_key(at), "uri")) json_string_set(json_object_iter_value(at), uri);
        pin_uris(json_object_iter_value(at), uri);
    }
}

static json_t *opening(const char *uri, Code text) {
    return json_pack("{ss ss s{s{ss ss#}}}", "jsonrpc", "2.0", "method", "textDocument/didOpen", "params",
                     "textDocument", "uri", uri, "text", text.bytes, (int)text.size);
}

// Messages, one to a line; an empty line; and then the document, which is opened after the first message.
void fuzz_editor(Code input) {
    Code lines = take_until(&input, "\n\n");
    folder_put("main.pas", input);
    char *path = host_true_path("main.pas");
    Buffer uri = {0};
    uri_from_path(path, &uri);
    Channel client = {.output = host_scratch_new()};
    for (bool is_first = true; lines.size; is_first = false) {
        Code line = take_until(&lines, "\n");
        json_t *message = json_loadb((const char *)line.bytes, line.size, JSON_ALLOW_NUL, NULL);
        pin_uris(message, buffer_text(&uri));
        if (message) channel_send(&client, message);
        if (is_first && (message = opening(buffer_text(&uri), input))) channel_send(&client, message);
    }
    lseek(client.output, 0, SEEK_SET);
    CompileOptions options = folder_fenced_options();
    lsp_serve(client.output, STDOUT_FILENO, &options);
    close(client.output);
    buffer_free(&uri);
    free(path);
}

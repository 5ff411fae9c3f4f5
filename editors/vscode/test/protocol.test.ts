// `mpa lsp` with the protocol's reference library, which VS Code's client is built on. MPA names the program.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import * as lsp from "vscode-languageserver-protocol/node";

const TEXT = "procedure Greet(Name: string); begin end;\r\nbegin Greet('😀'); Gret end.";

void test("a session from start to end", async (context) => {
    const server = spawn(process.env.MPA ?? "build/mpa", ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
    context.after(() => server.kill());
    const connection = lsp.createProtocolConnection(server.stdout, server.stdin);
    const published = () =>
        new Promise<lsp.PublishDiagnosticsParams>((resolve) =>
            connection.onNotification(lsp.PublishDiagnosticsNotification.type, resolve),
        );
    connection.listen();
    const { capabilities } = await connection.sendRequest(lsp.InitializeRequest.type, {
        processId: null,
        // eslint-disable-next-line @typescript-eslint/no-deprecated -- its type requires it all the same
        rootUri: null,
        capabilities: { workspace: { workspaceEdit: { documentChanges: true } } },
    });
    assert.ok(capabilities.renameProvider);
    await connection.sendNotification(lsp.InitializedNotification.type, {});

    const textDocument = { uri: "untitled:a", languageId: "pascal", version: 1, text: TEXT };
    let next = published();
    await connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, { textDocument });
    const [error] = (await next).diagnostics;
    assert.ok(lsp.Diagnostic.is(error));
    assert.deepEqual(error.range, lsp.Range.create(1, 19, 1, 23));
    next = published();
    await connection.sendNotification(lsp.DidChangeTextDocumentNotification.type, {
        textDocument: { uri: textDocument.uri, version: 2 },
        contentChanges: [{ range: error.range, text: "Greet('')" }],
    });
    assert.deepEqual(await next, { uri: textDocument.uri, version: 2, diagnostics: [] });

    const place = { textDocument, position: error.range.start };
    assert.ok(lsp.Hover.is(await connection.sendRequest(lsp.HoverRequest.type, place)));
    assert.ok(lsp.Location.is(await connection.sendRequest(lsp.DefinitionRequest.type, place)));
    const edit = await connection.sendRequest(lsp.RenameRequest.type, { ...place, newName: "Hail" });
    const [change] = edit?.documentChanges ?? [];
    assert.ok(lsp.TextDocumentEdit.is(change));
    assert.deepEqual([change.textDocument.version, change.edits.length], [2, 3]);
    await assert.rejects(connection.sendRequest(lsp.RenameRequest.type, { ...place, newName: "end" }), {
        code: lsp.ErrorCodes.InvalidParams,
    });

    await connection.sendRequest(lsp.ShutdownRequest.type);
    const exited = once(server, "exit");
    await connection.sendNotification(lsp.ExitNotification.type);
    assert.deepEqual(await exited, [0, null]);
});

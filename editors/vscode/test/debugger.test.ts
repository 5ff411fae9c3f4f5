// `mpa dap` with the protocol's own test client. MPA names the program.
import assert from "node:assert/strict";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test, type TestContext } from "node:test";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import type { DebugProtocol } from "@vscode/debugprotocol";

const TIMEOUT = 60_000;
const THREAD = { threadId: 1 };
const LIST = `program List;
type PNode = ^TNode; TNode = record Value: Integer; Next: PNode end;
var Head: PNode; Squares: array[1..300] of LongInt; I: Integer;
procedure Push(V: Integer);
var P: PNode;
begin
  New(P); P^.Value := V; P^.Next := Head;
  Head := P
end;
begin
  for I := 1 to 3 do
    Push(I * 10);
  Squares[200] := 40000;
  WriteLn(ParamStr(1), Head^.Value, #130);
  Halt(10 div (I - 3))
end.`;

async function start(context: TestContext, source: string) {
    const cwd = realpathSync(mkdtempSync(join(tmpdir(), "mpa-")));
    const path = join(cwd, "main.pas");
    writeFileSync(path, source);
    const client = new DebugClient(resolve(process.env.MPA ?? "build/mpa"), "dap", "mpa");
    client.defaultTimeout = TIMEOUT;
    await client.start();
    context.after(async () => {
        await client.stop();
        rmSync(cwd, { recursive: true });
    });

    // Sends a request that moves the program, and tells why and where it stops.
    const move = async (request: Promise<unknown>) => {
        const [event] = await Promise.all([client.waitForEvent("stopped", TIMEOUT), request]);
        const [frame] = (await client.stackTraceRequest(THREAD)).body.stackFrames;
        return [(event as DebugProtocol.StoppedEvent).body.reason, frame?.name, frame?.line];
    };
    const value = async (expression: string, context = "watch") =>
        (await client.evaluateRequest({ expression, context })).body.result;
    return { client, path, move, value, launch: { program: "main.pas", cwd } };
}

void test("breakpoints, steps, and the way back", async (context) => {
    const { client, path, move, value, launch } = await start(context, LIST);
    await client.hitBreakpoint(launch, { path, line: 12 });
    assert.deepEqual(await move(client.stepInRequest(THREAD)), ["step", "Push", 7]);
    assert.deepEqual(await move(client.nextRequest(THREAD)), ["step", "Push", 8]);
    assert.deepEqual(await move(client.stepBackRequest(THREAD)), ["step", "Push", 7]);
    assert.deepEqual(await move(client.stepOutRequest(THREAD)), ["step", "List", 11]);

    const breakpoints = [{ line: 8, condition: "V > 10" }, { line: 8, condition: "W" }, { line: 99 }];
    const placed = await client.setBreakpointsRequest({ source: { path }, breakpoints });
    assert.deepEqual(
        placed.body.breakpoints.map((breakpoint) => breakpoint.verified),
        [true, false, false],
    );
    assert.deepEqual(await move(client.continueRequest(THREAD)), ["breakpoint", "Push", 8]);
    assert.deepEqual(await move(client.continueRequest(THREAD)), ["breakpoint", "Push", 8]);
    assert.equal(await value("P^.Next^.Value + V"), "50");
    assert.deepEqual(await move(client.reverseContinueRequest(THREAD)), ["breakpoint", "Push", 8]);
    assert.equal(await value("V"), "20");
    await assert.rejects(value("V := 1", "repl"), /past cannot be changed/);
    assert.deepEqual(await move(client.reverseContinueRequest(THREAD)), ["entry", "List", 11]);
});

void test("variables open into their parts, and can be set and watched", async (context) => {
    const { client, path, move, value, launch } = await start(context, LIST);
    await client.hitBreakpoint(launch, { path, line: 13 });
    const [frame] = (await client.stackTraceRequest(THREAD)).body.stackFrames;
    const [globals] = (await client.scopesRequest({ frameId: frame?.id ?? 0 })).body.scopes;
    const open = async (parent?: { variablesReference: number }, range = {}) =>
        (await client.variablesRequest({ variablesReference: parent?.variablesReference ?? 0, ...range })).body
            .variables;
    const [head, squares, counter] = await open(globals);
    assert.deepEqual([counter?.name, counter?.value, counter?.type], ["I", "3", "Integer"]);
    const [, next] = await open(head);
    const [second] = await open(next);
    assert.deepEqual([second?.name, second?.value, second?.evaluateName], ["Value", "20", "Head^.Next^.Value"]);

    const variablesReference = next?.variablesReference ?? 0;
    await client.setVariableRequest({ variablesReference, name: "Value", value: "I * 86" });
    const read = await client.customRequest("readMemory", { memoryReference: second?.memoryReference, count: 2 });
    const { data } = read.body as { data: string };
    assert.equal(data, Buffer.from([2, 1]).toString("base64"));

    const info = await client.dataBreakpointInfoRequest({ ...globals, name: "Squares" });
    await client.setDataBreakpointsRequest({ breakpoints: [{ dataId: info.body.dataId ?? "" }] });
    assert.deepEqual(await move(client.continueRequest(THREAD)), ["data breakpoint", "List", 14]);
    assert.equal(squares?.indexedVariables, 300);
    await assert.rejects(open(squares), /not one of this stop/);
    const again = (await client.evaluateRequest({ expression: "Squares" })).body;
    const [element] = await open(again, { filter: "indexed", start: 199, count: 1 });
    assert.deepEqual([element?.name, element?.value, await value("Head^.Next^.Value")], ["[200]", "40000", "258"]);
});

void test("output comes once, an error stops, and the status is told", async (context) => {
    const { client, move, launch } = await start(context, LIST);
    let output = "";
    client.on("output", (event: DebugProtocol.OutputEvent) => {
        if (event.body.category === "stdout") output += event.body.output;
    });
    const launched = Promise.all([
        client.configurationSequence(),
        client.launch({ ...launch, args: ["x"], stopOnEntry: true }),
    ]);
    assert.deepEqual(await move(launched), ["entry", "List", 11]);
    for (let turn = 0; turn < 2; turn++) {
        assert.deepEqual(await move(client.continueRequest(THREAD)), ["exception", "List", 15]);
        assert.equal((await client.exceptionInfoRequest(THREAD)).body.exceptionId, "Runtime error 200");
        await move(client.reverseContinueRequest(THREAD));
    }
    await client.setExceptionBreakpointsRequest({ filters: [] });
    const [exited] = await Promise.all([
        client.waitForEvent("exited", TIMEOUT),
        client.waitForEvent("terminated", TIMEOUT),
        client.continueRequest(THREAD),
    ]);
    assert.deepEqual([output, (exited as DebugProtocol.ExitedEvent).body.exitCode], ["x30é\n", 200]);
});

void test("a running program takes breakpoints, and pauses even while it waits", async (context) => {
    const source =
        "uses Crt; var Go: Boolean;\nprocedure Turn; begin end;\nbegin repeat Turn until Go;\nDelay(65000) end.";
    const { client, move, value, launch } = await start(context, source);
    await Promise.all([client.configurationSequence(), client.launch(launch)]);
    assert.equal((await client.threadsRequest()).body.threads.length, 1);
    const request = client.setFunctionBreakpointsRequest({ breakpoints: [{ name: "turn" }] });
    assert.deepEqual(await move(request), ["function breakpoint", "Turn", 2]);
    assert.equal(await value("Go := True", "repl"), "True");
    assert.deepEqual(await move(client.stepOutRequest(THREAD)), ["step", "Program", 3]);
    assert.deepEqual(await move(client.nextRequest(THREAD)), ["step", "Program", 4]);
    await client.continueRequest(THREAD);
    assert.deepEqual(await move(client.pauseRequest(THREAD)), ["pause", "Program", 4]);
});

void test("a program that does not compile is not launched", async (context) => {
    const { client, launch } = await start(context, "begin Wrong end.");
    await assert.rejects(client.launch(launch), /main.pas:1:7: error: unknown identifier 'Wrong'/);
});

// The grammar, through the engine that VS Code colours with. The tests run in the repository's root.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadWASM, OnigScanner, OnigString } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const GRAMMAR = "editors/vscode/pascal.tmLanguage.json";

const registry = new Registry({
    onigLib: loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm")).then(() => ({
        createOnigScanner: (patterns) => new OnigScanner(patterns),
        createOnigString: (text) => new OnigString(text),
    })),
    loadGrammar: () => Promise.resolve(parseRawGrammar(readFileSync(GRAMMAR, "utf8"), GRAMMAR)),
});

// The first part of the innermost scope, where `part` last occurs.
async function colourOf(part: string, line: string): Promise<string | undefined> {
    const tokens = (await registry.loadGrammar("source.pascal"))?.tokenizeLine(line, INITIAL).tokens;
    return tokens
        ?.find((token) => token.endIndex > line.lastIndexOf(part))
        ?.scopes.at(-1)
        ?.split(".")[0];
}

void test("every reserved word has a colour", async () => {
    const words = [...readFileSync("src/compiler/lex/tokens.def", "utf8").matchAll(/^KEYWORD\((\w+)/gm)];
    assert.ok(words.length > 40);
    for (const [, word = ""] of words)
        assert.match((await colourOf(word, word)) ?? "", /keyword|storage|constant/, word);
});

void test("comments, strings and assembler end where the compiler ends them", async () => {
    for (const [line, part, wanted] of [
        ["(* } begin *) X", "begin", "comment"],
        ["(* { *) X", "X", "source"],
        ["S := 'it''s {' + X", "X", "source"],
        ["S := 'it''s end'", "end", "string"],
        ["{$IFDEF A}", "A", "keyword"],
        ["cobegin A; B coend", "coend", "keyword"],
        ["1..$FF", "..", "keyword"],
        ["asm jmp @end; mov ax, 1 end", "ax", "variable"],
        ["asm end; ax := 1", "ax", "source"],
        ["procedure TBox.Draw;", "Draw", "entity"],
    ] as const) {
        assert.equal(await colourOf(part, line), wanted, line);
    }
});
